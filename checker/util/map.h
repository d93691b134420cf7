/* SPDX-License-Identifier: GPL-2.0 */
/* A hash table from 64-bit keys to small indexes.  Zeroed, it is empty. */
#ifndef UTIL_MAP_H
#define UTIL_MAP_H

#include "util/base.h"

struct map {
	u64 *keys;
	u16 *values;	/* index + 1; 0 in a free slot */
	size_t slots, count;
};

/* The index stored for @key, or -1. */
int map_find(const struct map *map, u64 key);
void map_set(struct map *map, u64 key, u16 index);
void map_free(struct map *map);

#endif
