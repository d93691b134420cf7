/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_OVERFLOW_H
#define PMUEXT_OVERFLOW_H

#include <linux/perf_event.h>

#include "driver.h"

struct pmuext_request;

/* Kernel users bring a handler of their own, and write no records. */
static inline bool pmuext_has_stock_handler(const struct perf_event *event)
{
	return event->overflow_handler == pmuext_driver.output[event->attr.write_backward];
}

/*
 * For an event that the driver has just accepted: completes @request, and returns the handler
 * that it needs, NULL for none, or an ERR_PTR().  Changes nothing in the event.
 */
perf_overflow_handler_t pmuext_overflow_choose(const struct perf_event *event,
					       struct pmuext_request *request);

void pmuext_overflow_attach(struct perf_event *event, perf_overflow_handler_t handler);

#endif
