// SPDX-License-Identifier: GPL-2.0
/* A decoder for every chip, made in advance: the first sample after a migration needs its own. */
#include <linux/slab.h>
#include <asm/reg.h>

#include "chip.h"
#include "driver.h"

/* One for each kind of registers in pmuext_cpus, and then an empty one. */
static struct kind {
	const struct mem_src_registers *registers;
	struct mem_src_decoder decoder;
} *kinds;

/* The chip at insmod, which saves each open and context switch a search of the table. */
static unsigned long initial_pvr __read_mostly;
static const struct pmuext_cpu *initial_cpu __read_mostly;

/* By the real PVR: a compatibility mode changes the instruction set, not the PMU. */
const struct pmuext_cpu *pmuext_cpu_of(unsigned long pvr)
{
	if (likely(pvr == initial_pvr))
		return initial_cpu;
	if (pmuext_driver.format == PMUEXT_FORMAT_OLDER)
		return NULL;
	return pmuext_cpu_by_pvr_version(PVR_VER(pvr));
}

const struct pmuext_cpu *pmuext_cpu_now(void)
{
	return pmuext_cpu_of(mfspr(SPRN_PVR));
}

static struct kind *kind_of(const struct pmuext_cpu *cpu)
{
	struct kind *kind = kinds;

	while (kind->registers && (!cpu || kind->registers != cpu->registers))
		kind++;
	return kind;
}

const struct mem_src_decoder *pmuext_decoder_of(const struct pmuext_cpu *cpu)
{
	return &kind_of(cpu)->decoder;
}

int __init pmuext_chip_init(enum mem_src_onchip onchip)
{
	const struct pmuext_cpu *cpu;
	const unsigned long pvr = mfspr(SPRN_PVR);
	unsigned int nr_kinds = 0;

	initial_cpu = pmuext_cpu_of(pvr);
	initial_pvr = pvr;

	for (cpu = pmuext_cpus; cpu->name; cpu++)
		nr_kinds += cpu[0].registers != cpu[1].registers;

	kinds = kcalloc(nr_kinds + 1, sizeof(*kinds), GFP_KERNEL);
	if (!kinds)
		return -ENOMEM;

	for (cpu = pmuext_cpus; cpu->name; cpu++) {
		struct kind *kind = kind_of(cpu);

		kind->registers = cpu->registers;
		mem_src_init(&kind->decoder, cpu->registers, onchip);
	}
	return 0;
}

void pmuext_chip_exit(void)
{
	kfree(kinds);
}
