/* SPDX-License-Identifier: GPL-2.0 */
/* Which chip this is.  A partition can migrate at any time, so ask again for each use. */
#ifndef PMUEXT_CHIP_H
#define PMUEXT_CHIP_H

#include "include/cpu.h"

int pmuext_chip_init(enum mem_src_onchip onchip);
void pmuext_chip_exit(void);

/* NULL for a chip that is not in the table, or whose registers the driver does not save. */
const struct pmuext_cpu *pmuext_cpu_of(unsigned long pvr);
const struct pmuext_cpu *pmuext_cpu_now(void);

/* That of NULL finds no source and no latency. */
const struct mem_src_decoder *pmuext_decoder_of(const struct pmuext_cpu *cpu);

static inline bool pmuext_has_sier2(const struct pmuext_cpu *cpu)
{
	return cpu && cpu->registers->has_sier2;
}

#endif
