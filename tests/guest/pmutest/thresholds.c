// SPDX-License-Identifier: GPL-2.0
/* The threshold counter and MMCR3, as the driver and the module leave them between them. */
#include <sched.h>

#include "sampler.h"

/* Counting cycles: from issue to finish, to completion, and from an L1 miss to its reload. */
#define TO_FINISH	0x13400
#define TO_COMPLETION	0x13500
#define MISS_TO_RELOAD	0x16700

static uint64_t threshold(void)
{
	return current_settings().mmcra & 0x7ff00;
}

static uint64_t thresh_cmp(void)
{
	uint64_t mmcra = current_settings().mmcra;

	return is_cpu("power8") ? mmcra >> 32 & 0x3ff : mmcra >> 45 & 0x7ff;
}

static uint64_t usual_threshold(void)
{
	return is_power10() ? TO_COMPLETION : TO_FINISH;
}

static uint64_t weight_in(struct sampler *sampler)
{
	return sampler_only(sampler).weight;
}

FEATURE(a_marked_event_that_asks_for_a_weight_is_timed)
{
	static const char *const names[] = { "PM_MRK_DATA_FROM_L3MISS", "mem-loads", "mem-stores" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct sampler sampler = sampler_start(named(names[i], PERF_SAMPLE_WEIGHT));

		EQUAL(threshold(), usual_threshold());
		/* Off the counter and on again. */
		usleep(1000);
		EQUAL(threshold(), usual_threshold());
		fire_access(i == 2 ? TYPE_STORE : TYPE_LOAD, MMCRA_LATENCY(90, 0));
		EQUAL(weight_in(&sampler), 90);
		sampler_close(&sampler);
	}
}

CASE(other_events_are_not_timed)
{
	sampler_start(marked(PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC));
	sampler_start(sampling(PERF_TYPE_RAW, 0x200f2, MEMORY_FIELDS));
	EQUAL(current_settings().mmcra & MMCRA_SAMPLING, MMCRA_SAMPLING);
	EQUAL(threshold(), 0);
}

CASE(a_child_is_timed_as_its_parent_is)
{
	struct perf_event_attr attr = marked(PERF_SAMPLE_WEIGHT);
	pid_t child;

	attr.inherit = 1;
	attr.disabled = 0;
	CHECK(open_self(&attr) >= 0);
	child = fork();
	if (!child) {
		/* So that no switch leaves the parent's settings in place. */
		usleep(1000);
		EQUAL(threshold(), usual_threshold());
		_exit(0);
	}
	wait_for_success(child);
}

CASE(a_users_threshold_is_left_alone)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, 0x67200401e0, MEMORY_FIELDS);
	struct sampler sampler = sampler_start(attr);

	EQUAL(threshold(), MISS_TO_RELOAD);
	fire_access(TYPE_LOAD, MMCRA_LATENCY(90, 0));
	EQUAL(weight_in(&sampler), 90);
}

FEATURE(latency_gives_way_to_a_threshold_and_returns_after_it)
{
	struct perf_event_attr slow = sampling(PERF_TYPE_RAW, 0x67200101ec, MEMORY_FIELDS);
	struct sampler yielding = sampler_start(marked(MEMORY_FIELDS));

	/* Without a context switch, after which the driver would compute MMCRA again. */
	CHECK(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	for (unsigned int round = 0; round < 5; round++) {
		struct sampler insisting = sampler_start(with_term(slow, "ldlat", 10));

		EQUAL(threshold(), MISS_TO_RELOAD);
		fire_access(TYPE_LOAD, MMCRA_LATENCY(90, 0));
		EQUAL(weight_in(&insisting), 90);
		EQUAL(weight_in(&yielding), 0);

		sampler_enable(&insisting, false);
		EQUAL(threshold(), usual_threshold());
		EQUAL(thresh_cmp(), 0);
		fire_access(TYPE_LOAD, MMCRA_LATENCY(90, 0));
		EQUAL(weight_in(&yielding), 90);
		sampler_close(&insisting);
	}
}

static void check_ldlat_is_multiplexed_with(struct perf_event_attr conflicting)
{
	struct perf_event_attr filtered = with_term(marked(MEMORY_FIELDS), "ldlat", 100);
	unsigned int kept_count = 0, conflicting_count = 0;
	struct sampler sampler;
	int conflicting_fd;

	conflicting.sample_period = 0;
	conflicting.disabled = 0;
	conflicting_fd = open_self(&conflicting);
	CHECK(conflicting_fd >= 0);
	EQUAL(open_event(&filtered, 0, -1, conflicting_fd), -EINVAL);

	sampler = sampler_start(filtered);
	while (kept_count < 10 || conflicting_count < 10) {
		struct sample sample;

		conflicting_count += threshold() == MISS_TO_RELOAD;
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(99, 0)), 0);
		fire_access(TYPE_LOAD, MMCRA_LATENCY(100, 0));
		for (; sampler_next(&sampler, &sample); kept_count++)
			EQUAL(sample.weight, 100);
	}
	sampler_close(&sampler);
	close(conflicting_fd);
}

