/* SPDX-License-Identifier: GPL-2.0 */
/* Calls into the kernel, between which all but one of the module's pages stay untouched. */
#ifndef PMUEXT_BACKPORT_CALL_LIST_H
#define PMUEXT_BACKPORT_CALL_LIST_H

struct backport_call {
	const void *function;
	unsigned long arguments[8];
};

/*
 * Each makes the calls up to the first NULL function, at least one, and returns the last
 * one's result.  It uses no TOC and no stub: only its own page, the stack and @calls.
 * The second is at the start of a page, and the first on an earlier page.
 */
long backport_call_list_low(const struct backport_call *calls);
long backport_call_list_high(const struct backport_call *calls);

#endif
