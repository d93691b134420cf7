/* SPDX-License-Identifier: GPL-2.0 */
/* The raw data of the Event Trace samples that perf makes from an Intel PT trace. */
#ifndef PERFDATA_INTEL_EVT_H
#define PERFDATA_INTEL_EVT_H

#include "perfdata/sample.h"
#include "util/text.h"

#define PERF_TYPE_SYNTH		0x80000000U
#define PERF_SYNTH_INTEL_EVT	7

struct intel_evt {
	u8 type, vector;
	bool ip;
	u16 evd_cnt;
	struct cursor evds;
};

struct intel_evd {
	u8 type;
	u64 payload;
};

static inline bool is_intel_evt(const struct sample *sample)
{
	return sample->event->type == PERF_TYPE_SYNTH &&
	       sample->event->config == PERF_SYNTH_INTEL_EVT && sample_has(sample, PERF_SAMPLE_RAW);
}

/* False if evd_cnt and the length disagree.  @evt then has the entries that are there. */
bool intel_evt_parse(struct intel_evt *evt, struct cursor raw);
bool intel_evt_next(struct intel_evt *evt, struct intel_evd *evd);

struct phrase intel_evt_name(const struct intel_evt *evt);
struct phrase intel_evd_name(const struct intel_evd *evd);

#endif
