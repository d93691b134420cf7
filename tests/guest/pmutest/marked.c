// SPDX-License-Identifier: GPL-2.0
/* The module's events on a program's own accesses, under each reading that the model has. */
#include <sys/param.h>

#include "accesses.h"

#define ROUNDS		8000
#define ENOUGH		40
#define DEFAULT_LDLAT	64
#define FIELDS		(PERF_SAMPLE_IP | MEMORY_FIELDS)

#define TLB_FIELD	((uint64_t)0x7f << PERF_MEM_TLB_SHIFT)

/* Those that concern only codes which the module does not use. */
static const char *const harmless[] = {
	"mode1=misses", "mode1=accesses", "eligibility1=nothing", "eligibility1=all",
	"eligibility57=works", "eligibility57=all", "compare=at-least",
};

struct tally {
	unsigned int samples, hot, cold, loads, stores;
	uint64_t least_hot, most_hot, least_cold;	/* weights */
	uint64_t count;
};

static struct tally tally_of(struct sampler sampler)
{
	struct tally tally = { .least_hot = -1, .least_cold = -1, .count = count_of(sampler.fd) };
	struct sample sample;

	for (; sampler_next(&sampler, &sample); tally.samples++) {
		tally.loads += !!(sample.data_src & PERF_MEM_OP_LOAD);
		tally.stores += !!(sample.data_src & PERF_MEM_OP_STORE);
		if (is_cold(sample.addr)) {
			tally.cold++;
			tally.least_cold = MIN(tally.least_cold, sample.weight);
		} else if (sample.addr == (uintptr_t)hot_line) {
			tally.hot++;
			tally.least_hot = MIN(tally.least_hot, sample.weight);
			tally.most_hot = MAX(tally.most_hot, sample.weight);
		}
	}
	sampler_close(&sampler);
	return tally;
}

static struct tally sampled(struct perf_event_attr attr, loop_t *loop)
{
	return tally_of(sample_loop(attr, 7, loop, ROUNDS));
}

static struct perf_event_attr with_ldlat(const char *name, uint64_t cycles)
{
	struct perf_event_attr attr = named(name, FIELDS);

	set_term(&attr, "ldlat", cycles);
	return attr;
}

static void load_and_store(size_t rounds)
{
	load_hot(rounds);
	store_hot(rounds);
}

static void check_hits(struct tally tally, unsigned int of_its_kind)
{
	CHECK(tally.hot >= ENOUGH);
	EQUAL(of_its_kind, tally.samples);
	CHECK(tally.least_hot >= 4 && tally.least_hot < 10);
}

CASE(mem_loads_and_mem_stores_see_their_l1_hits_with_latency)
{
	for (size_t i = 0; i < ARRAY_SIZE(harmless); i++) {
		struct tally tally;

		begin_under_model(harmless[i]);
		tally = sampled(named("mem-loads", FIELDS), load_and_store);
		check_hits(tally, tally.loads);
		tally = sampled(named("mem-stores", FIELDS), load_and_store);
		check_hits(tally, tally.stores);
	}
}

static struct perf_event_attr as_in_0_1_0(const char *filter)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, 0x10401e0, FIELDS);

	set_term(&attr, filter, 1);
	return attr;
}

static void need_power8(void)
{
	if (!is_cpu("power8"))
		skip("only POWER8 has these codes");
}

/* Why POWER8's mem-loads and mem-stores are not built on mem_access. */
CASE(sampling_mode_1_misses_l1_hits_and_stores)
{
	need_power8();
	begin_under_model("mode1=misses");
	EQUAL(sampled(as_in_0_1_0("loads_only"), load_and_store).hot, 0);
	EQUAL(sampled(as_in_0_1_0("stores_only"), load_and_store).samples, 0);
	CHECK(sampled(as_in_0_1_0("loads_only"), load_cold).cold >= ENOUGH);

	set_model("mode1=accesses");
	CHECK(sampled(as_in_0_1_0("stores_only"), load_and_store).hot >= ENOUGH);
}

CASE(mem_loads_and_mem_stores_run_together)
{
	struct perf_event_attr loads = named("mem-loads", FIELDS);
	struct perf_event_attr stores = named("mem-stores", FIELDS);
	struct sampler of_loads, of_stores;

	need_power8();
	begin_under_model("marking=some");
	loads.sample_period = 10;
	stores.sample_period = 10;
	loads.pinned = 1;
	stores.pinned = 1;
	of_loads = sampler_start(loads);
	of_stores = sampler_start(stores);
	load_and_store(8 * 10 * 1000);
	sampler_enable(&of_loads, false);
	sampler_enable(&of_stores, false);

	/* Each would have half of its 1,000 if they took turns. */
	CHECK(tally_of(of_loads).hot >= 850);
	CHECK(tally_of(of_stores).hot >= 850);
}

