// SPDX-License-Identifier: GPL-2.0
#include "analysis/data-src.h"

#define LVL(name)	PERF_MEM_LVL_##name
#define NUM(name)	BIT_ULL(PERF_MEM_LVLNUM_##name)

#define LVL_OUTCOME	(LVL(NA) | LVL(HIT) | LVL(MISS))

/* A field is a set of flags, with a word for each bit, or a number, with a word for each value. */
static const struct field {
	const char *name;
	u8 shift, width;
	bool is_number;
	const char *words[16];
} fields[FIELD_COUNT] = {
	[FIELD_OP] = { "mem_op", 0, 5, false, { "N/A", "load", "store", "prefetch", "fetch" } },
	[FIELD_LVL] = { "mem_lvl", 5, 14, false, {
		"N/A", "hit", "miss", "L1", "fill buffer", "L2", "L3", "local memory",
		"remote memory (1 hop)", "remote memory (2 hops)", "remote cache (1 hop)",
		"remote cache (2 hops)", "I/O", "uncached memory" } },
	[FIELD_SNOOP] = { "mem_snoop", 19, 5, false, { "N/A", "none", "hit", "miss", "modified" } },
	[FIELD_LOCK] = { "mem_lock", 24, 2, false, { "N/A", "locked" } },
	[FIELD_DTLB] = { "mem_dtlb", 26, 7, false, {
		"N/A", "hit", "miss", "L1", "L2", "hardware walker", "fault handler" } },
	[FIELD_LVL_NUM] = { "mem_lvl_num", 33, 4, true, {
		NULL, "L1", "L2", "L3", "L4", "L2 miss-handling buffer", "memory-side cache", "L0",
		"uncached memory", "CXL", "I/O", "cache", "fill buffer", "memory",
		"persistent or attached memory", "N/A" } },
	[FIELD_REMOTE] = { "mem_remote", 37, 1, false, { "remote" } },
	[FIELD_SNOOPX] = { "mem_snoopx", 38, 2, false, { "forwarded", "from a peer" } },
	[FIELD_BLK] = { "mem_blk", 40, 3, false, { "N/A", "by data", "by address" } },
	[FIELD_HOPS] = { "mem_hops", 43, 3, true, {
		NULL, "another core", "another node", "another socket", "another board" } },
	[FIELD_REGION] = { "mem_region", 46, 5, true, {
		NULL, "reserved", "local shared cache", "local private cache", "other I/O agent",
		"other shared cache", "other private cache", "MMIO", "memory 0", "memory 1",
		"memory 2", "memory 3", "memory 4", "memory 5", "memory 6", "memory 7" } },
	[FIELD_RESERVED] = { "mem_rsvd", 51, 13, true },
};