FEATURE(ldlat_is_multiplexed_with_another_threshold)
{
	struct perf_event_attr slow = sampling(PERF_TYPE_RAW, 0x67200101ec, 0);

	/* The module programs the first in POWER8 mode, and leaves the second to the driver. */
	check_ldlat_is_multiplexed_with(with_term(slow, "ldlat", 64));
	check_ldlat_is_multiplexed_with(with_term(slow, "thresh_cmp", 20));
}

/* From POWER9 the driver would merge these fields into another event's, with no constraint. */
CASE(threshold_fields_without_thresh_sel_cannot_disturb_another_event)
{
	static const char *const terms[] = { "thresh_start", "thresh_stop", "thresh_cmp" };
	struct sampler leader = sampler_start(with_term(marked(0), "ldlat", 100));

	for (size_t i = 0; i < ARRAY_SIZE(terms); i++) {
		struct perf_event_attr attr =
			with_term(sampling(PERF_TYPE_RAW, 0x200f2, 0), terms[i], 2);

		EQUAL(open_event(&attr, 0, -1, leader.fd), -EINVAL);
		EQUAL(open_verdict(&attr), is_cpu("power8") ? 0 : EINVAL);
	}
}

/* MMCR1 has one L1 qualifier for all counters. */
CASE(events_with_different_cache_sel_share_no_group)
{
	const struct perf_event_attr plain = sampling(PERF_TYPE_RAW, 0x1c040, 0);
	struct perf_event_attr member = sampling(PERF_TYPE_RAW, 0x2c040, 0);
	struct perf_event_attr fixed = sampling(PERF_TYPE_RAW, 0x500fa, 0);
	struct sampler leader;

	if (is_cpu("power8"))
		skip("POWER8 applies cache_sel only to the events that ask for it");
	leader = sampler_start(plain);
	set_term(&member, "cache_sel", 1);
	EQUAL(open_event(&member, 0, -1, leader.fd), -EINVAL);
	sampler_close(&leader);

	leader = sampler_start(with_term(plain, "cache_sel", 1));
	CHECK(open_event(&member, 0, -1, leader.fd) >= 0);
	CHECK(open_event(&fixed, 0, -1, leader.fd) >= 0);
}

FEATURE(ldlat_shares_the_pmu_with_events_that_have_no_threshold)
{
	struct perf_event_attr pinned = sampling(PERF_TYPE_RAW, 0x200f2, 0);
	struct sampler sampler;

	pinned.pinned = 1;
	pinned.sample_period = 0;
	sampler_start(pinned);
	sampler = sampler_start(with_term(marked(MEMORY_FIELDS), "ldlat", 100));
	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(100, 0)), 1);
}

FEATURE(ldlat_becomes_thresh_cmp_rounded_down)
{
	static const struct {
		uint32_t ldlat;
		uint32_t cmp[2];	/* before POWER10, and from it; 0 for a refusal */
	} cases[] = {
		{ 0, { 0x40, 0x40 } },
		{ 1, { 0x01, 0x01 } },
		{ 127, { 0x7f, 0x7f } },
		{ 131, { 0xa0, 0x83 } },
		{ 200, { 0xb2, 0xc8 } },
		{ 259, { 0xc0, 0x140 } },
		{ 130048, { 0x2ff, 0x57f } },
		{ 130049, { 0, 0x57f } },
		{ 261120, { 0, 0x5ff } },
		{ 261121, { 0, 0 } },
		{ UINT32_MAX, { 0, 0 } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		uint64_t wanted = cases[i].cmp[is_power10()];
		struct perf_event_attr attr = named("mem-loads-slow", 0);
		struct sampler sampler;

		set_term(&attr, "ldlat", cases[i].ldlat);
		if (!wanted) {
			EQUAL(open_verdict(&attr), EINVAL);
			continue;
		}
		/* Counting needs the threshold as much as sampling does. */
		attr.sample_period = i % 2;
		sampler = sampler_start(attr);
		EQUAL(thresh_cmp(), wanted);
		EQUAL(threshold(), MISS_TO_RELOAD);
		EQUAL(current_settings().mmcr1 >> 24 & 0xff, 0xec);
		sampler_close(&sampler);
	}
}

FEATURE(a_users_thresh_cmp_is_left_alone)
{
	struct perf_event_attr attr = with_term(named("mem-loads-slow", 0), "thresh_cmp", 20);
	struct sampler sampler = sampler_start(attr);

	EQUAL(thresh_cmp(), 20);
	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(21, 0)), 1);
	sampler_close(&sampler);
	sampler_start(with_term(attr, "ldlat", 100));
	EQUAL(thresh_cmp(), 20);
}

