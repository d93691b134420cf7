// SPDX-License-Identifier: GPL-2.0
#include <sys/platform/ppc.h>

#include "../../model/guest/ask.h"
#include "accesses.h"

char hot_line[LINE] __attribute__((aligned(LINE))), *cold_lines;

void set_model(const char *setting)
{
	EQUAL(model_request(setting), ACCEPTED);
}

void begin_under_model(const char *setting)
{
	set_model("reset");
	set_model(setting);
	pin_to_cpu(0);
	if (cold_lines)
		return;
	cold_lines = map_base_pages(COLD_SIZE / base_page_size());
	for (size_t offset = 0; offset < COLD_SIZE; offset += LINE)
		touch(cold_lines + offset);
}

bool is_cold(uint64_t address)
{
	return address - (uintptr_t)cold_lines < COLD_SIZE;
}

#define LOOP(instruction, rounds)							\
	({ asm volatile("mtctr %1; 1: " instruction "; bdnz 1b"				\
			: : "b" (hot_line), "r" (rounds) : "r0", "ctr", "memory"); })

void add_numbers(size_t rounds)
{
	LOOP("add 0,0,0", rounds);
}

void load_hot(size_t rounds)
{
	LOOP("ld 0,0(%0)", rounds);
}

void store_hot(size_t rounds)
{
	LOOP("std 0,0(%0)", rounds);
}

static inline __attribute__((always_inline)) void walk_cold(size_t rounds, const int hot_loads)
{
	static size_t position;
	const char *cold = cold_lines;
	size_t offset = position;

	for (; rounds; rounds--, offset = (offset + LINE) % COLD_SIZE)
		asm volatile("ldx 0,%0,%1; .rept %3; ld 0,0(%2); .endr"
			     : : "b" (cold), "r" (offset), "b" (hot_line), "i" (hot_loads) : "r0");
	position = offset;
}

void load_cold(size_t rounds)
{
	walk_cold(rounds, 0);
}

void load_mostly_hot(size_t rounds)
{
	walk_cold(rounds, LOADS_PER_SLOW - 1);
}

struct sampler sample_loop(struct perf_event_attr attr, uint64_t period, loop_t *loop,
			   size_t rounds)
{
	struct sampler sampler;

	attr.sample_period = period;
	sampler = sampler_of(attr, open_self(&attr), 1 << 20);
	loop(1);
	sampler_enable(&sampler, true);
	loop(rounds);
	sampler_enable(&sampler, false);
	return sampler;
}

static uint64_t nanoseconds_for(size_t rounds)
{
	uint64_t start = __ppc_get_timebase();

	load_mostly_hot(rounds);
	return (__ppc_get_timebase() - start) * 1000000000 / __ppc_get_timebase_freq();
}

/*
 * slow_load_cost EVENT: for "tests/vm --icount", where a nanosecond is an instruction.
 * Prints the instructions that sampling added, the samples, and those of slow loads.
 */
TOOL(slow_load_cost)
{
	struct perf_event_attr attr = named(argv[0], PERF_SAMPLE_IP | PERF_SAMPLE_TID |
						     PERF_SAMPLE_TIME | MEMORY_FIELDS);
	unsigned int rounds = 100000, samples = 0, slow = 0;
	struct sampler sampler;
	struct sample sample;
	uint64_t alone, sampled;

	begin_under_model("marking=some");
	attr.sample_period = 7;
	sampler = sampler_of(attr, open_self(&attr), 1 << 23);
	alone = nanoseconds_for(rounds);
	sampler_enable(&sampler, true);
	sampled = nanoseconds_for(rounds);
	sampler_enable(&sampler, false);

	for (; sampler_next(&sampler, &sample); samples++)
		slow += is_cold(sample.addr);
	CHECK(slow && !sampler.lost && !sampler.throttles);
	printf("%" PRIu64 " %u %u\n", sampled - alone, samples, slow);
	return 0;
}
