// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifndef NO_ZSTD
#include <zstd.h>
#endif

#include "util/alloc.h"
#include "util/stream.h"
#include "util/text.h"

#ifdef NO_ZSTD
static size_t unpack_more(struct stream *stream)
{
	if (stream->packed.left)
		stream->unpack_error = "this pmuext was built without zstd";
	return 0;
}

static void free_unpacker(struct stream *stream)
{
}
#else
static size_t unpack_more(struct stream *stream)
{
	ZSTD_outBuffer out = { stream->window + stream->end, STREAM_WINDOW - stream->end };
	ZSTD_inBuffer in = { stream->packed.at, stream->packed.left };

	if (!stream->unpacker) {
		stream->unpacker = ZSTD_createDStream();
		if (!stream->unpacker)
			exit(complain("out of memory"));
		ZSTD_initDStream(stream->unpacker);
	}
	do {
		size_t result = ZSTD_decompressStream(stream->unpacker, &out, &in);

		if (ZSTD_isError(result)) {
			stream->unpack_error = ZSTD_getErrorName(result);
			return 0;
		}
	} while (!out.pos && in.pos < in.size);
	take_items(&stream->packed, in.pos, 1);
	return out.pos;
}

static void free_unpacker(struct stream *stream)
{
	ZSTD_freeDStream(stream->unpacker);
}
#endif

static size_t read_more(struct stream *stream)
{
	ssize_t got = read(stream->fd, stream->window + stream->end, STREAM_WINDOW - stream->end);

	if (got >= 0)
		return got;
	stream->error = errno;
	return 0;
}

void stream_init(struct stream *stream, int fd)
{
	*stream = (struct stream){ .window = reallocate(NULL, STREAM_WINDOW, 1), .fd = fd };
}

void stream_free(struct stream *stream)
{
	free_unpacker(stream);
	free(stream->window);
}

bool stream_refill(struct stream *stream, size_t size)
{
	memmove(stream->window, stream->window + stream->start, stream_buffered(stream));
	stream->end -= stream->start;
	stream->start = 0;

	while (stream->end < size) {
		size_t got = stream->fd < 0 ? unpack_more(stream) : read_more(stream);

		if (!got)
			return false;
		stream->end += got;
	}
	return true;
}

bool stream_skip(struct stream *stream, u64 size)
{
	while (size && stream_peek(stream, 1)) {
		size_t step = smaller(size, stream_buffered(stream));

		stream_advance(stream, step);
		size -= step;
	}
	return !size;
}

void stream_seek(struct stream *stream, u64 offset)
{
	if (offset >= stream->offset && offset - stream->offset <= stream_buffered(stream)) {
		stream_advance(stream, offset - stream->offset);
		return;
	}
	/* Still in the window, if the reader has only just passed it. */
	if (offset < stream->offset && stream->offset - offset <= stream->start) {
		stream->start -= stream->offset - offset;
		stream->offset = offset;
		return;
	}
	stream->start = 0;
	stream->end = 0;
	stream->offset = offset;
	if (lseek(stream->fd, (off_t)offset, SEEK_SET) < 0)
		stream->error = errno;
}

int stream_spool(struct stream *stream)
{
	int fd = open(getenv("TMPDIR") ?: "/var/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);

	if (fd < 0)
		return -1;
	while (stream_peek(stream, 1)) {
		ssize_t wrote = write(fd, stream->window + stream->start, stream_buffered(stream));

		if (wrote < 0) {
			close(fd);
			return -1;
		}
		stream_advance(stream, wrote);
		progress("copying the input: %llu MiB", stream->offset / MIB);
	}
	stream->fd = fd;
	stream_seek(stream, 0);
	return fd;
}
