// SPDX-License-Identifier: GPL-2.0
/* What data_src values are taken to mean. */
#include "analysis/event-names.h"
#include "analysis/meaning.h"
#include "include/cpu.h"
#include "unit.h"

#define M(field, name) PERF_MEM_S(field, name)

static struct meaning explain(u64 value, enum mem_src_onchip onchip)
{
	struct meaning meaning;

	data_src_explain(&meaning, value, onchip);
	return meaning;
}

static const char *fault_of(u64 value)
{
	struct meaning meaning = explain(value, MEM_SRC_ONCHIP_HOPS);

	return meaning.undefined ?: meaning.contradiction;
}

CASE(every_value_of_the_module_is_sound_and_has_one_source)
{
	for (unsigned int n = 0; n < 4 * 8 * 8 * 8 * 8; n++) {
		unsigned int sub = n & 7, ldst = n >> 3 & 7, type = n >> 6 & 7;
		bool power10 = n >> 12 & 1, lvlnum = n >> 13;
		const struct mem_src_registers *cpu =
			pmuext_cpu_by_pvr_version(power10 ? 0x80 : 0x4e)->registers;
		u64 value = expected_data_src(power10, lvlnum, type, ldst, sub, n >> 9 & 7);
		struct meaning meaning = explain(value, lvlnum);

		assert_null(fault_of(value));
		assert_null(meaning.misleads);
		assert_true(meaning.from_module);
		if (value != EXPECTED_NA)
			assert_int_equal(meaning.sources,
					 1U << mem_src_source(cpu, SIER(type, ldst, sub)));
	}
}

