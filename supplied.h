/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_SUPPLIED_H
#define PMUEXT_SUPPLIED_H

#include "include/feature-names.h"

struct pmuext_cpu;

/* Why a name of the CPU's is not in sysfs. */
enum pmuext_withheld {
	PMUEXT_REFUSED,
	PMUEXT_UNPROGRAMMABLE,
	PMUEXT_NR_REASONS
};

/* What the module adds to this kernel on one chip. */
struct pmuext_offer {
	const struct pmuext_cpu *cpu;	/* NULL if unknown */
	unsigned long supplied;		/* a bit for each enum pmuext_feature */
	unsigned int withheld[PMUEXT_NR_REASONS];
};

/* The files are empty until the first announcement. */
int pmuext_supplied_init(void);
void pmuext_supplied_exit(void);

void pmuext_supplied_announce(const struct pmuext_offer *offer);

/* Lists just what @cpu gets while no name or term is published, and logs nothing. */
void pmuext_supplied_reset(const struct pmuext_cpu *cpu);

#endif
