// SPDX-License-Identifier: GPL-2.0
/* The model itself, by raw codes under the CPU's own driver, without the module. */
#include "accesses.h"

#define PM_MRK_ST_CMPL		0x301e2
#define PM_MRK_LD_MISS_L1	0x201e2
#define PM_MRK_DERAT_MISS	0x301e6
#define PM_MRK_DTLB_MISS	0x401e4
#define SLOW_RELOADS		0x67200101ec
#define MODE(mode)		((mode) << 24)
#define ELIGIBLE(what)		((what) << 26)

#define ROUNDS 4000

static struct perf_event_attr raw(uint64_t config)
{
	return sampling(PERF_TYPE_RAW, config, 0);
}

static uint64_t counted(struct perf_event_attr attr, loop_t *loop, size_t rounds)
{
	struct sampler sampler = sample_loop(attr, 0, loop, rounds);
	uint64_t count = count_of(sampler.fd);

	sampler_close(&sampler);
	return count;
}

/* To the nearest whole number, which leaves out the code around the loop. */
static uint64_t per_round(struct perf_event_attr attr, loop_t *loop)
{
	return (counted(attr, loop, ROUNDS) + ROUNDS / 2) / ROUNDS;
}

CASE(model_counts_every_instruction_once)
{
	begin_under_model("marking=all");
	counted(raw(PM_MRK_INST_CMPL), store_hot, 1000);
	EQUAL(counted(raw(PM_MRK_INST_CMPL), store_hot, 2000) -
	      counted(raw(PM_MRK_INST_CMPL), store_hot, 1000), 2000);
	EQUAL(counted(raw(PM_MRK_ST_CMPL), store_hot, 2000) -
	      counted(raw(PM_MRK_ST_CMPL), store_hot, 1000), 1000);
}

CASE(model_marks_one_instruction_in_8)
{
	begin_under_model("marking=some");
	EQUAL((counted(raw(PM_MRK_INST_CMPL), load_hot, 400000) + 5000) / 10000, 10);
}

CASE(model_counts_the_event_programmed)
{
	begin_under_model("marking=all");
	EQUAL(per_round(raw(PM_MRK_ST_CMPL), load_hot), 0);
	EQUAL(per_round(raw(PM_MRK_LD_MISS_L1), load_hot), 0);
	EQUAL(per_round(raw(PM_MRK_LD_MISS_L1), load_cold), 1);
	/* The right selector on the wrong counter. */
	EQUAL(counted(raw(0x301e0), load_hot, ROUNDS), 0);
}

CASE(model_counts_nothing_when_frozen_or_withheld)
{
	struct perf_event_attr kernel_only = raw(PM_MRK_INST_CMPL);

	begin_under_model("marking=all");
	kernel_only.exclude_user = 1;
	EQUAL(counted(kernel_only, load_hot, ROUNDS), 0);
	set_model("marking=withheld");
	EQUAL(counted(raw(PM_MRK_INST_CMPL), load_hot, ROUNDS), 0);
}

CASE(model_interrupts_once_a_period)
{
	struct sampler sampler;

	begin_under_model("marking=all");
	sampler = sample_loop(raw(PM_MRK_ST_CMPL), 100, store_hot, 10000);
	EQUAL(sampler_drain(&sampler), 100);
}

CASE(model_samples_belong_to_their_task)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, PM_MRK_ST_CMPL,
					       PERF_SAMPLE_TID | PERF_SAMPLE_ADDR);
	unsigned int samples[2] = {};
	int there[2], back[2];
	struct sampler sampler;
	struct sample sample;
	pid_t child;

	begin_under_model("marking=all");
	CHECK(!pipe(there) && !pipe(back));
	sampler = sampler_of(attr, open_event(&attr, -1, 0, -1), 1 << 20);
	child = fork();
	sampler_enable(&sampler, true);

	/* Each stores just before it gives the CPU to the other. */
	for (int round = 0; round < 200; round++) {
		char token;

		touch(&hot_line[!child]);
		EQUAL(write(child ? there[1] : back[1], "", 1), 1);
		EQUAL(read(child ? back[0] : there[0], &token, 1), 1);
	}
	if (!child)
		_exit(0);
	wait_for_success(child);
	sampler_enable(&sampler, false);

	while (sampler_next(&sampler, &sample)) {
		uint64_t whose = sample.addr - (uintptr_t)hot_line;

		if (whose > 1)
			continue;
		EQUAL(sample.pid, whose ? child : getpid());
		samples[whose]++;
	}
	CHECK(samples[0] > 100 && samples[1] > 100);
}

