// SPDX-License-Identifier: GPL-2.0
#include "live/marked-runs.h"

/* Primes, so that no loop keeps step with them. */
#define COMMON_PERIOD	53
#define RARE_PERIOD	7

#define COMMON_MS	1000
#define COMMON_SAMPLES	512

/* There are up to 150 named events, and few machines have the sources of them all. */
#define NAMED_MS	150
#define NAMED_SAMPLES	128

/* An ERAT has up to 256 entries, and a TLB from 1,024 to 4,096. */
#define PAGES_PAST_ERAT	400
#define PAGES_PAST_TLB	16384

static const struct chase_plan plans[WORKS] = {
	[WORK_L1]		= { LEVEL_L1 },
	[WORK_L2]		= { LEVEL_L2 },
	[WORK_L3]		= { LEVEL_L3 },
	[WORK_MEMORY]		= { LEVEL_MEMORY },
	[WORK_CORE_WROTE_L2]	= { LEVEL_L2, PEER_WRITES, PLACE_SAME_CHIP },
	[WORK_CORE_WROTE_L3]	= { LEVEL_L3, PEER_WRITES, PLACE_SAME_CHIP },
	[WORK_CORE_READ_L2]	= { LEVEL_L2, PEER_READS, PLACE_SAME_CHIP },
	[WORK_CORE_READ_L3]	= { LEVEL_L3, PEER_READS, PLACE_SAME_CHIP },
	[WORK_NEAR_CHIP_WROTE]	= { LEVEL_L3, PEER_WRITES, PLACE_NEAREST_CHIP },
	[WORK_NEAR_CHIP_READ]	= { LEVEL_L3, PEER_READS, PLACE_NEAREST_CHIP },
	[WORK_NEAR_CHIP_MEMORY]	= { LEVEL_MEMORY, PEER_OWNS, PLACE_NEAREST_CHIP },
	[WORK_FAR_CHIP_WROTE]	= { LEVEL_L3, PEER_WRITES, PLACE_FARTHEST_CHIP },
	[WORK_FAR_CHIP_READ]	= { LEVEL_L3, PEER_READS, PLACE_FARTHEST_CHIP },
	[WORK_FAR_CHIP_MEMORY]	= { LEVEL_MEMORY, PEER_OWNS, PLACE_FARTHEST_CHIP },
};

static const char *why_no_chase(const struct topology *topology, const struct chase_plan *plan)
{
	if (!topology->fills[plan->level])
		return "sysfs does not give the cache's size";
	if (topology->cpus[plan->place] != NO_CPU)
		return NULL;
	return plan->place == PLACE_SAME_CHIP ? "there is no other core with caches of its own" :
						"there is only one chip";
}

static int begin_work(struct workload *workload, enum work work, const struct topology *topology)
{
	switch (work) {
	case WORK_FEW_SLOW:
		return workload_few_slow(workload, topology);
	case WORK_PAST_ERAT:
		return workload_walk_pages(workload, PAGES_PAST_ERAT);
	case WORK_PAST_TLB:
		return workload_walk_pages(workload, PAGES_PAST_TLB);
	case WORK_STORES:
		return workload_store(workload);
	case WORK_UPDATES:
		return workload_update(workload);
	case WORK_KERNEL:
		return workload_call_kernel(workload);
	default:
		return workload_chase(workload, &plans[work], topology);
	}
}

void marked_runs_end(struct check *check)
{
	if (check->has_workload)
		workload_end(&check->workload);
	check->has_workload = false;
}

static struct request request_for(const struct trial *trial, const char *event, enum work work)
{
	bool is_named = !strncmp(event, "PM_", strlen("PM_"));
	struct request request = {
		.period = is_named || work == WORK_FEW_SLOW ? RARE_PERIOD : COMMON_PERIOD,
		.fields = MEMORY_FIELDS,
		.time_ms = is_named ? NAMED_MS : COMMON_MS,
		.wanted = is_named ? NAMED_SAMPLES : COMMON_SAMPLES,
	};

	if (trial->gives_registers)
		request.fields |= PERF_SAMPLE_REGS_INTR;
	if (trial->works[PMUEXT_PAGE_SIZES])
		request.fields |= PERF_SAMPLE_DATA_PAGE_SIZE;
	if (trial->works[PMUEXT_WEIGHT_STRUCT])
		request.fields ^= PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT;
	return request;
}

bool marked_run_prepare(struct check *check, const char *event, enum work work,
			struct request *request, struct verdict *obstacle)
{
	bool is_chase = work <= WORK_FAR_CHIP_MEMORY;
	const char *why = is_chase ? why_no_chase(&check->topology, &plans[work]) : NULL;

	*request = request_for(&check->trial, event, work);
	if (!pmu_parse_event(check->machine.pmu.text, event, &request->code))
		why = "the event or one of its terms is not published";
	if (why) {
		*obstacle = verdict(SKIPPED, "%s", why);
		return false;
	}

	if (!check->has_workload || check->work != work) {
		marked_runs_end(check);
		check->workload_error = begin_work(&check->workload, work, &check->topology);
		check->has_workload = true;
		check->work = work;
	}
	if (check->workload_error)
		*obstacle = skipped_for(check->workload_error);
	return !check->workload_error;
}

struct run *marked_run(struct suite *suite, const char *event, enum work work)
{
	struct check *check = (struct check *)suite;
	struct verdict obstacle;
	struct request request;
	struct run *run;

	if (marked_run_prepare(check, event, work, &request, &obstacle))
		return capture_run(&check->machine, &request, &check->workload);
	run = run_new();
	run->obstacle = obstacle;
	return run;
}
