// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "live/topology.h"
#include "util/sysfs.h"

/* Well beyond the 120 MiB of L3 and the 128 MiB of L4 that a chip can have. */
#define BEYOND_CACHES	(512 * MIB)
/* A chip has up to 32 parts of L3, of which sysfs shows one. */
#define BEYOND_L3	128

/* Those of two cores. */
#define MOST_CANDIDATES	16

static u64 cache_size(const char *root, int cpu, enum level level, struct phrase *sharers)
{
	glob_t caches = sysfs_find("%s/cpu%d/cache/index*", root, cpu);
	u64 size = 0;

	for (size_t i = 0; i < caches.gl_pathc; i++) {
		const char *cache = caches.gl_pathv[i];

		if (strtoul(sysfs_read("%s/level", cache).text, NULL, 10) != level + 1UL ||
		    !strcmp(sysfs_read("%s/type", cache).text, "Instruction"))
			continue;
		size = strtoull(sysfs_read("%s/size", cache).text, NULL, 10) * KIB;
		*sharers = sysfs_read("%s/shared_cpu_list", cache);
	}
	globfree(&caches);
	return size;
}

bool cpus_parse(struct cpus *cpus, const char *list)
{
	char *end;

	*cpus = (struct cpus){};
	do {
		unsigned long first, last;

		list += strspn(list, " ");
		if (!isdigit((u8)*list))
			return false;
		first = strtoul(list, &end, 10);
		last = *end == '-' && isdigit((u8)end[1]) ? strtoul(end + 1, &end, 10) : first;
		if (last < first || last >= MAX_CPUS)
			return false;
		for (; first <= last; first++)
			CPU_SET_S(first, sizeof(*cpus), cpus->sets);
		list = end + 1;
	} while (*end == ',');
	return !*end;
}

static bool is_listed(struct phrase list, int cpu)
{
	struct cpus cpus;

	return cpus_parse(&cpus, list.text) && cpus_have(&cpus, cpu);
}

/* A partition may not know its chips' ids, but each chip is also a NUMA node. */
static long chip_of(const char *root, int cpu)
{
	struct phrase package = sysfs_read("%s/cpu%d/topology/physical_package_id", root, cpu);
	glob_t nodes = sysfs_find("%s/cpu%d/node[0-9]*", root, cpu);
	long node = 0;

	if (nodes.gl_pathc)
		node = strtol(basename(nodes.gl_pathv[0]) + strlen("node"), NULL, 10);
	globfree(&nodes);
	return strtol(package.text, NULL, 10) * 4096 + node;
}

void topology_read(struct topology *topology, const char *root, int here,
		   const struct cpus *allowed)
{
	struct phrase core = sysfs_read("%s/cpu%d/topology/thread_siblings_list", root, here);
	u64 memory = (u64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), before = 0;
	long chip = chip_of(root, here), nearest = 0, farthest = 0;
	struct phrase sharers = {};

	*topology = (struct topology){ .cpus = { here, NO_CPU, NO_CPU, NO_CPU } };
	for (enum level level = LEVEL_L1; level < LEVEL_MEMORY; level++) {
		u64 size = cache_size(root, here, level, &sharers);

		topology->fills[level] = size ? before + size / 2 : 0;
		before = size;
	}
	topology->fills[LEVEL_MEMORY] = smaller(BEYOND_CACHES, memory / 8);
	if (before)
		topology->fills[LEVEL_MEMORY] = smaller(topology->fills[LEVEL_MEMORY],
							BEYOND_L3 * before);

	for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
		long distance;

		if (cpu == here || !cpus_have(allowed, cpu))
			continue;
		/* Chips of one drawer have neighbouring ids. */
		distance = labs(chip_of(root, cpu) - chip);
		if (!distance && !is_listed(core, cpu) && !is_listed(sharers, cpu))
			topology->cpus[PLACE_SAME_CHIP] = cpu;
		if (distance && (!nearest || distance < nearest)) {
			nearest = distance;
			topology->cpus[PLACE_NEAREST_CHIP] = cpu;
		}
		if (distance > farthest) {
			farthest = distance;
			topology->cpus[PLACE_FARTHEST_CHIP] = cpu;
		}
	}
}

void topology_choose(struct topology *topology, const char *root, int preferred,
		     const struct cpus *allowed)
{
	topology_read(topology, root, preferred, allowed);
	for (int cpu = 0, tried = 0; cpu < MAX_CPUS && tried < MOST_CANDIDATES; cpu++) {
		struct topology other;

		if (topology->cpus[PLACE_SAME_CHIP] != NO_CPU)
			return;
		if (!cpus_have(allowed, cpu))
			continue;
		tried++;
		topology_read(&other, root, cpu, allowed);
		if (other.cpus[PLACE_SAME_CHIP] != NO_CPU)
			*topology = other;
	}
}

void move_to_cpu(int cpu)
{
	struct cpus one = {};

	CPU_SET_S(cpu, sizeof(one), one.sets);
	sched_setaffinity(0, sizeof(one), one.sets);
}
