// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "analysis/event-names.h"
#include "evidence/experiments.h"
#include "evidence/judgements.h"
#include "evidence/test-latency.h"

#define LOADS		BIT_ULL(MEM_SRC_TYPE_LOAD)
#define STORES		BIT_ULL(MEM_SRC_TYPE_STORE)

/* The values of SIER's translation field that are believed to mean a table walk. */
#define WALKS		0x7c

/* PM_MRK_INST_CMPL: with nothing set, in sampling mode 1, and timed by a threshold pair. */
#define ANY_MARKED	"r401e0"
#define MODE_1		"r10401e0"
#define PAIR_3_4	"r34200401e0"
#define PAIR_6_7	"r67200401e0"

/* PM_THRESH_MET, without the filters of mem-loads-slow.  32 is the same in every encoding. */
#define THRESH_MET	"r67200101ec,thresh_cmp=32"

/* A run that went wrong says nothing about the hardware. */
static bool is_undecided(const struct run *run, struct verdict *result)
{
	if (!run_is_unusable(run, result))
		return false;
	result->outcome = SKIPPED;
	return true;
}

static struct verdict try_claim(const struct run *run, struct claim claim)
{
	struct verdict result;

	claim.may_be_rare = true;
	return is_undecided(run, &result) ? result : judge_claim(run, &claim);
}

/* By every event that is named for this source alone.  One that disagrees refutes it. */
static struct verdict try_sub_index(struct suite *suite, enum mem_source source)
{
	struct verdict decided = verdict(SKIPPED, "no event is named for this source alone");

	for (const struct pmuext_event *event = suite->cpu->marked_events; event->name; event++) {
		const struct run *run;
		struct verdict result;

		if (counts_cycles(event->name) || sources_named_by(event->name) != 1U << source)
			continue;
		run = suite_run(suite, event->name, work_for_named_event(event->name));
		if (!is_undecided(run, &result))
			result = judge_named_event(run, 1U << source);
		if (result.outcome != SKIPPED)
			result.why = phrase("%s: %s", event->name, result.why.text);
		if (result.outcome == FAILED)
			return result;
		if (decided.outcome == SKIPPED)
			decided = result;
	}
	return decided;
}

