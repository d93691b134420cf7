/* SPDX-License-Identifier: GPL-2.0 */
/* How far samples may stray from what their event promises, for check and verify alike. */
#ifndef ANALYSIS_TOLERANCE_H
#define ANALYSIS_TOLERANCE_H

#include "analysis/data-src.h"

/* Fewer samples than this show nothing about a share. */
#define ENOUGH_SAMPLES	20

/* In percent, of the samples of an event that is defined by their source. */
#define NEARLY_ALL	90

static inline bool is_share(u64 part, u64 whole, unsigned int percent)
{
	return whole && 100 * part >= percent * whole;
}

/* A store among loads, or the reverse, is never tolerated.  @op is PERF_MEM_OP_LOAD or _STORE. */
static inline bool is_other_access(u64 data_src, u64 op)
{
	return data_src_field(data_src, FIELD_OP) & (PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE) & ~op;
}

#endif
