/* SPDX-License-Identifier: GPL-2.0 */
/* What is known of the architectures and CPUs that samples come from. */
#ifndef PERFDATA_PLATFORM_H
#define PERFDATA_PLATFORM_H

#include "include/cpu.h"
#include "util/text.h"

struct platform {
	char arch[64];		/* as uname -m has it; empty if unknown */
	const struct pmuext_cpu *cpu;	/* NULL unless it is in the table */
};

const struct pmuext_cpu *cpu_by_name(const char *name);
/* All of them, as "A, B or C": as IBM writes them, and as --cpu does. */
struct phrase cpu_names(void);
struct phrase cpu_option_values(void);

bool platform_is_power(const struct platform *platform);

/* Every size that a page can have there, or-ed together. */
u64 platform_page_sizes(const struct platform *platform);

/* The bits that are set in every kernel address and in no user address; 0 if there are none. */
u64 platform_kernel_bits(const struct platform *platform);

#endif
