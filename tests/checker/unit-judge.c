// SPDX-License-Identifier: GPL-2.0
/* Each judgement of pmuext check at its limits, and what a suite makes of them. */
#include <errno.h>

#include "analysis/event-names.h"
#include "evidence/judgements.h"
#include "evidence/suite.h"
#include "unit.h"

#define L2_LOAD		0x10405100442
#define L2_STORE	0x10405100444
#define L3_LOAD		0x10605100842
#define PAGE		(64 * KIB)

#define INSIDE		.address = ADDRESS_IN_BUFFER
#define OUTSIDE		.address = ADDRESS_ELSEWHERE

static struct run *run;

static void add(u64 count, struct bin bin)
{
	bin.samples = count;
	run_add(run, bin);
}

static void only(u64 count, struct bin bin)
{
	if (run)
		run_free(run);
	run = run_new();
	run->config[0] = 0x401e0;
	run->period = 1000;
	run->page_size = PAGE;
	if (count)
		add(count, bin);
}

static void expect(struct verdict result, enum outcome outcome, const char *why)
{
	assert_contains(result.why.text, why);
	assert_int_equal(result.outcome, outcome);
}

CASE(a_bin_keeps_the_known_fields_of_sier_and_three_bits_of_a_latency)
{
	only(1, (struct bin){ .sier = ~0ULL, .latency = 79, .finish = 7 });
	add(2, (struct bin){ .sier = 0xe00000006380fe, .latency = 64, .finish = 7 });
	add(4, (struct bin){ .sier = ~0ULL, .latency = 80, .finish = 7 });
	assert_int_equal(run->bin_count, 2);
	assert_int_equal(run->bins[0].samples, 3);
	assert_int_equal(run_median(run, &(struct match){}, false), 80);
	assert_int_equal(run_median(run, &(struct match){}, true), 7);
	add(2, (struct bin){ .latency = 63 });
	assert_int_equal(run_median(run, &(struct match){}, false), 64);
	assert_int_equal(run_count(run, &(struct match){ .least_weight = 64 }), 7);
	assert_int_equal(run_count(run, &(struct match){ .least_latency = 56 }), 2);
}

CASE(judges_addresses)
{
	only(90, (struct bin){ INSIDE });
	add(10, (struct bin){ OUTSIDE });
	add(50, (struct bin){});
	expect(judge_addresses(run), PASSED, "90 of 100");
	add(1, (struct bin){ OUTSIDE });
	expect(judge_addresses(run), FAILED, "90 of 101");
	only(100, (struct bin){});
	expect(judge_addresses(run), FAILED, "only 0 of 100");
}

CASE(judges_page_sizes)
{
	only(1, (struct bin){ OUTSIDE, .page_size = 2 * MIB });
	expect(judge_page_sizes(run), FAILED, "none of 1");
	add(9, (struct bin){ INSIDE, .page_size = PAGE });
	expect(judge_page_sizes(run), PASSED, "64 KiB");
	add(1, (struct bin){ INSIDE });
	expect(judge_page_sizes(run), FAILED, "no size");
	only(1, (struct bin){ INSIDE, .page_size = 4 * KIB });
	expect(judge_page_sizes(run), FAILED, "4 KiB in");
}

CASE(judges_loads_and_stores)
{
	only(50, (struct bin){ .data_src = L2_LOAD });
	add(1, (struct bin){ .data_src = EXPECTED_NA });
	expect(judge_access(run, PERF_MEM_OP_LOAD), PASSED, "50 of 50");
	expect(judge_access(run, PERF_MEM_OP_STORE), FAILED, "only 0 of 51");
	add(1, (struct bin){ .data_src = L2_STORE });
	expect(judge_access(run, PERF_MEM_OP_LOAD), FAILED, "only 50 of 51");
	only(50, (struct bin){ .data_src = EXPECTED_NA });
	expect(judge_access(run, PERF_MEM_OP_LOAD), FAILED, "0 of 50");
}

static struct verdict judge_chase(u32 sources)
{
	return judge_claim(run, &(struct claim){
		MOST, "are right", { .sources = sources }, { .in_buffer = true }
	});
}

CASE(judges_chases)
{
	only(51, (struct bin){ INSIDE, .data_src = L2_LOAD });
	add(49, (struct bin){ INSIDE, .data_src = L3_LOAD });
	add(99, (struct bin){ OUTSIDE, .data_src = L3_LOAD });
	run->lost = 7;
	expect(judge_chase(SOURCE(L2)), PASSED, "51 of 100 samples; 7 more");
	expect(judge_chase(SOURCE(L3)), FAILED, "49 of 100 samples are right");
	only(19, (struct bin){ INSIDE, .data_src = L2_LOAD });
	expect(judge_chase(SOURCE(L2)), FAILED, "can be judged");
}

CASE(judges_sharing_by_what_c2c_would_count)
{
	static const struct {
		u64 data_src;
		enum outcome outcome;
	} cases[] = {
		{ 0x90405800842, PASSED }, { 0x10a05800042, PASSED }, { 0x90405200842, FAILED },
		{ 0x90429800862, PASSED }, { 0x90429200862, FAILED }, { 0x193629808002, FAILED },
		{ 0x808042, FAILED }, { 0x82400800442, FAILED }, { 0x191605808042, FAILED },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		only(50, (struct bin){ INSIDE, .data_src = cases[i].data_src });
		expect(judge_chase(FROM_ONCHIP & FROM_MODIFIED), cases[i].outcome, "of 50");
	}
}

