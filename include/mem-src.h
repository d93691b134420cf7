/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Sampling registers in, perf's data_src and weight out.  Pure, so that the
 * checker and the unit tests compile the code that the module runs.
 */
#ifndef PMUEXT_MEM_SRC_H
#define PMUEXT_MEM_SRC_H

#include <linux/types.h>
#ifdef __KERNEL__
#include <linux/stddef.h>
#else
#include <stdbool.h>
#include <stddef.h>
#endif

#include "perf-abi.h"

/*
 * Proposed in 2021 for another core's L2 and L3 on the same chip.  Mainline has
 * since given both numbers other meanings, so they are used on request only.
 */
#define PERF_MEM_LVLNUM_OC_L2	0x05
#define PERF_MEM_LVLNUM_OC_L3	0x06

/* Register fields, counting from the least significant bit. */
#define MEM_SRC_FIELD(reg, low, width)	(((reg) >> (low)) & ((1ULL << (width)) - 1))

#define MEM_SRC_SIER_LDST(sier)		MEM_SRC_FIELD(sier, 1, 3)
#define MEM_SRC_SIER_XLATE(sier)	MEM_SRC_FIELD(sier, 4, 3)
#define MEM_SRC_SIER_ERAT_MISS(sier)	MEM_SRC_FIELD(sier, 7, 1)
#define MEM_SRC_SIER_ORIGINS(sier)	MEM_SRC_FIELD(sier, 1, 7)	/* those three at once */
#define MEM_SRC_SIER_TYPE(sier)		MEM_SRC_FIELD(sier, 15, 3)
#define MEM_SRC_SIER_SDAR_VALID(sier)	MEM_SRC_FIELD(sier, 21, 1)
#define MEM_SRC_SIER_SUB(sier)		MEM_SRC_FIELD(sier, 53, 3)
#define MEM_SRC_SIER2_FINISH(sier2)	MEM_SRC_FIELD(sier2, 26, 11)
#define MEM_SRC_SIER2_DISPATCH(sier2)	MEM_SRC_FIELD(sier2, 50, 11)
#define MEM_SRC_MMCRA_SAMPLING(mmcra)	MEM_SRC_FIELD(mmcra, 0, 1)
#define MEM_SRC_MMCRA_ELIGIBLE(mmcra)	MEM_SRC_FIELD(mmcra, 4, 3)
#define MEM_SRC_MMCRA_MANTISSA(mmcra)	MEM_SRC_FIELD(mmcra, 19, 8)
#define MEM_SRC_MMCRA_EXPONENT(mmcra)	MEM_SRC_FIELD(mmcra, 27, 3)

/* In a raw event code.  The registers describe marked events' samples only. */
#define MEM_SRC_EVENT_MARKED(config)	MEM_SRC_FIELD(config, 8, 1)
/* What the threshold counter counts, and between which stages. */
#define MEM_SRC_EVENT_THRESH_SEL(config)	MEM_SRC_FIELD(config, 29, 3)
#define MEM_SRC_EVENT_THRESH_CTL(config)	MEM_SRC_FIELD(config, 32, 8)

enum mem_src_type {
	MEM_SRC_TYPE_RESERVED	= 0,
	MEM_SRC_TYPE_LOAD	= 1,
	MEM_SRC_TYPE_STORE	= 2,
	MEM_SRC_TYPE_LARX_STCX	= 7,	/* reserved before POWER10 */
};

/* The data_src of anything but a marked load or store. */
#define MEM_SRC_NA (PERF_MEM_S(OP, NA) | PERF_MEM_S(LVL, NA) | PERF_MEM_S(SNOOP, NA) |	\
		    PERF_MEM_S(LOCK, NA) | PERF_MEM_S(TLB, NA) |			\
		    PERF_MEM_S(LVLNUM, NA) | PERF_MEM_S(BLK, NA))

enum mem_src_onchip {
	MEM_SRC_ONCHIP_HOPS,
	MEM_SRC_ONCHIP_LVLNUM,
};

