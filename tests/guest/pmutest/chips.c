// SPDX-License-Identifier: GPL-2.0
/* Chips that the module was not loaded on, or does not know. */
#include "sampler.h"

CASE(an_unknown_chip_gets_no_source)
{
	struct perf_event_attr loads = sampling(PERF_TYPE_RAW, 0x34340401e0, MEMORY_FIELDS);
	struct sampler sampler = sampler_start(loads);
	struct sample sample;

	fire_access(TYPE_LOAD, MMCRA_LATENCY(90, 0));
	sample = sampler_only(&sampler);
	EQUAL(sample.addr, (uintptr_t)environ);
	EQUAL(sample.data_src, EXPECTED_NA);
	EQUAL(sample.weight, 0);
}

/* POWER10 reads both this source and this latency otherwise than its forebears. */
static void check_decoded_as(struct sampler *sampler, bool power10)
{
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 4, 4), environ);
	struct sample sample;

	stimulus.mmcra = MMCRA_LATENCY(200, 0);
	fire(stimulus);
	sample = sampler_only(sampler);
	EQUAL(sample.data_src, expected_data_src(power10, false, TYPE_LOAD, 4, 4, 0));
	EQUAL(sample.weight, power10 ? 200 : 72);
}

/* sample_across_migration CPU: samples once, and again at the end of its input. */
TOOL(sample_across_migration)
{
	struct sampler sampler = sampler_start(named("mem-loads", MEMORY_FIELDS));

	check_decoded_as(&sampler, is_power10());
	puts("waiting");
	getchar();
	setenv("CPU", argv[0], 1);
	check_decoded_as(&sampler, is_power10());
	puts("right");
	return 0;
}