/* On POWER10 those bits are l2l3_sel and part of MMCR3, so the code has two meanings. */
CASE(a_thresh_cmp_in_the_format_of_the_mode_is_refused)
{
	static const uint64_t values[] = { 0xb2, 0x40, 0x01 };

	if (!is_power10() || !getenv("COMPAT") || !*getenv("COMPAT"))
		skip("this is no POWER10 in an older mode");
	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		struct perf_event_attr attr =
			sampling(PERF_TYPE_RAW, 0x67340101ec | values[i] << 40, 0);

		EQUAL(open_verdict(&attr), EINVAL);
	}
}

/* QEMU's POWER9 is a DD2.2, whose driver refuses PM_MRK_DTLB_MISS_1G by its exact code. */
CASE(a_blacklisted_code_is_refused_whatever_the_module_adds_to_it)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, 0x1d15c, MEMORY_FIELDS);

	if (!strstr(read_text("/proc/cpuinfo"), "(pvr 004e 1202)") || !is_cpu("power9"))
		skip("only POWER9's driver has a blacklist");
	EQUAL(open_verdict(&attr), EINVAL);
	set_term(&attr, "ldlat", 30);
	EQUAL(open_verdict(&attr), EINVAL);
}

CASE(mmcr3_bits_are_not_taken_for_a_thresh_cmp)
{
	/* One with no threshold, and one of the unit that MMCR3 qualifies. */
	static const uint64_t codes[] = { 0x101e2, 0x672001c142 };

	if (!is_power10())
		skip("this CPU has no MMCR3");
	for (size_t i = 0; i < ARRAY_SIZE(codes); i++) {
		struct sampler sampler =
			sampler_start(sampling(PERF_TYPE_RAW, codes[i] | 0x1fULL << 45, 0));

		EQUAL(current_settings().mmcr3, 0x1fULL << 49);
		EQUAL(thresh_cmp(), 0);
		sampler_close(&sampler);
	}
}

FEATURE(two_values_of_thresh_cmp_are_never_mixed)
{
	struct perf_event_attr one =
		with_term(sampling(PERF_TYPE_RAW, 0x67200101ec, 0), "ldlat", 16);
	struct perf_event_attr other =
		with_term(sampling(PERF_TYPE_RAW, 0x67200401e0, 0), "thresh_cmp", 32);
	struct sampler leader = sampler_start(one);

	EQUAL(open_event(&other, 0, -1, leader.fd), -EINVAL);
	sampler_start(other);
	/* Each gets its turn. */
	for (uint64_t seen = 0; seen != (16 | 32); seen |= thresh_cmp())
		CHECK(thresh_cmp() != (16 | 32));
}

CASE(mmcr3_follows_its_events_on_and_off_the_counters)
{
	struct sampler first, second;

	if (!is_power10())
		skip("this CPU has no MMCR3");
	/* Any counter would do for it, so it gives up the first. */
	first = sampler_start(sampling(PERF_TYPE_RAW, 0x340000000c142, 0));
	EQUAL(current_settings().mmcr3, 0x34000000000000);
	second = sampler_start(sampling(PERF_TYPE_RAW, 0x1c142, 0));
	EQUAL(current_settings().mmcr3, 0x34000000000000 >> 15);

	sampler_close(&first);
	sampler_close(&second);
	sampler_start(sampling(PERF_TYPE_RAW, 0x2c142, 0));
	EQUAL(current_settings().mmcr3, 0);
}
