// SPDX-License-Identifier: GPL-2.0
/* What is read from sysfs, and the workloads. */
#include <unistd.h>

#include "live/pmu.h"
#include "live/workload.h"
#include "unit.h"

CASE(aliases_are_read_through_the_formats)
{
	static const char *const refused[] = {
		"", "event=", "event=12x", "event=?", "unknown=1", "loads_only=2", "far=1", "wide=1"
	};
	struct event_code code;

	make_file("4", "pmu/type");
	make_file("config:0-49", "pmu/format/event");
	make_file("config1:0-3,60-63", "pmu/format/split");
	make_file("config2:0-31", "pmu/format/ldlat");
	make_file("config2:32", "pmu/format/loads_only");
	make_file("config3:0", "pmu/format/far");
	make_file("config:0-64", "pmu/format/wide");
	make_file("event=0x10401e0,loads_only=1", "pmu/events/mem-loads");

	assert_true(pmu_find_event("pmu", "mem-loads", &code));
	assert_true(pmu_add_terms("pmu", "ldlat=30,split=0xa5", &code));
	assert_int_equal(code.type, 4);
	assert_int_equal(code.config[0], 0x10401e0);
	assert_int_equal(code.config[1], 0xa000000000000005);
	assert_int_equal(code.config[2], 0x10000001e);

	assert_false(pmu_find_event("pmu", "mem-stores", &code));
	assert_true(pmu_parse_event("pmu", "r401e0,ldlat=9", &code));
	assert_int_equal(code.config[0], 0x401e0);
	assert_int_equal(code.config[2], 9);
	assert_false(pmu_parse_event("pmu", "refs", &code));
	for (size_t i = 0; i < ARRAY_SIZE(refused); i++)
		assert_false(pmu_add_terms("pmu", refused[i], &code));
}

/* Like POWER9: two cores share L2 and L3.  Each chip has four cores of two threads. */
static void make_cpu(const char *root, int cpu, int package, int node)
{
	static const char *const caches[][3] = {
		{ "1", "Data", "32K" }, { "1", "Instruction", "48K" },
		{ "2", "Unified", "512K" }, { "3", "Unified", "10240K" },
	};
	struct phrase core = phrase("%d,%d", cpu & ~1, cpu | 1);
	struct phrase pair = phrase("%d-%d", cpu & ~3, cpu | 3);

	make_file(phrase("%d", package).text, "%s/cpu%d/topology/physical_package_id", root, cpu);
	make_file(core.text, "%s/cpu%d/topology/thread_siblings_list", root, cpu);
	make_file("", "%s/cpu%d/node%d", root, cpu, node);
	for (int i = 0; i < 4; i++) {
		struct phrase cache = phrase("%s/cpu%d/cache/index%d", root, cpu, i);

		make_file(caches[i][0], "%s/level", cache.text);
		make_file(caches[i][1], "%s/type", cache.text);
		make_file(caches[i][2], "%s/size", cache.text);
		make_file(i < 2 ? core.text : pair.text, "%s/shared_cpu_list", cache.text);
	}
}

static struct topology around_cpu_5(const char *root, int first, int last)
{
	struct topology topology;
	struct cpus allowed = {};

	for (int cpu = first; cpu <= last; cpu++)
		CPU_SET_S(cpu, sizeof(allowed), allowed.sets);
	topology_read(&topology, root, 5, &allowed);
	return topology;
}

CASE(peers_are_found_at_each_distance)
{
	static const int chips[] = { 0, 8, 1 };
	struct cpus allowed;
	struct topology topology;

	for (int cpu = 0; cpu < 24; cpu++) {
		make_cpu("metal", cpu, chips[cpu / 8], chips[cpu / 8]);
		make_cpu("partition", cpu, -1, chips[cpu / 8]);
	}
	topology = around_cpu_5("metal", 0, 23);
	assert_int_equal(topology.fills[LEVEL_L1], 16 * KIB);
	assert_int_equal(topology.fills[LEVEL_L2], (32 + 256) * KIB);
	assert_int_equal(topology.fills[LEVEL_L3], (512 + 5120) * KIB);
	assert_in_range(topology.cpus[PLACE_SAME_CHIP], 0, 3);
	assert_in_range(topology.cpus[PLACE_NEAREST_CHIP], 16, 23);
	assert_in_range(topology.cpus[PLACE_FARTHEST_CHIP], 8, 15);
	assert_in_range(around_cpu_5("partition", 0, 23).cpus[PLACE_NEAREST_CHIP], 16, 23);

	topology = around_cpu_5("metal", 4, 7);
	assert_int_equal(topology.cpus[PLACE_SAME_CHIP], NO_CPU);
	assert_int_equal(topology.cpus[PLACE_NEAREST_CHIP], NO_CPU);
	assert_int_equal(around_cpu_5("nowhere", 5, 5).fills[LEVEL_L2], 0);

	/* Alone on its chip, CPU 9 could not be tested against another core. */
	assert_true(cpus_parse(&allowed, "0, 4-5,9"));
	topology_choose(&topology, "metal", 9, &allowed);
	assert_int_equal(topology.cpus[PLACE_HERE], 0);
	assert_int_equal(topology.cpus[PLACE_NEAREST_CHIP], 9);
}

CASE(a_list_of_cpus_is_read_strictly)
{
	static const char *const refused[] = {
		"", ",", "1,", "-1", "3-", "3-1", "1--2", "x", "1x", "0x1", "8192", "1 2",
		"0-99999999999999999999",
	};
	struct cpus cpus;

	assert_true(cpus_parse(&cpus, "1,08-10,8191"));
	assert_int_equal(CPU_COUNT_S(sizeof(cpus), cpus.sets), 5);
	assert_true(cpus_have(&cpus, 8) && cpus_have(&cpus, 8191));
	for (size_t i = 0; i < ARRAY_SIZE(refused); i++)
		assert_false(cpus_parse(&cpus, refused[i]));
}

CASE(a_chase_visits_every_line_and_a_peer_writes_them_all)
{
	struct chase_plan plan = { LEVEL_L2, PEER_WRITES, PLACE_SAME_CHIP };
	struct topology topology = { { 0, 64 * KIB }, { sched_getcpu(), sched_getcpu() } };
	size_t lines = 0, neighbours = 0;
	struct workload workload;
	void **line;

	assert_int_equal(workload_chase(&workload, &plan, &topology), 0);
	workload.prepare(&workload);
	line = workload.position;
	do {
		assert_true(buffer_holds(&workload.buffer, (size_t)line));
		assert_int_equal(((u8 *)line)[127], 1);
		neighbours += *line == (u8 *)line + 128;
		line = *line;
	} while (++lines < 1000 && line != workload.position);
	workload_end(&workload);
	assert_int_equal(lines, 512);
	/* Else the prefetcher would hide where the lines come from. */
	assert_in_range(neighbours, 0, 10);
}
