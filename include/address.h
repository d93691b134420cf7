/* SPDX-License-Identifier: GPL-2.0 */
/* Which addresses an event may learn anything about. */
#ifndef PMUEXT_ADDRESS_H
#define PMUEXT_ADDRESS_H

#include <linux/perf_event.h>
#include <asm/processor.h>

static inline bool pmuext_is_user_address(u64 address)
{
	return address < TASK_SIZE_USER64;
}

/* 0 is perf's "no address", and has neither a page size nor a physical address. */
static inline u64 pmuext_visible_address(const struct perf_event *event, u64 address)
{
	return pmuext_is_user_address(address) || !event->attr.exclude_kernel ? address : 0;
}

#endif
