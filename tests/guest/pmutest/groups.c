// SPDX-License-Identifier: GPL-2.0
/* POWER8's mem events beside other events. */
#include "sampler.h"

#define MAX_GROUP	4

static void need_power8(void)
{
	if (!is_cpu("power8"))
		skip("later CPUs have the kernel's own mem events");
}

static void check_sample(struct sampler *sampler, unsigned int type)
{
	struct sample sample;

	fire_access(type, MMCRA_LATENCY(90, 0));
	sample = sampler_only(sampler);
	EQUAL(sample.data_src, expected_data_src(false, false, type, 2, 0, 0));
	EQUAL(sample.weight, 90);
}

FEATURE(loads_and_stores_run_together_beside_pinned_events)
{
	static const uint64_t pinned_codes[] = { 0x200f2, 0x300f0 };
	struct sampler loads, stores;

	need_power8();
	for (size_t i = 0; i < ARRAY_SIZE(pinned_codes); i++) {
		struct perf_event_attr pinned = sampling(PERF_TYPE_RAW, pinned_codes[i], 0);

		pinned.pinned = 1;
		pinned.sample_period = 0;
		sampler_start(pinned);
	}

	loads = sampler_start(named("mem-loads", MEMORY_FIELDS));
	stores = sampler_start(named("mem-stores", MEMORY_FIELDS));
	for (unsigned int i = 0; i < 200; i++) {
		check_sample(&loads, TYPE_LOAD);
		check_sample(&stores, TYPE_STORE);
	}
}

/* If the group opens, its member at @place must run. */
static bool group_opens(const uint64_t codes[], unsigned int size, unsigned int place,
			struct perf_event_attr member, unsigned int type)
{
	int fds[MAX_GROUP];
	unsigned int opened;

	for (opened = 0; opened < size; opened++) {
		struct perf_event_attr attr = sampling(PERF_TYPE_RAW, codes[opened], 0);

		attr.sample_period = 0;
		if (opened == place)
			attr = member;
		attr.disabled = !opened;
		fds[opened] = open_event(&attr, 0, -1, opened ? fds[0] : -1);
		if (fds[opened] < 0) {
			EQUAL(fds[opened], -EINVAL);
			break;
		}
	}

	if (opened == size && type) {
		struct sampler sampler = sampler_of(member, dup(fds[place]), 1 << 16);

		CHECK(!ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0));
		check_sample(&sampler, type);
		sampler_close(&sampler);
	}
	for (unsigned int i = 0; i < opened; i++)
		close(fds[i]);
	return opened == size;
}

/* An event that marks in the load/store unit would leave mem-stores without a store. */
FEATURE(a_group_keeps_the_codes_of_its_mem_events_or_is_refused)
{
	static const uint64_t other_mode[] = { 0x101d142, 0x101d142 };

	need_power8();
	for (unsigned int i = 0; i < 4; i++) {
		struct perf_event_attr member = named(i & 2 ? "mem-stores" : "mem-loads", 0);

		CHECK(!group_opens(other_mode, 2, i & 1, member, 0));
	}
}

FEATURE(mem_events_join_every_group_that_their_bare_codes_do)
{
	/* One for each counter, for any, one that marks in the load/store unit, and so on. */
	static const uint64_t pool[] = {
		0x100f4, 0x200f2, 0x300f0, 0x400f0, 0x500fa, 0x4080, 0x101d142, 0x1d142, 0x30156,
	};
	unsigned int opened = 0, rounds = 300;
	uint64_t seed = 1;

	need_power8();
	for (unsigned int round = 0; round < rounds; round++) {
		unsigned int size = 2 + (next_random(&seed) >> 8) % (MAX_GROUP - 1);
		unsigned int place = (next_random(&seed) >> 8) % size;
		unsigned int type = round % 2 ? TYPE_STORE : TYPE_LOAD;
		struct perf_event_attr member =
			named(round % 2 ? "mem-stores" : "mem-loads", MEMORY_FIELDS);
		uint64_t codes[MAX_GROUP];
		bool expected;

		for (unsigned int i = 0; i < size; i++)
			codes[i] = pool[(next_random(&seed) >> 8) % ARRAY_SIZE(pool)];
		expected = group_opens(codes, size, place,
				       sampling(PERF_TYPE_RAW, member.config, 0), 0);
		EQUAL(group_opens(codes, size, place, member, type), expected);
		opened += expected;
	}
	CHECK(opened > rounds / 4 && opened < rounds);
}

FEATURE(slow_loads_join_events_without_a_threshold)
{
	static const uint64_t codes[] = { 0x200f2, 0, 0x400f0 };

	need_power8();
	CHECK(group_opens(codes, 3, 1, named("mem-loads-slow", MEMORY_FIELDS), TYPE_LOAD));
}
