/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The module's state for each CPU.  An NMI uses it, so it comes from kmalloc(): a module's
 * per-CPU variables can lie in vmalloc space, where the hash MMU may fault on them.
 */
#ifndef PMUEXT_CPU_STATE_H
#define PMUEXT_CPU_STATE_H

#include <linux/cache.h>
#include <linux/irq_work.h>
#include <linux/smp.h>

#include "include/cpu.h"

struct perf_event;

struct pmuext_cpu_state {
	/*
	 * The watched events that are on the counters.  The core adds and deletes with the
	 * PMU disabled, so an NMI that enables it cannot find a change half made.
	 */
	unsigned int nr_events;
	struct perf_event *events[PMUEXT_NR_COUNTERS];	/* NULL from nr_events on */
	bool to_restart[PMUEXT_NR_COUNTERS];
	struct irq_work restart_work;

	/* The sampling registers, as they were when the PMU was last disabled in its interrupt. */
	u64 sier, sdar, sier2;
} ____cacheline_aligned;

/* Indexed by CPU number. */
extern struct pmuext_cpu_state *pmuext_cpu_states;

static inline struct pmuext_cpu_state *pmuext_get_cpu_state(void)
{
	return &pmuext_cpu_states[smp_processor_id()];
}

#endif