CASE(values_have_words)
{
	static const struct {
		u64 value;
		enum mem_src_onchip onchip;
		const char *words;
	} cases[] = {
		{ 0, 0, "N/A" },
		{ 0x5080021, 0, "N/A" },
		{ EXPECTED_NA, 0, "N/A" },
		{ 0x11e29080022, 0, "load: unknown source" },
		{ 0x90429800864, 0, "store: on-chip L2, modified" },
		{ 0x90429800844, 0, "store: on-chip L2, modified" },	/* 0.2 */
		{ 0x90405800844, 0, "store: on-chip L2, modified" },	/* 0.1 */
		{ 0x213629210002, 0, "load: distant cache, shared" },
		{ 0x11e29090062, 0, "load: off-chip cache, state unknown" },
		/* The levels of 0.3 with the mem_dtlb of 0.1, which no release writes. */
		{ 0x90405800862, 0, "load: L2 on another core, modified" },
		{ 0x193605208002, 0, "load: remote cache on another socket" },
		{ 0x1022a100141, 0, "locked access: L1" },
		{ 0x10c29200042, MEM_SRC_ONCHIP_LVLNUM, "load: on-chip L3, shared" },
		{ 0x10c29200042, MEM_SRC_ONCHIP_HOPS, "load: memory-side cache" },
		{ 0x808042, 0, "load: remote cache (1 hop), modified" },
		{ 0x5080184, 0, "store: L1 miss" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		assert_string_equal(explain(cases[i].value, cases[i].onchip).words, cases[i].words);
}

CASE(the_oddities_of_stock_kernels_are_no_faults)
{
	u64 load_hit = M(OP, LOAD) | M(LVL, HIT);
	const u64 values[] = {
		0,
		/* POWER, for LDST 0 */
		0x1e05080023,
		/* Intel */
		load_hit | M(LVL, LOC_RAM) | M(LVLNUM, RAM) | M(SNOOP, NONE) | M(SNOOP, MISS),
		load_hit | M(LVL, REM_RAM1) | M(REMOTE, REMOTE) | M(LVLNUM, L3) | M(SNOOP, HIT),
		load_hit | M(LVL, L1) | M(TLB, HIT) | M(TLB, L1) | M(TLB, L2) | 6ULL << 40,
		M(OP, LOAD) | M(LVL, MISS) | M(LVL, L3) | M(LVLNUM, L3) | M(SNOOP, HITM),
		load_hit | 7ULL << 33 | 15ULL << 46,
		/* AMD */
		load_hit | M(LVL, L3) | M(LVL, REM_CCE1) | M(LVLNUM, NA),
		/* Arm */
		M(OP, STORE) | M(LVL, NA) | M(TLB, WK) | M(TLB, MISS),
	};

	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		assert_null(fault_of(values[i]));
}

CASE(undefined_and_contradictory_values_are_faults)
{
	const u64 load = M(OP, LOAD);
	const struct {
		u64 value;
		const char *why;
	} cases[] = {
		{ 0xc000000001234560, "reserved bits" },
		{ load | 5ULL << 43, "mem_hops" },
		{ load | 16ULL << 46, "mem_region" },
		{ M(LVL, HIT) | M(LVL, L1), "mem_op is not set" },
		{ load | M(OP, STORE), "load and a store" },
		{ load | M(OP, NA) | M(LVL, L1), "mem_op is both" },
		{ load | M(LVL, HIT) | M(LVL, MISS), "a hit and a miss" },
		{ load | M(LVL, NA) | M(LVL, L2), "mem_lvl is both" },
		/* The module's L3 and remote memory, with an N/A bit that it does not set there. */
		{ 0x10629100842 | M(LVL, NA), "mem_lvl is both" },
		{ 0x193a29102042 | M(LVL, NA), "mem_lvl is both" },
		/* Its on-chip L2, which has that bit, with one more. */
		{ 0x90429800862 | M(LVL, L1), "mem_lvl is both" },
		{ 0x90429800862 | M(REMOTE, REMOTE), "mem_lvl is both" },
		{ 0x90429800862 | M(LVL, MISS), "a hit and a miss" },
		{ 0x90429800862 | M(OP, STORE), "load and a store" },
		{ 0x90429800862 | M(OP, NA), "mem_op is both" },
		{ 0x90429800862 | M(SNOOP, HIT), "clean and modified" },
		{ load | M(SNOOP, NA) | M(SNOOP, HITM), "mem_snoop is both" },
		{ load | M(SNOOP, NONE) | M(SNOOP, HITM), "hit and did not" },
		{ load | M(SNOOP, HIT) | M(SNOOP, HITM), "clean and modified" },
		{ load | M(LOCK, NA) | M(LOCK, LOCKED), "mem_lock" },
		{ load | M(TLB, HIT) | M(TLB, MISS), "TLB" },
		{ load | M(TLB, NA) | M(TLB, L1), "mem_dtlb" },
		{ load | 3ULL << 40, "mem_blk" },
		{ load | M(LVL, HIT) | M(LVL, L1) | M(LVLNUM, RAM), "different levels" },
		{ load | M(LVL, HIT) | M(LVL, LOC_RAM) | M(LVLNUM, L2), "different levels" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		assert_contains(fault_of(cases[i].value), cases[i].why);
}

CASE(misleading_values_come_with_the_modules_own)
{
	struct meaning old = explain(0x808042, 0), new = explain(0x82400800442, 0);

	assert_contains(data_src_advice(&old).text, "0x90429800862 (on-chip L2, modified) or");
	assert_contains(data_src_advice(&new).text, "writes 0x90429800862 (on-chip L2, modified)");
	assert_null(explain(0x200200142, 0).misleads);
}

CASE(event_names_promise_sources)
{
	static const struct {
		const char *name;
		u32 sources;
	} cases[] = {
		{ "L2", SOURCE(L2) },
		{ "L2_DISP_CONFLICT_OTHER", SOURCE(L2) },
		{ "L21_MOD", SOURCE(ONCHIP_L2_MODIFIED) },
		{ "L31_ECO_SHR", SOURCE(ONCHIP_L3_SHARED) },
		{ "REGENT_L2L3_MOD_ALL", SOURCE(ONCHIP_L2_MODIFIED) | SOURCE(ONCHIP_L3_MODIFIED) },
		{ "RL2L3_SHR", SOURCE(REMOTE_SHARED) },
		{ "DL3", SOURCE(DISTANT_SHARED) | SOURCE(DISTANT_MODIFIED) },
		{ "LL4", SOURCE(LOCAL_MEMORY) },
		{ "D_OC_CACHE", SOURCE(DISTANT_ATTACHED) },
		{ "L22", 0 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		assert_int_equal(sources_named_by(phrase(DATA_FROM "%s", cases[i].name).text),
				 cases[i].sources);
	assert_true(sources_named_by(DATA_FROM "L2MISS") & SOURCE(L3));
	assert_false(sources_named_by(DATA_FROM "L3MISS") & SOURCE(L3));
	assert_true(counts_cycles(DATA_FROM "L2_CYC"));
	assert_false(counts_cycles(DATA_FROM "L2"));
}
