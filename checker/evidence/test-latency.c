// SPDX-License-Identifier: GPL-2.0
#include "analysis/event-names.h"
#include "evidence/judgements.h"
#include "evidence/test-latency.h"

struct verdict judge_latency_by_level(struct suite *suite, const char *event)
{
	const struct run *runs[WORK_MEMORY + 1];

	for (enum work work = WORK_L1; work <= WORK_MEMORY; work++)
		runs[work] = suite_run(suite, event, work);
	return judge_rising(runs, WORK_MEMORY + 1);
}

static struct verdict judge_weights(const struct run *run, unsigned int percent)
{
	return judge_claim(run, &(struct claim){
		percent, "have the weight of a slow load", { .least_weight = SLOW_CYCLES }
	});
}

/* The fast loads of this workload have to wait for the slow one, which must not count. */
static struct verdict judge_only_slow(struct suite *suite, const char *event)
{
	const struct run *run = suite_run(suite, event, WORK_FEW_SLOW);
	struct verdict result = judge_claim(run, &(struct claim){
		ALL, "were slow to finish", { .least_latency = SLOW_CYCLES }
	});

	if (result.outcome != PASSED)
		return result;
	return judge_claim(run, &(struct claim){
		MOST, "are of the slow load", { .in_buffer = true }
	});
}

void test_latency(struct suite *suite)
{
	if (suite_begin(suite, "latency.rises", "latency rises from L1 to memory"))
		suite_end(suite, judge_latency_by_level(suite, "mem-loads"));
	if (suite_begin(suite, "latency.named", DATA_FROM "L3MISS has a latency"))
		suite_end(suite,
			  judge_weights(suite_run(suite, DATA_FROM "L3MISS", WORK_MEMORY), MOST));

	if (suite_begin(suite, "ldlat.filters", "ldlat keeps only the slower loads"))
		suite_end(suite, judge_weights(suite_run(suite, LDLAT_LOADS, WORK_FEW_SLOW), ALL));
	if (suite_begin(suite, "ldlat.own", "ldlat goes by the load's own latency"))
		suite_end(suite, judge_only_slow(suite, LDLAT_LOADS));

	if (suite_begin(suite, "slow-loads.kept", "mem-loads-slow keeps the slow loads"))
		suite_end(suite, judge_only_slow(suite, "mem-loads-slow"));
	if (suite_begin(suite, "slow-loads.interrupts",
			"mem-loads-slow takes few interrupts for fast loads")) {
		const struct run *hardware = suite_run(suite, "mem-loads-slow", WORK_FEW_SLOW);

		suite_end(suite,
			  judge_interrupts(hardware, suite_run(suite, LDLAT_LOADS, WORK_FEW_SLOW)));
	}
}
