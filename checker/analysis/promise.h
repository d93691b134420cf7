/* SPDX-License-Identifier: GPL-2.0 */
/* What a POWER event's name, code and terms say of its samples, and whether they keep to it. */
#ifndef ANALYSIS_PROMISE_H
#define ANALYSIS_PROMISE_H

#include "analysis/findings.h"

/* Zeroed, it has seen no sample. */
struct promise {
	bool is_known;
	u64 op;		/* PERF_MEM_OP_LOAD or _STORE; 0 for either */
	u32 sources;	/* 0 for any */

	/* The samples that tell a source, and those of them that tell another. */
	u64 sourced, strays;
	u64 first_stray;
	struct position first_stray_position;
};

/* @promise is that of the sample's event. */
void promise_hold(struct promise *promise, struct findings *findings, const struct sample *sample);

/* After the last sample, since a few strays are tolerated. */
void promise_settle(const struct promise *promise, struct findings *findings,
		    const struct event_desc *event);

#endif