CASE(judges_named_events_and_shows_the_registers)
{
	struct bin in_l3 = { SIER(TYPE_LOAD, 3, 0), L3_LOAD, .first_mmcra = MMCRA_SAMPLING };
	struct verdict result;

	only(19, (struct bin){ .data_src = L2_LOAD });
	expect(judge_named_event(run, SOURCE(L2)), SKIPPED, "too few");
	add(71, (struct bin){ .data_src = L2_LOAD });
	add(5, (struct bin){ .data_src = EXPECTED_NA });
	expect(judge_named_event(run, SOURCE(L2)), PASSED, "90 of 95");

	for (in_l3.latency = 1; in_l3.latency <= 3; in_l3.latency++)
		add(2, in_l3);
	result = judge_named_event(run, SOURCE(L2));
	expect(result, FAILED, "90 of 101");
	assert_contains(result.evidence[0].text, "6 like config=0x401e0 sier=0x8006 mmcra=0x1 ");
	assert_contains(result.evidence[1].text, "5 like");
	assert_string_equal(result.evidence[2].text, "");
}

static struct run *another(u64 samples, u64 latency, u64 counted)
{
	struct run *other = run_new();

	other->counted = counted;
	run_add(other, (struct bin){
		INSIDE, .data_src = L2_LOAD, .latency = latency, .samples = samples
	});
	return other;
}

CASE(judges_latencies_and_interrupts)
{
	struct run *few = another(19, 4, 0), *fast = another(20, 12, 140);
	struct run *slow = another(20, 300, 560), *dear = another(20, 300, 160);

	expect(judge_rising((const struct run *[]){ fast, slow }, 2), PASSED, "12, 256");
	expect(judge_rising((const struct run *[]){ fast, slow, slow }, 3), FAILED, "medians");
	expect(judge_rising((const struct run *[]){ few, slow }, 2), FAILED, "too few");

	expect(judge_interrupts(fast, slow), PASSED, "7 counts for each sample, and 28");
	expect(judge_interrupts(dear, slow), FAILED, "8 counts");
	expect(judge_interrupts(few, slow), FAILED, "too few");
	run_free(few);
	run_free(fast);
	run_free(slow);
	run_free(dear);
}

CASE(judges_user_only_events)
{
	only(9, (struct bin){});
	expect(judge_user_only(run), SKIPPED, "no data addresses");
	add(9, (struct bin){ INSIDE });
	expect(judge_user_only(run), PASSED, "9 addresses");
}

CASE(judges_unmarked_events)
{
	only(0, (struct bin){});
	expect(judge_unmarked(run), SKIPPED, "too few cycles");
	run->counted = 100000;
	expect(judge_unmarked(run), FAILED, "dropped all of about 100");
	add(100, (struct bin){ .data_src = EXPECTED_NA });
	expect(judge_unmarked(run), PASSED, "100 samples");
	add(1, (struct bin){ .data_src = L2_LOAD });
	expect(judge_unmarked(run), FAILED, "stale");
}

CASE(judges_signals)
{
	only(4, (struct bin){});
	expect(judge_signals(run, 5, 4), FAILED, "4 signals and 4 samples");
	add(1, (struct bin){});
	expect(judge_signals(run, 5, 5), PASSED, "5 signals");
	expect(judge_signals(run, 5, 6), FAILED, "6 signals");
	expect(judge_signals(run, 5, 0), FAILED, "0 signals");
}

CASE(a_refused_event_or_a_faulty_sample_fails_any_test)
{
	only(50, (struct bin){ INSIDE, .data_src = L2_LOAD });
	run->error = EINVAL;
	expect(judge_named_event(run, SOURCE(L2)), FAILED, "Invalid argument");
	run->error = 0;
	run->fault = phrase("kernel-address");
	expect(judge_user_only(run), FAILED, "kernel-address");
}

CASE(a_name_chooses_a_test_or_its_group)
{
	assert_true(name_chooses("source.l1", "source.l1"));
	assert_true(name_chooses("source", "source.l1"));
	assert_true(name_chooses("named.*_lmem", "named.PM_MRK_DATA_FROM_LMEM"));
	assert_false(name_chooses("loads", "slow-loads.kept"));
	assert_false(name_chooses("source.l", "source.l1"));
	assert_false(name_chooses("", "source.l1"));
}

static enum exit_status status_after(struct suite *suite, const char *id, struct verdict result)
{
	assert_true(suite_begin(suite, id, "a title"));
	suite_end(suite, result);
	return suite_status(suite);
}

CASE(only_a_failed_test_or_the_want_of_marking_changes_the_status)
{
	struct suite suite = { .with_experiments = true };

	assert_int_equal(status_after(&suite, "a", verdict(SKIPPED, "one chip")), 0);
	assert_int_equal(status_after(&suite, EXPERIMENT "b", verdict(FAILED, "refuted")), 0);
	assert_int_equal(status_after(&suite, "c", suite_unsampled(&suite)), 4);
	assert_int_equal(status_after(&suite, "d", verdict(FAILED, "wrong")), 1);
	suite_clear(&suite);
}

CASE(every_named_event_has_a_workload)
{
	size_t named = 0;

	for (const struct pmuext_cpu *cpu = pmuext_cpus; cpu->name; cpu++) {
		for (const struct pmuext_event *event = cpu->marked_events; event->name; event++) {
			if (!strstr(event->name, DATA_FROM) || counts_cycles(event->name))
				continue;
			assert_in_range(work_for_named_event(event->name), WORK_L2, WORKS - 1);
			named++;
		}
	}
	assert_true(named > 200);
}
