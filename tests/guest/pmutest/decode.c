// SPDX-License-Identifier: GPL-2.0
/* From the registers at an interrupt to data_src and weight in the ring. */
#include "sampler.h"

static char data;

static bool lvlnum_selected(void)
{
	const char *onchip = read_text(MODULE_DIR "/parameters/onchip");

	return onchip && !strcmp(onchip, "lvlnum");
}

static void check_every_source(bool as_nmi)
{
	struct sampler sampler = sampler_start(marked(MEMORY_FIELDS));
	bool power10 = is_power10(), lvlnum = lvlnum_selected();

	for (unsigned int all = 0; all < 8 * 8 * 8; all++) {
		unsigned int type = all & 7, ldst = all >> 3 & 7, sub = all >> 6;
		unsigned int eligible = (ldst + sub) % 8;
		struct stimulus stimulus = user_access(SIER(type, ldst, sub), &data);
		uint64_t untranslated = expected_data_src(power10, lvlnum, type, ldst, sub,
							  eligible);
		struct sample sample;

		stimulus.sier |= SIER_TRANSLATION(sub % 2, ldst);
		stimulus.mmcra_keep = 0;
		stimulus.mmcra = MMCRA_SAMPLING | MMCRA_ELIGIBLE(eligible);
		stimulus.as_nmi = as_nmi;
		fire(stimulus);

		/* Newer drivers discard these, and count them as lost. */
		if (!sampler_next(&sampler, &sample))
			CHECK(expected_reserved(power10, type));
		else
			EQUAL(sample.data_src, expected_translated(untranslated, sub % 2, ldst));
	}
}

FEATURE(data_src_of_every_type_ldst_and_sub_index)
{
	check_every_source(false);
}

FEATURE(data_src_in_an_nmi)
{
	check_every_source(true);
}

static void check_weights(uint64_t sample_type, uint64_t cycle_fields)
{
	struct sampler sampler = sampler_start(marked(sample_type));

	for (unsigned int mantissa = 0; mantissa < 256; mantissa += 15) {
		for (unsigned int exponent = 0; exponent < 8; exponent++) {
			struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), &data);

			stimulus.mmcra = MMCRA_LATENCY(mantissa, exponent);
			stimulus.sier2 = is_power10() ? ~SIER2(2047 - 1234, 2047 - 567) : 0;
			fire(stimulus);
			EQUAL(sampler_only(&sampler).weight,
			      expected_latency(is_power10(), mantissa, exponent) | cycle_fields);
		}
	}
}

CASE(weight_is_the_latency)
{
	check_weights(PERF_SAMPLE_WEIGHT, 0);
}

FEATURE(weight_struct_has_latency_and_cycles_and_nothing_else)
{
	need_page_sizes();
	check_weights(PERF_SAMPLE_WEIGHT_STRUCT, is_power10() ? 1234ULL << 32 | 567ULL << 48 : 0);
}

/* Under QEMU nothing counts PM_LD_MISS_L1, so all its samples are injected. */
static struct perf_event_attr unmarked(uint64_t sample_type)
{
	return sampling(PERF_TYPE_RAW, PM_LD_MISS_L1, sample_type);
}

FEATURE(unmarked_events_have_no_source_or_latency)
{
	for (unsigned int all = 0; all < 8; all++) {
		uint64_t transaction = all & 1 ? PERF_SAMPLE_TRANSACTION : 0;
		struct sampler sampler = sampler_start(unmarked(MEMORY_FIELDS | transaction));
		struct stimulus stimulus =
			user_access(SIER(all & 2 ? TYPE_STORE : TYPE_LOAD, 2, 0), &data);
		struct sample sample;

		/* A marked event on another counter turns sampling on for all. */
		stimulus.mmcra = MMCRA_LATENCY(9, 1) | (all & 4 ? MMCRA_SAMPLING : 0);
		fire(stimulus);
		sample = sampler_only(&sampler);
		EQUAL(sample.data_src, EXPECTED_NA);
		EQUAL(sample.weight, 0);
		sampler_close(&sampler);
	}
}

FEATURE(unmarked_events_keep_samples_of_type_0)
{
	struct sampler sampler = sampler_start(unmarked(MEMORY_FIELDS));

	fire(user_access(SIER(0, 0, 0), &data));
	EQUAL(sampler_only(&sampler).data_src, EXPECTED_NA);
}

FEATURE(children_of_unmarked_events_keep_them_too)
{
	struct perf_event_attr attr = unmarked(MEMORY_FIELDS | PERF_SAMPLE_TID);
	struct sampler sampler;
	struct sample sample;
	pid_t child;

	attr.inherit = 1;
	pin_to_cpu(0);
	sampler = sampler_of(attr, open_event(&attr, 0, 0, -1), 1 << 16);
	sampler_enable(&sampler, true);
	child = fork();
	if (!child) {
		fire(user_access(SIER(0, 0, 0), &data));
		_exit(0);
	}
	wait_for_success(child);
	sample = sampler_only(&sampler);
	EQUAL(sample.pid, child);
	EQUAL(sample.data_src, EXPECTED_NA);
}