/* POWER8's driver would refuse the second, if it saw threshold bits in the first alone. */
CASE(mem_loads_has_latency_beside_another_event)
{
	struct perf_event_attr other = sampling(PERF_TYPE_RAW, 0x200f2, 0);
	struct tally tally;

	begin_under_model("marking=some");
	other.sample_period = 0;
	other.disabled = 0;
	other.pinned = 1;
	CHECK(open_self(&other) >= 0);
	tally = sampled(named("mem-loads", FIELDS), load_hot);
	check_hits(tally, tally.loads);
}

static struct tally check_just_slow(struct perf_event_attr attr, uint64_t least)
{
	struct tally tally = sampled(attr, load_mostly_hot);

	CHECK(tally.cold >= ENOUGH);
	CHECK(tally.least_cold >= least);
	EQUAL(tally.hot, 0);
	return tally;
}

CASE(ldlat_keeps_just_the_slow_loads)
{
	begin_under_model("marking=some");
	check_just_slow(with_ldlat("mem-loads", 30), 30);
	check_just_slow(with_ldlat("PM_MRK_LD_MISS_L1", 260), 260);
	EQUAL(sampled(with_ldlat("mem-loads", 2000), load_mostly_hot).samples, 0);
}

CASE(ldlat_keeps_waiting_hits_if_the_finish_cycles_include_the_wait)
{
	if (!is_power10() || *getenv("COMPAT"))
		skip("only ISA 3.1 has finish cycles");
	begin_under_model("finish=own");
	CHECK(sampled(named("mem-loads", FIELDS), load_mostly_hot).most_hot > 100);
	set_model("finish=waits");
	CHECK(sampled(with_ldlat("mem-loads", 30), load_mostly_hot).hot >= ENOUGH);
}

CASE(mem_loads_slow_interrupts_for_just_the_slow_loads)
{
	for (size_t i = 0; i < ARRAY_SIZE(harmless); i++) {
		struct tally tally;

		begin_under_model(harmless[i]);
		tally = check_just_slow(named("mem-loads-slow", FIELDS), DEFAULT_LDLAT);
		EQUAL(tally.samples, tally.count / 7);
	}
	/* From POWER10 ldlat tests the finish cycles, of which this event's weight is a part. */
	check_just_slow(with_ldlat("mem-loads-slow", 263), is_power10() ? 260 : 263);
	EQUAL(sampled(with_ldlat("mem-loads-slow", 2000), load_mostly_hot).count, 0);
}

CASE(without_a_threshold_counter_latency_is_0_and_no_load_is_slow)
{
	struct tally tally;

	begin_under_model("counter=dead");
	tally = sampled(named("mem-loads", FIELDS), load_hot);
	CHECK(tally.hot >= ENOUGH);
	EQUAL(tally.most_hot, 0);
	EQUAL(sampled(named("mem-loads-slow", FIELDS), load_cold).samples, 0);

	begin_under_model("pair67=dead");
	EQUAL(sampled(named("mem-loads-slow", FIELDS), load_cold).samples, 0);
	check_just_slow(with_ldlat("mem-loads", 30), 30);
}

/* What most samples have, within the bits of @mask. */
static uint64_t usual_data_src(const char *event, loop_t *loop, uint64_t mask)
{
	struct sampler sampler = sample_loop(named(event, FIELDS), 3, loop, ROUNDS / 2);
	uint64_t leader = 0, lead = 0;
	struct sample sample;

	while (sampler_next(&sampler, &sample)) {
		if (!lead)
			leader = sample.data_src & mask;
		lead += (sample.data_src & mask) == leader ? 1 : -1;
	}
	sampler_close(&sampler);
	CHECK(lead >= 10);
	return leader;
}

static void check_source(const char *event, loop_t *loop, const char *name)
{
	const struct expected_source *source = expected_sources;

	while (strcmp(source->name, name))
		source++;
	EQUAL(usual_data_src(event, loop, ~TLB_FIELD), source->load & ~TLB_FIELD);
}

CASE(mem_loads_slow_makes_up_no_address_or_source)
{
	struct tally tally;

	begin_under_model("memory=plain");
	check_source("mem-loads-slow", load_cold, "local-memory");
	set_model("thresh_met=no-source");
	check_source("mem-loads-slow", load_cold, "unknown");
	set_model("thresh_met=no-address");
	tally = sampled(named("mem-loads-slow", FIELDS), load_mostly_hot);
	CHECK(tally.samples >= ENOUGH);
	EQUAL(tally.hot + tally.cold, 0);
}

