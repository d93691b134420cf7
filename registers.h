/* SPDX-License-Identifier: GPL-2.0 */
/* The module's own use of the PMU's registers.  All of it runs with interrupts off. */
#ifndef PMUEXT_REGISTERS_H
#define PMUEXT_REGISTERS_H

#include <linux/ptrace.h>
#include <linux/types.h>

#include "cpu-state.h"

/* Where the driver keeps the sampling registers during its interrupt. */
static inline u64 pmuext_saved_sier(const struct pt_regs *regs)
{
	return regs->dar;
}

static inline u64 pmuext_saved_mmcra(const struct pt_regs *regs)
{
	return regs->dsisr;
}

/* After the driver has started the counters: adds what it left out for these events. */
void pmuext_registers_program(struct perf_event * const events[PMUEXT_NR_COUNTERS]);

/* As an event leaves its counter. */
void pmuext_registers_release(const struct perf_event *event);

/* Before the driver stops the counters: keeps what the two below will be asked for. */
void pmuext_registers_preserve(struct pmuext_cpu_state *state);

/* As they were when the interrupt came, or 0. */
u64 pmuext_sampled_sdar(const struct pt_regs *regs);
u64 pmuext_sampled_sier2(const struct pt_regs *regs);

#endif
