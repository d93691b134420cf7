// SPDX-License-Identifier: GPL-2.0
/*
 * The data sources, and how each is told to perf.
 *
 * perf c2c goes by mem_lvl and perf mem by mem_lvl_num and mem_hops, so each
 * source is spelled both ways.  docs/data-sources.md gives the reasons.
 */
#include "include/mem-src.h"

#define ELIGIBLE_LOADS	5
#define ELIGIBLE_STORES	7

#define LVL(name)	PERF_MEM_S(LVL, name)
#define HIT(name)	(LVL(HIT) | LVL(name))
#define NUM(name)	PERF_MEM_S(LVLNUM, name)
#define SNOOP(name)	PERF_MEM_S(SNOOP, name)
#define TLB(name)	PERF_MEM_S(TLB, name)

#define ON_CHIP		PERF_MEM_S(HOPS, 0)
#define REMOTE		PERF_MEM_S(HOPS, 2)
#define DISTANT		PERF_MEM_S(HOPS, 3)

#define FAR_MEMORY	(PERF_MEM_S(REMOTE, REMOTE) | SNOOP(NONE))

/*
 * perf mem prints "Remote" only if mem_remote is set, and perf c2c 5.10 counts mem_remote
 * with LVL_HIT as remote DRAM.  A cache on another chip therefore has no LVL_HIT.
 */
#define FAR_CACHE(name)	(LVL(name) | NUM(ANY_CACHE) | PERF_MEM_S(REMOTE, REMOTE))

/*
 * perf mem groups samples by mem_lvl alone, and labels a row from one of its samples.
 * LVL_NA is the only bit of mem_lvl that perf c2c does not count, so it separates two
 * sources that have the same level and snoop state but different labels.
 */
#define SEPARATE_ROW	LVL(NA)

#define ATTACHED	(NUM(PMEM) | SEPARATE_ROW)
#define ON_CHIP_L2	(NUM(L2) | ON_CHIP | SEPARATE_ROW)

