/* SPDX-License-Identifier: GPL-2.0 */
/* The caches of one CPU, and other CPUs at each distance from it. */
#ifndef LIVE_TOPOLOGY_H
#define LIVE_TOPOLOGY_H

#include <sched.h>

#include "util/base.h"

#define CPUS_IN_SYSFS	"/sys/devices/system/cpu"
#define MAX_CPUS	8192
#define NO_CPU		(-1)

enum level {
	LEVEL_L1,
	LEVEL_L2,
	LEVEL_L3,
	LEVEL_MEMORY,
	LEVELS
};

enum place {
	PLACE_HERE,
	PLACE_SAME_CHIP,	/* but sharing no cache */
	PLACE_NEAREST_CHIP,
	PLACE_FARTHEST_CHIP,
	PLACES
};

/* cpu_set_t alone is too small for the largest machines. */
struct cpus {
	cpu_set_t sets[MAX_CPUS / CPU_SETSIZE];
};

static inline bool cpus_have(const struct cpus *cpus, int cpu)
{
	return CPU_ISSET_S(cpu, sizeof(*cpus), cpus->sets);
}

/* A list such as "0-3,8". */
bool cpus_parse(struct cpus *cpus, const char *list);

struct topology {
	u64 fills[LEVELS];	/* how many bytes fit this level and overflow those before; or 0 */
	int cpus[PLACES];
};

/* Around the CPU @here, among those @allowed, as the directory @root describes them. */
void topology_read(struct topology *topology, const char *root, int here,
		   const struct cpus *allowed);

/* Likewise, but around another CPU if only that has a second core on its chip. */
void topology_choose(struct topology *topology, const char *root, int preferred,
		     const struct cpus *allowed);

/* Keeps the calling thread on @cpu. */
void move_to_cpu(int cpu);

#endif
