// SPDX-License-Identifier: GPL-2.0
/* Asks the stimulus module for interrupts, for the cases and as a workload for perf. */
#include <time.h>

#include "sampler.h"

struct stimulus user_access(uint64_t sier, const void *address)
{
	struct stimulus stimulus = {
		.sier		= sier | SIER_SDAR_VALID | SIER_SIAR_VALID | SIER_PROBLEM_STATE,
		.sdar		= (uintptr_t)address,
		.siar		= (uintptr_t)__builtin_return_address(0),
		.mmcra_keep	= ~MMCRA_LATENCY(255, 7),
	};

	return stimulus;
}

static int device(void)
{
	static int fd;

	fd = fd ?: open(STIMULUS_DEVICE, O_RDWR);
	return fd;
}

uint64_t fire(struct stimulus stimulus)
{
	CHECK(!ioctl(device(), STIMULUS_FIRE, &stimulus));
	return stimulus.ticks;
}

void fire_access(unsigned int type, uint64_t latency)
{
	struct stimulus stimulus = user_access(SIER(type, 2, 0), environ);

	stimulus.mmcra = latency;
	fire(stimulus);
}

unsigned int samples_after(struct sampler *sampler, unsigned int type, uint64_t latency)
{
	fire_access(type, latency);
	return sampler_drain(sampler);
}

struct settings current_settings(void)
{
	struct settings settings;

	CHECK(!ioctl(device(), STIMULUS_SETTINGS, &settings));
	return settings;
}

static const struct expected_source *source_named(const char *name)
{
	for (size_t i = 0; i < NR_EXPECTED_SOURCES; i++)
		if (!strcmp(expected_sources[i].name, name) &&
		    expected_sources[i].subs[is_power10()])
			return &expected_sources[i];
	fail_at(__FILE__, __LINE__, "this CPU has no source '%s'", name);
}

/* inject load|store:SOURCE:base|THP|hugetlb:LATENCY:COUNT...: all in one line of each page. */
TOOL(inject)
{
	const struct pages *kinds = map_every_kind();

	for (; *argv; argv++) {
		const struct expected_source *source;
		unsigned int latency, count, exponent = 0;
		const struct pages *pages = kinds;
		char op[8], name[32], kind[8];
		uint64_t sier;

		if (sscanf(*argv, "%7[^:]:%31[^:]:%7[^:]:%u:%u", op, name, kind, &latency,
			   &count) != 5)
			fail_at(__FILE__, __LINE__, "cannot parse '%s'", *argv);
		source = source_named(name);
		while (pages->kind && strcmp(pages->kind, kind))
			pages++;
		CHECK(pages->kind);
		touch(pages->start);
		for (; latency > 127; latency /= 4)
			exponent++;

		sier = SIER(strcmp(op, "store") ? TYPE_LOAD : TYPE_STORE, source->ldst,
			    __builtin_ctz(source->subs[is_power10()]));
		for (unsigned int i = 0; i < count; i++) {
			struct stimulus stimulus = user_access(sier, pages->start + i % 2 * 8);

			stimulus.mmcra = MMCRA_LATENCY(latency, exponent);
			fire(stimulus);
		}
	}
	return 0;
}

/* fault: really touches one page of each kind, and prints kind, address and size. */
TOOL(fault)
{
	for (const struct pages *pages = map_every_kind(); pages->kind; pages++) {
		touch(pages->start);
		printf("%s %lx %zu\n", pages->kind, (uintptr_t)pages->start, pages->page_size);
	}
	return 0;
}

/* sources: those that this CPU has. */
TOOL(sources)
{
	for (size_t i = 0; i < NR_EXPECTED_SOURCES; i++)
		if (expected_sources[i].subs[is_power10()])
			puts(expected_sources[i].name);
	return 0;
}

/* nmi_while_unmasking: one sample, at a moment that real cycles hit only now and then. */
TOOL(nmi_while_unmasking)
{
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), argv);
	struct sampler sampler = sampler_start(marked(PERF_SAMPLE_IP));

	stimulus.as_nmi = true;
	stimulus.unmasking = true;
	fire(stimulus);
	sampler_only(&sampler);
	return 0;
}

/* spin: real cycles, a tenth of a second of them. */
TOOL(spin)
{
	while (clock() < CLOCKS_PER_SEC / 10)
		for (unsigned int i = 0; i < 100000; i++)
			asm volatile("");
	return 0;
}