static const char *const source_names[MEM_SOURCE_COUNT] = {
	[MEM_SOURCE_UNKNOWN]		= "unknown source",
	[MEM_SOURCE_L1]			= "L1",
	[MEM_SOURCE_L2]			= "L2",
	[MEM_SOURCE_L3]			= "L3",
	[MEM_SOURCE_MEMORY]		= "memory, place unknown",
	[MEM_SOURCE_LOCAL_MEMORY]	= "local memory",
	[MEM_SOURCE_REMOTE_MEMORY]	= "remote memory",
	[MEM_SOURCE_DISTANT_MEMORY]	= "distant memory",
	[MEM_SOURCE_LOCAL_ATTACHED]	= "local attached memory",
	[MEM_SOURCE_REMOTE_ATTACHED]	= "remote attached memory",
	[MEM_SOURCE_DISTANT_ATTACHED]	= "distant attached memory",
	[MEM_SOURCE_ONCHIP_L2_SHARED]	= "on-chip L2, shared",
	[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= "on-chip L2, modified",
	[MEM_SOURCE_ONCHIP_L3_SHARED]	= "on-chip L3, shared",
	[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= "on-chip L3, modified",
	[MEM_SOURCE_ONCHIP_CACHE]	= "on-chip cache, level unknown",
	[MEM_SOURCE_REMOTE_SHARED]	= "remote cache, shared",
	[MEM_SOURCE_REMOTE_MODIFIED]	= "remote cache, modified",
	[MEM_SOURCE_DISTANT_SHARED]	= "distant cache, shared",
	[MEM_SOURCE_DISTANT_MODIFIED]	= "distant cache, modified",
	[MEM_SOURCE_OFFCHIP_CACHE]	= "off-chip cache, state unknown",
	[MEM_SOURCE_L1_MISS]		= "L1 miss",
};

static const char *const translation_names[MEM_TRANSLATION_COUNT] = {
	[MEM_TRANSLATION_ERAT_HIT]	= "ERAT hit",
	[MEM_TRANSLATION_TLB_HIT]	= "TLB hit",
	[MEM_TRANSLATION_TABLE_WALK]	= "table walk",
	[MEM_TRANSLATION_ERAT_MISS]	= "ERAT miss",
};

u64 data_src_field(u64 value, enum data_src_field field)
{
	return MEM_SRC_FIELD(value, fields[field].shift, fields[field].width);
}

u64 data_src_mask(enum data_src_field field)
{
	return data_src_field(~0ULL, field) << fields[field].shift;
}

u64 data_src_get_source_bits(u64 value)
{
	return value & ~(data_src_mask(FIELD_OP) | data_src_mask(FIELD_LOCK) |
			 data_src_mask(FIELD_DTLB));
}

const char *data_src_field_name(enum data_src_field field)
{
	return fields[field].name;
}

static const char *word_for_number(u64 number, enum data_src_field field,
				   enum mem_src_onchip onchip)
{
	if (field == FIELD_LVL_NUM && onchip == MEM_SRC_ONCHIP_LVLNUM) {
		if (number == PERF_MEM_LVLNUM_OC_L2)
			return "on-chip L2";
		if (number == PERF_MEM_LVLNUM_OC_L3)
			return "on-chip L3";
	}
	return number < ARRAY_SIZE(fields->words) ? fields[field].words[number] : NULL;
}

struct phrase flags_in_words(u64 flags, enum data_src_field field, const char *separator)
{
	struct phrase list = {};

	for (; flags; flags &= flags - 1)
		phrase_add(&list, separator, fields[field].words[__builtin_ctzll(flags)]);
	return list;
}

struct phrase data_src_field_in_words(u64 value, enum data_src_field field,
				      enum mem_src_onchip onchip)
{
	u64 bits = data_src_field(value, field);

	if (!bits)
		return phrase("not set");
	if (fields[field].is_number)
		return phrase("%s", word_for_number(bits, field, onchip) ?: "undefined");
	return flags_in_words(bits, field, ", ");
}

const char *source_name(enum mem_source source)
{
	return source_names[source];
}

const char *translation_name(enum mem_translation translation)
{
	return translation_names[translation];
}

struct phrase data_src_tlb_in_words(u64 value)
{
	u64 outcome = PERF_MEM_TLB_HIT | PERF_MEM_TLB_MISS;
	u64 tlb = data_src_field(value, FIELD_DTLB) & ~PERF_MEM_TLB_NA;
	struct phrase words = flags_in_words(tlb & ~outcome, FIELD_DTLB, " or ");

	if (tlb & outcome)
		phrase_add(&words, " ", flags_in_words(tlb & outcome, FIELD_DTLB, " and ").text);
	return words;
}

struct phrase sources_in_words(u32 sources)
{
	struct phrase list = {};

	for (; sources; sources &= sources - 1)
		phrase_add(&list, " or ", source_names[__builtin_ctz(sources)]);
	return list;
}

const char *data_src_undefined(u64 value)
{
	if (data_src_field(value, FIELD_RESERVED))
		return "reserved bits are set";
	if (data_src_field(value, FIELD_HOPS) > PERF_MEM_HOPS_3)
		return "mem_hops has no such value";
	if (data_src_field(value, FIELD_REGION) >= ARRAY_SIZE(fields->words))
		return "mem_region has no such value";
	/* All zero is how several kernels say that there is no source. */
	return value && !data_src_field(value, FIELD_OP) ? "mem_op is not set" : NULL;
}

/* The values of mem_lvl_num that cannot go with a hit in just this level. */
static u64 levels_excluded_by(u64 lvl)
{
	u64 memory = NUM(RAM) | NUM(PMEM);

	switch (lvl) {
	case LVL(HIT) | LVL(L1):
		return NUM(L2) | NUM(L3) | NUM(L4) | memory;
	case LVL(HIT) | LVL(L2):
		return NUM(L1) | NUM(L3) | NUM(L4) | memory;
	case LVL(HIT) | LVL(L3):
		return NUM(L1) | memory;
	case LVL(HIT) | LVL(LOC_RAM):
		return NUM(L1) | NUM(L2) | NUM(L3);
	default:
		return 0;
	}
}

/*
 * Only what no kernel means to write.  Intel has snoop "none or miss" and AMD several
 * levels at once, and mainline on POWER adds the op to a value that is all N/A.
 */
const char *data_src_contradiction(u64 value)
{
	static const struct {
		enum data_src_field field;
		u16 one, other;
		const char *why;
	} clashes[] = {
		{ FIELD_OP, PERF_MEM_OP_LOAD, PERF_MEM_OP_STORE, "both a load and a store" },
		{ FIELD_LVL, LVL(HIT), LVL(MISS), "both a hit and a miss" },
		{ FIELD_LVL, LVL(NA), 0xfffe, "mem_lvl is both N/A and given" },
		{ FIELD_SNOOP, PERF_MEM_SNOOP_NA, 0xfffe, "mem_snoop is both N/A and given" },
		{ FIELD_SNOOP, PERF_MEM_SNOOP_HIT | PERF_MEM_SNOOP_HITM,
		  PERF_MEM_SNOOP_NONE | PERF_MEM_SNOOP_MISS, "the snoop both hit and did not" },
		{ FIELD_SNOOP, PERF_MEM_SNOOP_HIT, PERF_MEM_SNOOP_HITM, "both clean and modified" },
		{ FIELD_LOCK, PERF_MEM_LOCK_NA, 0xfffe, "mem_lock is both N/A and given" },
		{ FIELD_DTLB, PERF_MEM_TLB_HIT, PERF_MEM_TLB_MISS, "both a TLB hit and a miss" },
		{ FIELD_DTLB, PERF_MEM_TLB_NA, 0xfffe, "mem_dtlb is both N/A and given" },
		{ FIELD_BLK, PERF_MEM_BLK_NA, 0xfffe, "mem_blk is both N/A and given" },
	};
	u64 op = data_src_field(value, FIELD_OP), lvl = data_src_field(value, FIELD_LVL);

	for (size_t i = 0; i < ARRAY_SIZE(clashes); i++) {
		u64 bits = data_src_field(value, clashes[i].field);

		if (bits & clashes[i].one && bits & clashes[i].other)
			return clashes[i].why;
	}
	if (op & PERF_MEM_OP_NA && op != PERF_MEM_OP_NA && lvl != LVL(NA))
		return "mem_op is both N/A and given";
	if (levels_excluded_by(lvl) & BIT_ULL(data_src_field(value, FIELD_LVL_NUM)))
		return "mem_lvl and mem_lvl_num name different levels";
	return NULL;
}

struct phrase data_src_level_in_words(u64 value, enum mem_src_onchip onchip)
{
	u64 lvl = data_src_field(value, FIELD_LVL), number = data_src_field(value, FIELD_LVL_NUM);
	struct phrase level = flags_in_words(lvl & ~LVL_OUTCOME, FIELD_LVL, " or ");

	if (number && number != PERF_MEM_LVLNUM_NA)
		level = phrase("%s%s", data_src_field(value, FIELD_REMOTE) ? "remote " : "",
			       word_for_number(number, FIELD_LVL_NUM, onchip));
	if (!*level.text)
		level = phrase("%s", source_names[MEM_SOURCE_UNKNOWN]);
	if (lvl & LVL(MISS))
		phrase_add(&level, " ", "miss");
	if (data_src_field(value, FIELD_HOPS))
		phrase_add(&level, " on ", data_src_field_in_words(value, FIELD_HOPS, onchip).text);
	if (data_src_field(value, FIELD_SNOOP) & PERF_MEM_SNOOP_HITM)
		phrase_add(&level, ", ", "modified");
	return level;
}
