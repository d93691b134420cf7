/* SPDX-License-Identifier: GPL-2.0 */
/* Reads bytes of either order and any alignment.  Past the end it gives zeros, and remembers. */
#ifndef UTIL_CURSOR_H
#define UTIL_CURSOR_H

#include <byteswap.h>
#include <string.h>

#include "util/base.h"

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

struct cursor {
	const u8 *at;
	size_t left;
	bool swapped, overrun;
};

static inline struct cursor cursor_over(const void *bytes, size_t size, bool swapped)
{
	return (struct cursor){ .at = bytes, .left = size, .swapped = swapped };
}

static inline bool cursor_is_big_endian(const struct cursor *cursor)
{
	return cursor->swapped != HOST_IS_BIG_ENDIAN;
}

/* Steps over @count items of @size bytes, and returns a cursor over just those. */
static inline struct cursor take_items(struct cursor *cursor, u64 count, u64 size)
{
	struct cursor items = *cursor;

	if (__builtin_mul_overflow(count, size, &items.left) || items.left > cursor->left) {
		cursor->overrun = true;
		cursor->left = 0;
		return *cursor;
	}
	cursor->at += items.left;
	cursor->left -= items.left;
	return items;
}

static inline void take_bytes(struct cursor *cursor, void *out, size_t size)
{
	struct cursor bytes = take_items(cursor, 1, size);

	if (bytes.left)
		memcpy(out, bytes.at, size);
}

static inline u8 take8(struct cursor *cursor)
{
	u8 value = 0;

	take_bytes(cursor, &value, sizeof(value));
	return value;
}

static inline u16 take16(struct cursor *cursor)
{
	u16 value = 0;

	take_bytes(cursor, &value, sizeof(value));
	return cursor->swapped ? bswap_16(value) : value;
}

static inline u32 take32(struct cursor *cursor)
{
	u32 value = 0;

	take_bytes(cursor, &value, sizeof(value));
	return cursor->swapped ? bswap_32(value) : value;
}

static inline u64 take64(struct cursor *cursor)
{
	u64 value = 0;

	take_bytes(cursor, &value, sizeof(value));
	return cursor->swapped ? bswap_64(value) : value;
}

#endif
