/* SPDX-License-Identifier: GPL-2.0 */
/* Kernel addresses in the registers of a POWER sample whose event has exclude_kernel. */
#ifndef ANALYSIS_REGISTER_LEAK_H
#define ANALYSIS_REGISTER_LEAK_H

#include "analysis/release.h"
#include "perfdata/sample.h"

struct register_leak {
	enum module_release hidden_since;	/* RELEASE_COUNT if no release hides it */
	enum register_set set;
	u64 registers;				/* a bit for each enum power_register */
	u64 address;				/* in the lowest of @registers */
};

/*
 * Returns false if no register of @sample has a kernel address.  If several have, @leak gets
 * those with the oldest hidden_since, so the sample is a fault if and only if @leak is one.
 */
bool find_register_leak(const struct sample *sample, struct register_leak *leak);

void format_register_leak(char *buffer, size_t size, const struct register_leak *leak,
			  const char *event_name);

#endif
