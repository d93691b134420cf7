/* SPDX-License-Identifier: GPL-2.0 */
/* A window of fixed size onto a file, a pipe or what zstd unpacks. */
#ifndef UTIL_STREAM_H
#define UTIL_STREAM_H

#include "util/cursor.h"

/* The most that can be looked at in one piece. */
#define STREAM_WINDOW (256 * KIB)

struct stream {
	u8 *window;
	size_t start, end;	/* the part of the window that is still to be read */
	u64 offset;		/* of window[start], within the input */
	int error;		/* of the read or seek that failed */

	int fd;			/* -1 if the bytes come from @packed */
	void *unpacker;
	struct cursor packed;
	const char *unpack_error;
};

void stream_init(struct stream *stream, int fd);
void stream_free(struct stream *stream);
bool stream_refill(struct stream *stream, size_t size);

/* The next @size bytes, or NULL if the input ends or fails before. */
static inline const u8 *stream_peek(struct stream *stream, size_t size)
{
	if (stream->end - stream->start < size && !stream_refill(stream, size))
		return NULL;
	return stream->window + stream->start;
}

static inline size_t stream_buffered(const struct stream *stream)
{
	return stream->end - stream->start;
}

/* Passes bytes that have been peeked at. */
static inline void stream_advance(struct stream *stream, size_t size)
{
	stream->start += size;
	stream->offset += size;
}

bool stream_skip(struct stream *stream, u64 size);
void stream_seek(struct stream *stream, u64 offset);

/* Copies an unread pipe to a temporary file and goes on from there.  Returns its fd, or -1. */
int stream_spool(struct stream *stream);

#endif
