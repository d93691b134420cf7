/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_WRITER_H
#define PMUEXT_WRITER_H

#include "backport/backport.h"
#include "driver.h"

/* What puts the event's finished samples in its ring. */
static inline perf_overflow_handler_t pmuext_record_writer(const struct perf_event *event)
{
	if (backport_writes_record(event))
		return backport_write_record;
	return pmuext_driver.output[event->attr.write_backward];
}

#endif
