/* SPDX-License-Identifier: GPL-2.0 */
/* Fresh memory in pages of a chosen kind, and what the kernel says that it really is. */
#ifndef LIVE_WORKLOAD_MEMORY_H
#define LIVE_WORKLOAD_MEMORY_H

#include "util/base.h"

enum page_kind {
	PAGES_BASE,
	PAGES_UNWRITTEN,	/* base pages that can only be read, and so share one frame */
	PAGES_TRANSPARENT,
	PAGES_HUGETLB,		/* just one, as large as the buffer */
};

struct buffer {
	u8 *start;
	size_t size;
	void *mapping;
	size_t mapping_size;
};

/* Returns 0 or an errno.  buffer_unmap() may follow either way. */
int buffer_map(struct buffer *buffer, size_t size, enum page_kind kind);
void buffer_unmap(struct buffer *buffer);

/* By /proc/self/smaps; 0 if that has no single answer. */
u64 buffer_page_size(const struct buffer *buffer);

/* 0 if the kernel has no transparent huge pages. */
u64 transparent_page_size(void);

static inline bool buffer_holds(const struct buffer *buffer, u64 address)
{
	return address - (size_t)buffer->start < buffer->size;
}

#endif
