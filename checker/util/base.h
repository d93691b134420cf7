/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's short types and helpers. */
#ifndef UTIL_BASE_H
#define UTIL_BASE_H

#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))
#define BIT_ULL(n)		(1ULL << (n))
#define __printf(text, first)	__attribute__((format(printf, text, first)))

#define KIB	1024ULL
#define MIB	(1024 * KIB)
#define GIB	(1024 * MIB)

enum exit_status {
	EXIT_RIGHT,
	EXIT_WRONG,
	EXIT_CANNOT_RUN,
	EXIT_UNPROVEN = 4,	/* as from a kselftest that was skipped */
};

static inline u64 smaller(u64 a, u64 b)
{
	return a < b ? a : b;
}

static inline u64 larger(u64 a, u64 b)
{
	return a > b ? a : b;
}

/* For a cache, where keys that collide cost only time. */
static inline size_t quick_hash(u64 key, unsigned int bits)
{
	return key * 0x9e3779b97f4a7c15ULL >> (64 - bits);
}

/* Scatters keys that differ in a few bits over all 64. */
static inline u64 scramble(u64 key)
{
	key *= 0x9e3779b97f4a7c15ULL;
	key ^= key >> 32;
	key *= 0xd6e8feb86659fd93ULL;
	return key ^ key >> 32;
}

#endif