/* Marks in a round of add_numbers(), of load_hot() and of store_hot(), as three digits. */
static uint64_t marks_under(const char *setting, uint64_t qualifier)
{
	struct perf_event_attr attr = raw(PM_MRK_INST_CMPL | qualifier);

	set_model(setting);
	return 100 * per_round(attr, add_numbers) + 10 * per_round(attr, load_hot) +
	       per_round(attr, store_hot);
}

CASE(model_obeys_mode_and_eligibility)
{
	bool power8 = is_cpu("power8");

	begin_under_model("marking=all");
	EQUAL(marks_under("mode1=misses", MODE(1)), 0);
	EQUAL(per_round(raw(PM_MRK_INST_CMPL | MODE(1)), load_cold), 1);
	EQUAL(marks_under("mode1=accesses", MODE(1)), 11);
	EQUAL(marks_under("eligibility1=accesses", ELIGIBLE(1)), 11);
	EQUAL(marks_under("eligibility1=nothing", ELIGIBLE(1)), 0);
	EQUAL(marks_under("eligibility1=all", ELIGIBLE(1)), 222);
	EQUAL(marks_under("eligibility57=nothing", ELIGIBLE(5)), power8 ? 0 : 10);
	EQUAL(marks_under("eligibility57=all", ELIGIBLE(7)), power8 ? 222 : 1);
	EQUAL(marks_under("eligibility57=works", ELIGIBLE(5)), 10);
	EQUAL(marks_under("eligibility57=works", ELIGIBLE(7)), 1);
}

static struct perf_event_attr reloads_above(uint64_t cycles, uint64_t encoded)
{
	struct perf_event_attr attr = raw(SLOW_RELOADS);

	if (is_power10())
		attr.config1 = cycles;
	else
		attr.config |= encoded << 40;
	return attr;
}

/* Memory takes from 240 to 299 cycles. */
CASE(model_obeys_the_threshold)
{
	begin_under_model("marking=all");
	EQUAL(per_round(reloads_above(200, 0xb2), load_mostly_hot), 1);
	EQUAL(per_round(reloads_above(304, 0xcc), load_mostly_hot), 0);
	set_model("pair67=dead");
	EQUAL(counted(reloads_above(200, 0xb2), load_mostly_hot, ROUNDS), 0);
}

static char *pages;
static size_t page_count;

static void load_pages(size_t rounds)
{
	const char *start = pages;
	size_t count = page_count, size = base_page_size();

	for (size_t round = 0; round < rounds; round++)
		__atomic_load_n(start + round % count * size, __ATOMIC_RELAXED);
}

/* ERAT and TLB misses in a round over @count base pages, as two digits. */
static uint64_t misses_in(char *start, size_t count)
{
	pages = start;
	page_count = count;
	load_pages(2 * count);
	return 10 * per_round(raw(PM_MRK_DERAT_MISS), load_pages) +
	       per_round(raw(PM_MRK_DTLB_MISS), load_pages);
}

CASE(model_translates_by_page_size)
{
	const struct pages *huge = &map_every_kind()[1];

	begin_under_model("marking=all");
	EQUAL(misses_in(map_base_pages(8), 8), 0);
	EQUAL(misses_in(map_base_pages(200), 200), 10);
	EQUAL(misses_in(map_base_pages(3000), 3000), 11);

	CHECK(huge->kind);
	touch(huge->start);
	EQUAL(misses_in(huge->start, huge->page_size / base_page_size()), 0);
}