enum mem_source {
	MEM_SOURCE_UNKNOWN,
	MEM_SOURCE_L1,
	MEM_SOURCE_L2,
	MEM_SOURCE_L3,
	MEM_SOURCE_MEMORY,
	MEM_SOURCE_LOCAL_MEMORY,
	MEM_SOURCE_REMOTE_MEMORY,
	MEM_SOURCE_DISTANT_MEMORY,
	MEM_SOURCE_LOCAL_ATTACHED,
	MEM_SOURCE_REMOTE_ATTACHED,
	MEM_SOURCE_DISTANT_ATTACHED,
	MEM_SOURCE_ONCHIP_L2_SHARED,
	MEM_SOURCE_ONCHIP_L2_MODIFIED,
	MEM_SOURCE_ONCHIP_L3_SHARED,
	MEM_SOURCE_ONCHIP_L3_MODIFIED,
	MEM_SOURCE_ONCHIP_CACHE,
	MEM_SOURCE_REMOTE_SHARED,
	MEM_SOURCE_REMOTE_MODIFIED,
	MEM_SOURCE_DISTANT_SHARED,
	MEM_SOURCE_DISTANT_MODIFIED,
	MEM_SOURCE_OFFCHIP_CACHE,
	MEM_SOURCE_L1_MISS,
	MEM_SOURCE_COUNT
};

/* The ERAT is the first level of translation cache, and the TLB the second. */
enum mem_translation {
	MEM_TRANSLATION_ERAT_HIT,
	MEM_TRANSLATION_TLB_HIT,
	MEM_TRANSLATION_TABLE_WALK,
	MEM_TRANSLATION_ERAT_MISS,	/* and no more is known */
	MEM_TRANSLATION_COUNT
};

/* What a CPU's sampling registers hold. */
struct mem_src_registers {
	__u8 memory[8];		/* the enum mem_source of each sub-index of LDST 4 */
	__u8 onchip[8];		/* and of LDST 5 */
	__u8 mantissa_bits;
	bool has_larx_stcx;	/* without it, that TYPE is reserved */
	bool has_sier2;
};

/* All that depends on the CPU, worked out once so that a sample only indexes. */
struct mem_src_decoder {
	__u64 where[8][128];	/* by sub-index and ORIGINS */
	__u32 access[8][8];	/* by TYPE and eligibility; 0 if not a memory access */
	__u8 mantissa_mask[8];	/* by TYPE; 0 if reserved */
};

void mem_src_init(struct mem_src_decoder *decoder, const struct mem_src_registers *registers,
		  enum mem_src_onchip onchip);

/* Where SIER says that a load or store found its data. */
enum mem_source mem_src_source(const struct mem_src_registers *registers, __u64 sier);

/* And where it found the translation of its address. */
enum mem_translation mem_src_translation(__u64 sier);

/* The data_src of a source, less mem_op, mem_lock and mem_dtlb. */
__u64 mem_src_encode(enum mem_source source, enum mem_src_onchip onchip);

/* A data_src with nothing but mem_dtlb. */
__u64 mem_src_encode_translation(enum mem_translation translation);

static inline __u64 mem_src_data_src(const struct mem_src_decoder *decoder, __u64 sier,
				     __u64 mmcra)
{
	__u64 access = decoder->access[MEM_SRC_SIER_TYPE(sier)][MEM_SRC_MMCRA_ELIGIBLE(mmcra)];

	if (!access || !MEM_SRC_MMCRA_SAMPLING(mmcra))
		return MEM_SRC_NA;
	return access | decoder->where[MEM_SRC_SIER_SUB(sier)][MEM_SRC_SIER_ORIGINS(sier)];
}

/* PERF_SAMPLE_WEIGHT: the threshold counter, which holds a base 4 float. */
static inline __u64 mem_src_latency(const struct mem_src_decoder *decoder, __u64 sier,
				    __u64 mmcra)
{
	__u64 mask = decoder->mantissa_mask[MEM_SRC_SIER_TYPE(sier)];

	if (!MEM_SRC_MMCRA_SAMPLING(mmcra))
		return 0;
	return (MEM_SRC_MMCRA_MANTISSA(mmcra) & mask) << (2 * MEM_SRC_MMCRA_EXPONENT(mmcra));
}

/* What PERF_SAMPLE_WEIGHT_STRUCT adds to the latency on POWER10: var2_w and var3_w. */
static inline __u64 mem_src_cycles(__u64 sier, __u64 mmcra, __u64 sier2)
{
	if (!MEM_SRC_MMCRA_SAMPLING(mmcra) || MEM_SRC_SIER_TYPE(sier) == MEM_SRC_TYPE_RESERVED)
		return 0;
	return MEM_SRC_SIER2_FINISH(sier2) << 32 | MEM_SRC_SIER2_DISPATCH(sier2) << 48;
}

#endif