static void try_sub_indexes(struct suite *suite)
{
	static const char *const ids[MEM_SOURCE_COUNT] = {
		[MEM_SOURCE_LOCAL_MEMORY]	= "local-memory",
		[MEM_SOURCE_REMOTE_MEMORY]	= "remote-memory",
		[MEM_SOURCE_DISTANT_MEMORY]	= "distant-memory",
		[MEM_SOURCE_LOCAL_ATTACHED]	= "local-attached",
		[MEM_SOURCE_REMOTE_ATTACHED]	= "remote-attached",
		[MEM_SOURCE_DISTANT_ATTACHED]	= "distant-attached",
		[MEM_SOURCE_ONCHIP_L2_SHARED]	= "onchip-l2-shared",
		[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= "onchip-l2-modified",
		[MEM_SOURCE_ONCHIP_L3_SHARED]	= "onchip-l3-shared",
		[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= "onchip-l3-modified",
		[MEM_SOURCE_REMOTE_SHARED]	= "remote-shared",
		[MEM_SOURCE_REMOTE_MODIFIED]	= "remote-modified",
		[MEM_SOURCE_DISTANT_SHARED]	= "distant-shared",
		[MEM_SOURCE_DISTANT_MODIFIED]	= "distant-modified",
	};
	const struct mem_src_registers *registers = suite->cpu->registers;
	u32 on_this_chip = FROM_OFFCHIP;

	for (size_t sub = 0; sub < ARRAY_SIZE(registers->memory); sub++)
		on_this_chip |= 1U << registers->memory[sub] | 1U << registers->onchip[sub];

	for (enum mem_source source = 0; source < MEM_SOURCE_COUNT; source++)
		if (ids[source] && on_this_chip & 1U << source &&
		    suite_begin(suite, phrase(EXPERIMENT "sub-index.%s", ids[source]).text,
				"the table has the sub-index of %s", source_name(source)))
			suite_end(suite, try_sub_index(suite, source));
}

static void try_translations(struct suite *suite)
{
	static const struct {
		const char *id, *title, *event;
		u8 values;
	} walks[] = {
		{ "walk", "2 to 6 mean a table walk", "PM_MRK_DTLB_MISS", WALKS },
		{ "l2", "2 means a walk through L2", "PM_MRK_DPTEG_FROM_L2", BIT_ULL(2) },
		{ "l3", "3 means a walk through L3", "PM_MRK_DPTEG_FROM_L3", BIT_ULL(3) },
		{ "memory", "4 means a walk through memory", "PM_MRK_DPTEG_FROM_LMEM", BIT_ULL(4) },
		{ "onchip", "5 means a walk through another core's cache",
		  "PM_MRK_DPTEG_FROM_ON_CHIP_CACHE", BIT_ULL(5) },
		{ "offchip", "6 means a walk through another chip's cache",
		  "PM_MRK_DPTEG_FROM_OFF_CHIP_CACHE", BIT_ULL(6) },
	};
	/* Not nearly all: some of these misses go on to miss the TLB. */
	struct claim hits = { MOST, "say so", { .erat_miss = true, .translations = BIT_ULL(1) } };

	if (suite_begin(suite, EXPERIMENT "translation.tlb-hit", "translation 1 means a TLB hit"))
		suite_end(suite,
			  try_claim(suite_run(suite, "PM_MRK_DERAT_MISS", WORK_PAST_ERAT), hits));

	for (size_t i = 0; i < ARRAY_SIZE(walks); i++) {
		const char *event = walks[i].event;
		struct claim claim = {
			NEARLY_ALL, "say so", { .erat_miss = true, .translations = walks[i].values }
		};

		if (suite_begin(suite, phrase(EXPERIMENT "translation.%s", walks[i].id).text,
				"translation %s", walks[i].title))
			suite_end(suite, try_claim(suite_run(suite, event, WORK_PAST_TLB), claim));
	}
}

/* The L2 chase shows that the mode marks anything at all. */
static struct verdict try_mode_1(struct suite *suite)
{
	const struct run *hits = suite_run(suite, MODE_1, WORK_L1);
	const struct run *misses = suite_run(suite, MODE_1, WORK_L2);
	u64 in_l1 = run_count(hits, &(struct match){ .sources = SOURCE(L1) });
	struct verdict result;

	if (is_undecided(hits, &result) || is_undecided(misses, &result))
		return result;
	if (in_l1 < ENOUGH_SAMPLES && misses->samples < ENOUGH_SAMPLES)
		return verdict(SKIPPED, "that mode marks too little");
	return verdict(in_l1 < ENOUGH_SAMPLES ? PASSED : FAILED,
		       "%llu L1 hits in a chase for L1, and %llu samples in one for L2", in_l1,
		       misses->samples);
}

static struct verdict try_eligibility(struct suite *suite, unsigned int value, u8 types)
{
	const struct run *control = suite_run(suite, ANY_MARKED, WORK_UPDATES);
	const struct run *run = suite_run(suite, phrase("r%x", value << 26 | 0x401e0).text,
					  WORK_UPDATES);
	struct claim claim = { NEARLY_ALL, "are of that kind", { .types = types } };
	const struct match loads = { .types = LOADS }, stores = { .types = STORES };
	struct verdict result;

	if (is_undecided(control, &result) || is_undecided(run, &result))
		return result;
	if (try_claim(control, claim).outcome != FAILED)
		return verdict(SKIPPED, "too few other instructions are marked anyway");
	result = judge_claim(run, &claim);
	if (result.outcome == PASSED && types == (LOADS | STORES) &&
	    !(run_count(run, &loads) && run_count(run, &stores)))
		return verdict(FAILED, "only one of the two is marked");
	return result;
}

/* Later chips have these in their drivers' own events. */
static void try_power8_marking(struct suite *suite)
{
	static const struct {
		unsigned int value;
		u8 types;
		const char *words;
	} eligibilities[] = {
		{ 1, LOADS | STORES, "loads and stores" }, { 5, LOADS, "loads" },
		{ 7, STORES, "stores" },
	};

	if (suite_begin(suite, EXPERIMENT "mode-1", "sampling mode 1 marks no L1 hit"))
		suite_end(suite, try_mode_1(suite));
	for (size_t i = 0; i < ARRAY_SIZE(eligibilities); i++) {
		unsigned int value = eligibilities[i].value;

		if (suite_begin(suite, phrase(EXPERIMENT "eligibility.%u", value).text,
				"eligibility %u marks %s alone", value, eligibilities[i].words))
			suite_end(suite, try_eligibility(suite, value, eligibilities[i].types));
	}
}

static struct verdict try_pair(struct suite *suite, const char *event)
{
	const struct match in_buffer = { .in_buffer = true };
	struct verdict result;

	for (enum work work = WORK_L1; work <= WORK_MEMORY; work++) {
		const struct run *run = suite_run(suite, event, work);

		if (is_undecided(run, &result))
			return result;
		if (run_count(run, &in_buffer) < ENOUGH_SAMPLES)
			return verdict(SKIPPED, "too few loads were sampled");
	}
	return judge_latency_by_level(suite, event);
}

static void try_thresholds(struct suite *suite)
{
	struct claim address = { NEARLY_ALL, "have one in the buffer", { .in_buffer = true } };
	struct claim source = { MOST, "say memory", { .sources = FROM_MEMORY } };

	if (suite_begin(suite, EXPERIMENT "threshold.3-4", "threshold pair 3-4 times a load"))
		suite_end(suite, try_pair(suite, PAIR_3_4));
	if (suite_begin(suite, EXPERIMENT "threshold.6-7", "threshold pair 6-7 times an L1 miss"))
		suite_end(suite, try_pair(suite, PAIR_6_7));

	if (suite_begin(suite, EXPERIMENT "thresh-met.address", "PM_THRESH_MET has an address"))
		suite_end(suite, try_claim(suite_run(suite, THRESH_MET, WORK_MEMORY), address));
	if (suite_begin(suite, EXPERIMENT "thresh-met.source", "PM_THRESH_MET has a source"))
		suite_end(suite, try_claim(suite_run(suite, THRESH_MET, WORK_MEMORY), source));
}

/* By L1 hits that have to wait for an older, slow load. */
static struct verdict try_finish_cycles(struct suite *suite)
{
	const struct run *run = suite_run(suite, "mem-loads", WORK_FEW_SLOW);
	const struct match waited = { .sources = SOURCE(L1), .least_weight = SLOW_CYCLES };
	u64 finish = run_median(run, &waited, true);
	struct verdict result;

	if (is_undecided(run, &result))
		return result;
	if (run_count(run, &waited) < ENOUGH_SAMPLES || !finish)
		return verdict(SKIPPED, "too few L1 hits have a wait and finish cycles");
	return verdict(finish < SLOW_CYCLES ? PASSED : FAILED,
		       "L1 hits of weight %llu finish in %llu", run_median(run, &waited, false),
		       finish);
}

void run_experiments(struct suite *suite)
{
	if (!suite->cpu)
		return;
	try_sub_indexes(suite);
	try_translations(suite);
	if (suite->cpu->isa == PMUEXT_ISA_2_07)
		try_power8_marking(suite);
	try_thresholds(suite);
	if (suite->cpu->registers->has_sier2 &&
	    suite_begin(suite, EXPERIMENT "finish-cycles",
			"finish cycles leave out the wait for older instructions"))
		suite_end(suite, try_finish_cycles(suite));
}
