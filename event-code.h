/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_EVENT_CODE_H
#define PMUEXT_EVENT_CODE_H

#include <linux/bitops.h>
#include <linux/types.h>

/* In a raw code: thresh_sel, thresh_stop and thresh_start. */
#define PMUEXT_CODE_THRESHOLD	GENMASK_ULL(39, 29)

struct perf_event_attr;
struct pmuext_cpu;
struct pmuext_request;

/* Whether the driver and the module between them can make @cpu count this. */
bool pmuext_can_program(u64 code, const struct pmuext_cpu *cpu);

/*
 * Leaves in a raw event's @attr what the driver can program on @cpu, and puts the rest in
 * @request.  Gives -EINVAL for a code that is reserved or cannot be programmed in this mode,
 * and for a filter that cannot be applied.
 */
int pmuext_split_code(struct perf_event_attr *attr, const struct pmuext_cpu *cpu,
		      struct pmuext_request *request);

/* PMUEXT_CODE_THRESHOLD of a raw code, as the driver puts it in MMCRA. */
u64 pmuext_get_mmcra_threshold(u64 code);

/* For a marked event whose code sets no threshold. */
void pmuext_wish_for_latency(struct pmuext_request *request);

#endif
