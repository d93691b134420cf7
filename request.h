/* SPDX-License-Identifier: GPL-2.0 */
/* What an event needs from the module. */
#ifndef PMUEXT_REQUEST_H
#define PMUEXT_REQUEST_H

#include <linux/bitops.h>
#include <linux/perf_event.h>

#include "include/cpu.h"
#include "include/filter-terms.h"

/* In MMCRA: what the threshold counter counts, and between which stages. */
#define PMUEXT_MMCRA_THRESHOLD	GENMASK_ULL(18, 8)

/* Who programs MMCRA's threshold fields for an event. */
enum pmuext_threshold_need {
	PMUEXT_THRESHOLD_UNSET,
	PMUEXT_THRESHOLD_DRIVERS,	/* the code has one, which the driver programs */
	PMUEXT_THRESHOLD_WISHED,	/* the module, if no other event has them */
	PMUEXT_THRESHOLD_DEMANDED,	/* the module; the event cannot run without */
};

/* In the event's pmu_private, which the driver does not use.  Fixed once the event is open. */
struct pmuext_request {
	/* The chip that the event was opened on.  The rest is meant for it. */
	unsigned long pvr;
	const struct pmuext_cpu *cpu;
	const struct mem_src_decoder *decoder;

	/* Set in attr.config at open, after the driver has accepted the code without them. */
	u64 added_bits;

	/* For each sample. */
	perf_overflow_handler_t write;
	u64 threshold;		/* what MMCRA must hold for the weight to be this event's */
	u64 drivers_cycles;	/* the part of WEIGHT_STRUCT that the driver has read, as a mask */
	u32 ldlat;
	u32 ops;		/* the mem_op bits to keep, or 0 for all */
	bool disguised;		/* data_src goes in the TRANSACTION word */

	/* For the time that the event is on a counter. */
	enum pmuext_threshold_need need;
	u64 thresh_cmp;		/* in its place in MMCRA */
	u16 mmcr3;
	u8 l1_qualifier_mask;	/* BIT(cache_sel), or 0 where the driver compares that field */
	bool programs;		/* the driver alone would make it count something else */
	bool watched;		/* counter-hook.c follows it */
};

static inline struct pmuext_request *pmuext_request_of(const struct perf_event *event)
{
	return event->pmu_private;
}

static inline bool pmuext_has_filter(const struct pmuext_request *request)
{
	return request->ldlat || request->ops;
}

/* The CPU has one threshold counter and one L1 qualifier, for all of its events. */
static inline bool pmuext_requests_conflict(const struct pmuext_request *one,
					    const struct pmuext_request *other)
{
	if (one->l1_qualifier_mask && other->l1_qualifier_mask &&
	    one->l1_qualifier_mask != other->l1_qualifier_mask)
		return true;
	return one->need == PMUEXT_THRESHOLD_DEMANDED && other->need == PMUEXT_THRESHOLD_DEMANDED &&
	       (one->threshold != other->threshold || one->thresh_cmp != other->thresh_cmp);
}

#endif
