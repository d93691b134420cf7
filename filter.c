// SPDX-License-Identifier: GPL-2.0
/*
 * Takes back what the core has done for a sample before our handler could discard
 * it.  The interrupt stays counted, so a storm of them is throttled like any other.
 */
#include <linux/signal.h>

#include "counter-hook.h"
#include "driver.h"
#include "filter.h"

void pmuext_discard(struct perf_event *event)
{
	if (event->pending_kill == POLL_HUP) {
		/* It used up PERF_EVENT_IOC_REFRESH, so the event is to be stopped and disabled. */
		WRITE_ONCE(event->pending_disable, pmuext_driver.no_pending_disable);
		atomic_inc(&event->event_limit);
		pmuext_counter_restart_later(event);
	} else if (atomic_read(&event->event_limit)) {
		atomic_inc(&event->event_limit);
	}

	/* Where interrupts are masked, an earlier sample may still be waiting for its signal. */
	event->pending_kill = event->pending_wakeup ? POLL_IN : 0;
}