static const __u64 encodings[MEM_SOURCE_COUNT] = {
	[MEM_SOURCE_UNKNOWN]		= LVL(NA) | NUM(NA) | SNOOP(NA),
	[MEM_SOURCE_L1]			= HIT(L1) | NUM(L1) | SNOOP(NONE),
	[MEM_SOURCE_L2]			= HIT(L2) | NUM(L2) | SNOOP(NONE),
	[MEM_SOURCE_L3]			= HIT(L3) | NUM(L3) | SNOOP(NONE),
	[MEM_SOURCE_MEMORY]		= LVL(HIT) | NUM(RAM) | SNOOP(NONE),
	[MEM_SOURCE_LOCAL_MEMORY]	= HIT(LOC_RAM) | NUM(RAM) | SNOOP(NONE),
	[MEM_SOURCE_REMOTE_MEMORY]	= HIT(REM_RAM1) | NUM(RAM) | REMOTE | FAR_MEMORY,
	[MEM_SOURCE_DISTANT_MEMORY]	= HIT(REM_RAM2) | NUM(RAM) | DISTANT | FAR_MEMORY,
	[MEM_SOURCE_LOCAL_ATTACHED]	= HIT(LOC_RAM) | ATTACHED | SNOOP(NONE),
	[MEM_SOURCE_REMOTE_ATTACHED]	= HIT(REM_RAM1) | ATTACHED | REMOTE | FAR_MEMORY,
	[MEM_SOURCE_DISTANT_ATTACHED]	= HIT(REM_RAM2) | ATTACHED | DISTANT | FAR_MEMORY,
	/* mem_lvl says L3 for all of these: only there does every c2c look for local HITM. */
	[MEM_SOURCE_ONCHIP_L2_SHARED]	= HIT(L3) | ON_CHIP_L2 | SNOOP(HIT),
	[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= HIT(L3) | ON_CHIP_L2 | SNOOP(HITM),
	[MEM_SOURCE_ONCHIP_L3_SHARED]	= HIT(L3) | NUM(L3) | ON_CHIP | SNOOP(HIT),
	[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= HIT(L3) | NUM(L3) | ON_CHIP | SNOOP(HITM),
	[MEM_SOURCE_ONCHIP_CACHE]	= HIT(L3) | NUM(ANY_CACHE) | ON_CHIP | SNOOP(NA) |
					  SEPARATE_ROW,
	[MEM_SOURCE_REMOTE_SHARED]	= FAR_CACHE(REM_CCE1) | REMOTE | SNOOP(HIT),
	[MEM_SOURCE_REMOTE_MODIFIED]	= FAR_CACHE(REM_CCE1) | REMOTE | SNOOP(HITM),
	[MEM_SOURCE_DISTANT_SHARED]	= FAR_CACHE(REM_CCE2) | DISTANT | SNOOP(HIT),
	[MEM_SOURCE_DISTANT_MODIFIED]	= FAR_CACHE(REM_CCE2) | DISTANT | SNOOP(HITM),
	[MEM_SOURCE_OFFCHIP_CACHE]	= HIT(REM_CCE2) | NUM(NA) | SNOOP(NA) | SEPARATE_ROW,
	/* With a mem_lvl_num, perf would count it among the accesses that L1 served. */
	[MEM_SOURCE_L1_MISS]		= LVL(MISS) | LVL(L1) | SNOOP(NA),
};

/* What onchip=lvlnum says instead. */
static const __u64 lvlnum_encodings[MEM_SOURCE_COUNT] = {
	[MEM_SOURCE_ONCHIP_L2_SHARED]	= LVL(HIT) | NUM(OC_L2) | SNOOP(HIT),
	[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= LVL(HIT) | NUM(OC_L2) | SNOOP(HITM),
	[MEM_SOURCE_ONCHIP_L3_SHARED]	= LVL(HIT) | NUM(OC_L3) | SNOOP(HIT),
	[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= LVL(HIT) | NUM(OC_L3) | SNOOP(HITM),
};

static const __u64 translation_encodings[MEM_TRANSLATION_COUNT] = {
	[MEM_TRANSLATION_ERAT_HIT]	= TLB(L1) | TLB(HIT),
	[MEM_TRANSLATION_TLB_HIT]	= TLB(L2) | TLB(HIT),
	[MEM_TRANSLATION_TABLE_WALK]	= TLB(L2) | TLB(MISS),
	[MEM_TRANSLATION_ERAT_MISS]	= TLB(L1) | TLB(MISS),
};

static const __u8 offchip[8] = {
	MEM_SOURCE_REMOTE_SHARED,	MEM_SOURCE_REMOTE_MODIFIED,
	MEM_SOURCE_DISTANT_SHARED,	MEM_SOURCE_DISTANT_MODIFIED,
	MEM_SOURCE_OFFCHIP_CACHE,	MEM_SOURCE_OFFCHIP_CACHE,
	MEM_SOURCE_OFFCHIP_CACHE,	MEM_SOURCE_OFFCHIP_CACHE,
};

enum mem_source mem_src_source(const struct mem_src_registers *registers, __u64 sier)
{
	unsigned int sub = MEM_SRC_SIER_SUB(sier);

	switch (MEM_SRC_SIER_LDST(sier)) {
	case 1:
		return MEM_SOURCE_L1;
	case 2:
		return MEM_SOURCE_L2;
	case 3:
		return MEM_SOURCE_L3;
	case 4:
		return registers->memory[sub];
	case 5:
		return registers->onchip[sub];
	case 6:
		return offchip[sub];
	case 7:
		return MEM_SOURCE_L1_MISS;
	default:
		return MEM_SOURCE_UNKNOWN;
	}
}

/* What XLATE's values mean is unconfirmed. */
enum mem_translation mem_src_translation(__u64 sier)
{
	if (!MEM_SRC_SIER_ERAT_MISS(sier))
		return MEM_TRANSLATION_ERAT_HIT;

	switch (MEM_SRC_SIER_XLATE(sier)) {
	case 1:
		return MEM_TRANSLATION_TLB_HIT;
	case 2 ... 6:	/* the entry came from L2, L3, memory, an on-chip or an off-chip cache */
		return MEM_TRANSLATION_TABLE_WALK;
	default:
		return MEM_TRANSLATION_ERAT_MISS;
	}
}

__u64 mem_src_encode(enum mem_source source, enum mem_src_onchip onchip)
{
	__u64 where = encodings[source];

	if (onchip == MEM_SRC_ONCHIP_LVLNUM && lvlnum_encodings[source])
		where = lvlnum_encodings[source];
	return where | PERF_MEM_S(BLK, NA);
}

__u64 mem_src_encode_translation(enum mem_translation translation)
{
	return translation_encodings[translation];
}

static __u64 encode_where(const struct mem_src_registers *registers, __u64 sub, __u64 origins,
			  enum mem_src_onchip onchip)
{
	__u64 sier = sub << 53 | origins << 1;

	return mem_src_encode(mem_src_source(registers, sier), onchip) |
	       mem_src_encode_translation(mem_src_translation(sier));
}

static bool is_reserved(const struct mem_src_registers *registers, unsigned int type)
{
	return type == MEM_SRC_TYPE_RESERVED ||
	       (type == MEM_SRC_TYPE_LARX_STCX && !registers->has_larx_stcx);
}

static __u32 encode_access(unsigned int type, unsigned int eligible)
{
	switch (type) {
	case MEM_SRC_TYPE_LOAD:
		return PERF_MEM_S(OP, LOAD) | PERF_MEM_S(LOCK, NA);
	case MEM_SRC_TYPE_STORE:
		return PERF_MEM_S(OP, STORE) | PERF_MEM_S(LOCK, NA);
	case MEM_SRC_TYPE_LARX_STCX:
		/* One TYPE for both: only what the event may sample tells them apart. */
		if (eligible == ELIGIBLE_LOADS)
			return PERF_MEM_S(OP, LOAD) | PERF_MEM_S(LOCK, LOCKED);
		if (eligible == ELIGIBLE_STORES)
			return PERF_MEM_S(OP, STORE) | PERF_MEM_S(LOCK, LOCKED);
		return PERF_MEM_S(OP, NA) | PERF_MEM_S(LOCK, LOCKED);
	default:
		return 0;
	}
}

void mem_src_init(struct mem_src_decoder *decoder, const struct mem_src_registers *registers,
		  enum mem_src_onchip onchip)
{
	unsigned int sub, origins, type, eligible;

	for (sub = 0; sub < 8; sub++)
		for (origins = 0; origins < 128; origins++)
			decoder->where[sub][origins] =
				encode_where(registers, sub, origins, onchip);

	for (type = 0; type < 8; type++) {
		bool reserved = is_reserved(registers, type);

		decoder->mantissa_mask[type] = reserved ? 0 : (1 << registers->mantissa_bits) - 1;
		for (eligible = 0; eligible < 8; eligible++)
			decoder->access[type][eligible] =
				reserved ? 0 : encode_access(type, eligible);
	}
}
