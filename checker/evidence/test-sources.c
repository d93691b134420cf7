// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "analysis/event-names.h"
#include "evidence/judgements.h"
#include "evidence/test-sources.h"

static void test_accesses(struct suite *suite, const char *group, u64 op, enum work work)
{
	struct phrase name = phrase("mem-%s", group);
	const char *event = name.text;

	if (suite_begin(suite, phrase("%s.addresses", group).text,
			"%s have addresses in the buffer", event))
		suite_end(suite, judge_addresses(suite_run(suite, event, work)));
	if (suite_begin(suite, phrase("%s.kind", group).text, "%s are all of that kind", event))
		suite_end(suite, judge_access(suite_run(suite, event, work), op));
	if (suite_begin(suite, phrase("%s.page-size", group).text,
			"%s have the buffer's page size", event))
		suite_end(suite, judge_page_sizes(suite_run(suite, event, work)));
}

static void test_chase(struct suite *suite, enum work work)
{
	static const struct {
		const char *id, *title;
		u32 sources;
	} chases[WORKS] = {
		[WORK_L1] = { "source.l1", "a chase sized for L1 hits in L1", SOURCE(L1) },
		[WORK_L2] = { "source.l2", "a chase sized for L2 hits in L2", SOURCE(L2) },
		[WORK_L3] = { "source.l3", "a chase sized for L3 hits in L3", SOURCE(L3) },
		[WORK_MEMORY] = {
			"source.memory", "a chase beyond the caches loads from memory", FROM_MEMORY
		},
		[WORK_CORE_WROTE_L2] = {
			"source.other-core",
			"lines that another core wrote are on-chip and modified",
			FROM_ONCHIP & FROM_MODIFIED
		},
		[WORK_NEAR_CHIP_WROTE] = {
			"source.other-chip",
			"lines that another chip wrote are remote and modified",
			FROM_OFFCHIP & FROM_MODIFIED
		},
	};
	u32 sources = chases[work].sources;
	struct phrase words = phrase("say %s", sources_in_words(sources).text);
	struct claim claim = { MOST, words.text, { .sources = sources }, { .in_buffer = true } };

	if (sources && suite_begin(suite, chases[work].id, "%s", chases[work].title))
		suite_end(suite, judge_claim(suite_run(suite, "mem-loads", work), &claim));
}

/* Every machine has these loads, so such an event that gives nothing has the wrong code. */
static bool must_occur(const char *event)
{
	static const char *const names[] = {
		DATA_FROM "L2", DATA_FROM "L3", DATA_FROM "L2MISS", DATA_FROM "L3MISS",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcmp(event, names[i]))
			return true;
	return false;
}

static struct verdict judge_name(const struct run *run, const char *name)
{
	struct verdict result;

	if (run_is_unusable(run, &result))
		return result;
	if (must_occur(name) && run->samples < ENOUGH_SAMPLES)
		return verdict(FAILED, "only %llu samples, though such loads are made",
			       run->samples);
	return judge_named_event(run, sources_named_by(name));
}

/* By the chip's own table, so that a name that is not published shows as a skip. */
static void test_named_events(struct suite *suite, enum work work)
{
	for (const struct pmuext_event *event = suite->cpu->marked_events; event->name; event++) {
		const char *name = event->name;

		if (counts_cycles(name) || work_for_named_event(name) != work)
			continue;
		if (suite_begin(suite, phrase("named.%s", name).text,
				"%s gives the source in its name", name))
			suite_end(suite, judge_name(suite_run(suite, name, work), name));
	}
}

static void test_translation(struct suite *suite)
{
	static const struct {
		const char *id, *title;
		enum work work;
		enum mem_translation translation;
	} tests[] = {
		{ "tlb.erat-hit", "loads from one page hit in the ERAT", WORK_L1,
		  MEM_TRANSLATION_ERAT_HIT },
		{ "tlb.hit", "loads from more pages than the ERAT holds hit in the TLB",
		  WORK_PAST_ERAT, MEM_TRANSLATION_TLB_HIT },
		{ "tlb.miss", "loads from more pages than the TLB holds miss it", WORK_PAST_TLB,
		  MEM_TRANSLATION_TABLE_WALK },
	};

	for (size_t i = 0; i < ARRAY_SIZE(tests); i++) {
		enum work work = tests[i].work;
		u64 dtlb = mem_src_encode_translation(tests[i].translation);
		struct claim claim = {
			MOST, "say so in mem_dtlb", { .dtlb = dtlb }, { .in_buffer = true }
		};

		if (suite_begin(suite, tests[i].id, "%s", tests[i].title))
			suite_end(suite, judge_claim(suite_run(suite, "mem-loads", work), &claim));
	}
}

void test_sources(struct suite *suite)
{
	if (suite_begin(suite, "user-only.loads", "user-only mem-loads show no kernel address"))
		suite_end(suite, judge_user_only(suite_run(suite, "mem-loads", WORK_KERNEL)));
	test_accesses(suite, "stores", PERF_MEM_OP_STORE, WORK_STORES);
	test_accesses(suite, "loads", PERF_MEM_OP_LOAD, WORK_L2);

	/* A workload at a time, as some take long to set up. */
	for (enum work work = 0; work < WORKS; work++) {
		test_chase(suite, work);
		if (suite->cpu)
			test_named_events(suite, work);
	}
	test_translation(suite);
}
