// SPDX-License-Identifier: GPL-2.0
#include <stdint.h>
#include <stdlib.h>

#include "util/alloc.h"
#include "util/map.h"

static size_t slot_of(const struct map *map, u64 key)
{
	/* Salted with an address, so that no file can choose keys that collide. */
	size_t slot = scramble(key ^ (uintptr_t)map->keys) & (map->slots - 1);

	while (map->values[slot] && map->keys[slot] != key)
		slot = (slot + 1) & (map->slots - 1);
	return slot;
}

int map_find(const struct map *map, u64 key)
{
	return map->slots ? map->values[slot_of(map, key)] - 1 : -1;
}

static void store(struct map *map, u64 key, u16 value)
{
	size_t slot = slot_of(map, key);

	map->count += !map->values[slot];
	map->keys[slot] = key;
	map->values[slot] = value;
}

static void grow(struct map *map)
{
	struct map old = *map;

	map->slots = larger(64, 2 * old.slots);
	map->keys = allocate(map->slots, sizeof(*map->keys));
	map->values = allocate(map->slots, sizeof(*map->values));
	map->count = 0;
	for (size_t slot = 0; slot < old.slots; slot++)
		if (old.values[slot])
			store(map, old.keys[slot], old.values[slot]);
	map_free(&old);
}

void map_set(struct map *map, u64 key, u16 index)
{
	if (2 * map->count >= map->slots)
		grow(map);
	store(map, key, index + 1);
}

void map_free(struct map *map)
{
	free(map->keys);
	free(map->values);
}
