/* SPDX-License-Identifier: GPL-2.0 */
/* The event terms that discard samples.  They live in config2, which the driver ignores. */
#ifndef PMUEXT_FILTER_TERMS_H
#define PMUEXT_FILTER_TERMS_H

#include "perf-abi.h"

#define PMUEXT_FILTER_LDLAT	0xffffffffULL
#define PMUEXT_FILTER_OP_SHIFT	31	/* puts these two in bits 32 and 33 */
#define PMUEXT_FILTER_LOADS	(PERF_MEM_S(OP, LOAD) << PMUEXT_FILTER_OP_SHIFT)
#define PMUEXT_FILTER_STORES	(PERF_MEM_S(OP, STORE) << PMUEXT_FILTER_OP_SHIFT)
#define PMUEXT_FILTER_TERMS	(PMUEXT_FILTER_LDLAT | PMUEXT_FILTER_LOADS | PMUEXT_FILTER_STORES)

static inline __u32 pmuext_filter_ldlat(__u64 config2)
{
	return config2 & PMUEXT_FILTER_LDLAT;
}

/* The bits of mem_op to keep, or 0 for all. */
static inline __u32 pmuext_filter_ops(__u64 config2)
{
	return (config2 & (PMUEXT_FILTER_LOADS | PMUEXT_FILTER_STORES)) >> PMUEXT_FILTER_OP_SHIFT;
}

#endif