/* On POWER10 the source is chosen in MMCR3, which not every driver programs. */
CASE(a_named_source_counts_that_source)
{
	begin_under_model("memory=plain");
	check_source("PM_MRK_DATA_FROM_LMEM", load_mostly_hot, "local-memory");
	CHECK(sampled(named("PM_MRK_DATA_FROM_L3", FIELDS), load_cold).count < ROUNDS / 100);
}

static void need_power9_mode(void)
{
	if (!is_power10() || strcmp(getenv("COMPAT"), "power9"))
		skip("this is no POWER10 in POWER9 mode");
}

CASE(a_high_ldlat_loses_slow_loads_if_the_threshold_follows_the_mode)
{
	need_power9_mode();
	begin_under_model("layout=mode");
	check_just_slow(named("mem-loads-slow", FIELDS), DEFAULT_LDLAT);
	EQUAL(sampled(with_ldlat("mem-loads-slow", 263), load_mostly_hot).samples, 0);
}

CASE(a_named_source_counts_another_if_compat_mode_ignores_mmcr3)
{
	need_power9_mode();
	begin_under_model("compat=closed");
	EQUAL(sampled(named("PM_MRK_DATA_FROM_LMEM", FIELDS), load_cold).cold, 0);
}

CASE(ldlat_still_keeps_slow_loads_if_compat_mode_has_no_sier2)
{
	need_power9_mode();
	begin_under_model("compat=closed");
	CHECK(sampled(with_ldlat("mem-loads", 30), load_mostly_hot).cold >= ENOUGH);
	check_just_slow(named("mem-loads-slow", FIELDS), DEFAULT_LDLAT);
}

static void load_from_chip_1(size_t rounds)
{
	pin_to_cpu(2);
	for (size_t offset = 0; offset < rounds * LINE; offset += LINE)
		touch(cold_lines + offset);
	pin_to_cpu(0);
	for (size_t offset = 0, end = rounds * LINE; offset < end; offset += LINE)
		__atomic_load_n(cold_lines + offset, __ATOMIC_RELAXED);
}

static void load_on_chip_1(size_t rounds)
{
	pin_to_cpu(2);
	load_cold(rounds);
	pin_to_cpu(0);
}

/* What goes wrong if an inferred sub-index is wrong: the distance, and nothing else. */
CASE(sub_indexes_decide_the_distance)
{
	bool power10 = is_power10();

	begin_under_model("memory=plain");
	check_source("PM_MRK_LD_MISS_L1", load_from_chip_1, "remote-modified");
	set_model("distance=swapped");
	check_source("PM_MRK_LD_MISS_L1", load_from_chip_1,
		     power10 ? "remote-modified" : "distant-modified");

	/* Leaves neither core a copy of the lines that come next. */
	load_cold(COLD_SIZE / LINE);
	load_on_chip_1(COLD_SIZE / LINE);
	check_source("PM_MRK_DATA_FROM_RMEM", load_on_chip_1, "remote-memory");
	set_model("l4=paired");
	check_source("PM_MRK_DATA_FROM_RMEM", load_on_chip_1,
		     power10 ? "remote-memory" : "distant-memory");
	if (power10) {
		set_model("memory=mixed");
		check_source("PM_MRK_DATA_FROM_R_OC_ANY", load_on_chip_1, "distant-attached");
	}
}

static void load_new_pages(size_t rounds)
{
	size_t size = base_page_size();
	const char *start = map_base_pages(rounds);

	for (size_t page = 0; page < rounds; page++)
		__atomic_load_n(start + page * size, __ATOMIC_RELAXED);
}

static uint64_t table_walk_under(const char *setting)
{
	begin_under_model(setting);
	return usual_data_src("PM_MRK_DTLB_MISS", load_new_pages, TLB_FIELD) >> PERF_MEM_TLB_SHIFT;
}

CASE(translation_bits_decide_the_tlb_level)
{
	EQUAL(table_walk_under("translation=documented"), PERF_MEM_TLB_L2 | PERF_MEM_TLB_MISS);
	EQUAL(table_walk_under("translation=absent"), PERF_MEM_TLB_L1 | PERF_MEM_TLB_MISS);
	EQUAL(table_walk_under("translation=swapped"), PERF_MEM_TLB_L2 | PERF_MEM_TLB_HIT);
}
