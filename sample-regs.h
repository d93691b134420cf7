/* SPDX-License-Identifier: GPL-2.0 */
/* The registers in a sample, for events that must not see the kernel. */
#ifndef PMUEXT_SAMPLE_REGS_H
#define PMUEXT_SAMPLE_REGS_H

#include <linux/perf_event.h>

static inline bool pmuext_regs_can_leak(const struct perf_event *event)
{
	return event->attr.exclude_kernel &&
	       (event->attr.sample_type & (PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_REGS_USER));
}

/* Writes the sample while the registers hold none of the kernel's addresses. */
void pmuext_write_without_kernel_regs(struct perf_event *event, struct perf_sample_data *data,
				      struct pt_regs *regs);

#endif
