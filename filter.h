/* SPDX-License-Identifier: GPL-2.0 */
/* The samples that an event's terms discard. */
#ifndef PMUEXT_FILTER_H
#define PMUEXT_FILTER_H

#include <linux/kernel.h>

#include "request.h"

/* Unconfirmed: the finish cycles stop here, rather than wrap. */
#define PMUEXT_MAX_FINISH_CYCLES	MEM_SRC_SIER2_FINISH(~0ULL)

/*
 * @weight is in the form of WEIGHT_STRUCT.  Its latency is 0 if it was not measured, and
 * includes waiting for older instructions on a chip that has finish cycles.
 */
static inline bool pmuext_is_too_fast(u32 ldlat, u64 weight)
{
	const u16 finish_cycles = weight >> 32;

	if (finish_cycles && (finish_cycles < PMUEXT_MAX_FINISH_CYCLES || finish_cycles >= ldlat))
		return finish_cycles < ldlat;
	return (u32)weight < ldlat;
}

static inline bool pmuext_filter_discards(const struct pmuext_request *request, u64 data_src,
					  u64 weight)
{
	return (request->ops && !(data_src & request->ops)) ||
	       pmuext_is_too_fast(request->ldlat, weight);
}

/* From the handler of a watched event, in place of writing the sample. */
void pmuext_discard(struct perf_event *event);

#endif
