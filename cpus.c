// SPDX-License-Identifier: GPL-2.0
/* The table of CPUs.  docs/data-sources.md says which of its facts are inferred. */
#include "include/cpu.h"

static const struct mem_src_registers power8_registers = {
	.memory = {
		MEM_SOURCE_LOCAL_MEMORY,	MEM_SOURCE_LOCAL_MEMORY,
		MEM_SOURCE_REMOTE_MEMORY,	MEM_SOURCE_DISTANT_MEMORY,
		MEM_SOURCE_DISTANT_MEMORY,	MEM_SOURCE_DISTANT_MEMORY,
		MEM_SOURCE_DISTANT_MEMORY,	MEM_SOURCE_DISTANT_MEMORY,
	},
	.onchip = {
		MEM_SOURCE_ONCHIP_L2_SHARED,	MEM_SOURCE_ONCHIP_L2_MODIFIED,
		MEM_SOURCE_ONCHIP_L3_SHARED,	MEM_SOURCE_ONCHIP_L3_MODIFIED,
		MEM_SOURCE_ONCHIP_L3_SHARED,	MEM_SOURCE_ONCHIP_L3_MODIFIED,
		MEM_SOURCE_ONCHIP_CACHE,	MEM_SOURCE_ONCHIP_CACHE,
	},
	.mantissa_bits	= 7,
};

static const struct mem_src_registers power10_registers = {
	.memory = {
		MEM_SOURCE_MEMORY,		MEM_SOURCE_LOCAL_MEMORY,
		MEM_SOURCE_LOCAL_ATTACHED,	MEM_SOURCE_LOCAL_ATTACHED,
		MEM_SOURCE_REMOTE_MEMORY,	MEM_SOURCE_REMOTE_ATTACHED,
		MEM_SOURCE_DISTANT_MEMORY,	MEM_SOURCE_DISTANT_ATTACHED,
	},
	.onchip = {
		MEM_SOURCE_ONCHIP_L2_SHARED,	MEM_SOURCE_ONCHIP_L2_MODIFIED,
		MEM_SOURCE_ONCHIP_L3_SHARED,	MEM_SOURCE_ONCHIP_L3_MODIFIED,
		MEM_SOURCE_ONCHIP_L2_SHARED,	MEM_SOURCE_ONCHIP_L2_MODIFIED,
		MEM_SOURCE_ONCHIP_L3_SHARED,	MEM_SOURCE_ONCHIP_L3_MODIFIED,
	},
	.mantissa_bits	= 8,
	.has_larx_stcx	= true,
	.has_sier2	= true,
};

/* Random sampling mode 3, and these pairs of an eligibility and another mode. */
#define RESERVED_SAMPLING (0x88888888 | 1 << 0x05 | 1 << 0x09 | 1 << 0x0d | 1 << 0x19 |	\
			   1 << 0x1a | 1 << 0x1d | 1 << 0x1e)

#define POWER9_SDAR_MODE	(0x3ULL << 50)
#define POWER10_RADIX_SCOPE	(0x1ULL << 9)
#define POWER10_SDAR_MODE	(0x3ULL << 22)
#define POWER10_L2L3_SEL	(0x1fULL << 40)

const struct pmuext_code_format pmuext_code_formats[PMUEXT_NR_ISAS] = {
	[PMUEXT_ISA_2_07] = {
		.cmp_mantissa_bits	= 7,
		.cmp_shift		= 32,
	},
	[PMUEXT_ISA_3_0] = {
		.own_mode_fields	= POWER9_SDAR_MODE,
		.reserved_sampling	= RESERVED_SAMPLING | 1 << 0x0c,
		.reserved_stages	= 1 << 15,
		.cmp_mantissa_bits	= 7,
		.cmp_shift		= 45,
		.cache_units_need_pmc4	= true,
	},
	[PMUEXT_ISA_3_1] = {
		.own_mode_fields	= POWER10_RADIX_SCOPE | POWER10_SDAR_MODE |
					  POWER10_L2L3_SEL,
		.reserved_sampling	= RESERVED_SAMPLING | 1 << 0x10,
		.reserved_stages	= 1 << 15,
		.cmp_mantissa_bits	= 8,
		.cmp_shift		= 45,
		.has_mmcr3		= true,
	},
};

#define ISSUE_TO_FINISH		0x3420000000
#define ISSUE_TO_COMPLETION	0x3520000000

/*
 * Every instruction is eligible, so the kinds are told apart afterwards.  The first two get
 * their threshold bits from the module: in a code, each event beside it would need the same.
 */
static const struct pmuext_event power8_mem_events[] = {
	{ "mem-loads", 0x401e0, "loads_only" },
	{ "mem-stores", 0x301e2, "stores_only" },
	{ "mem-loads-slow", 0x67200101ec, "loads_only" },
	{}
};

static const struct pmuext_event power9_mem_events[] = {
	{ "mem-loads", 0x34340401e0 },
	{ "mem-stores", 0x343c0401e0 },
	{ "mem-loads-slow", 0x67340101ec },
	{}
};

static const struct pmuext_event power10_mem_events[] = {
	{ "mem-loads", 0x35340401e0 },
	{ "mem-stores", 0x353c0401e0 },
	{ "mem-loads-slow", 0x67340101ec },
	{}
};

const struct pmuext_cpu pmuext_cpus[] = {
	{
		.name		= "POWER8",
		.pvr_versions	= { 0x4b, 0x4c, 0x4d },
		.isa		= PMUEXT_ISA_2_07,
		.registers	= &power8_registers,
		.latency_bits	= ISSUE_TO_FINISH,
		.mem_events	= power8_mem_events,
		.marked_events	= pmuext_power8_events,
	},
	{
		.name		= "POWER9",
		.pvr_versions	= { 0x4e },
		.isa		= PMUEXT_ISA_3_0,
		.registers	= &power8_registers,
		.latency_bits	= ISSUE_TO_FINISH,
		.mem_events	= power9_mem_events,
		.marked_events	= pmuext_power9_events,
	},
	{
		.name		= "POWER10",
		.pvr_versions	= { 0x80 },
		.isa		= PMUEXT_ISA_3_1,
		.registers	= &power10_registers,
		.latency_bits	= ISSUE_TO_COMPLETION,
		.mem_events	= power10_mem_events,
		.marked_events	= pmuext_power10_events,
	},
	{
		.name		= "Power11",
		.pvr_versions	= { 0x82 },
		.isa		= PMUEXT_ISA_3_1,
		.registers	= &power10_registers,
		.latency_bits	= ISSUE_TO_COMPLETION,
		.mem_events	= power10_mem_events,
		.marked_events	= pmuext_power10_events,
	},
	{
		.name		= "Power12",
		.pvr_versions	= { 0x83 },
		.isa		= PMUEXT_ISA_3_1,
		.registers	= &power10_registers,
		.latency_bits	= ISSUE_TO_COMPLETION,
		.mem_events	= power10_mem_events,
		.marked_events	= pmuext_power12_events,
	},
	{}
};

const struct pmuext_cpu *pmuext_cpu_by_pvr_version(unsigned long version)
{
	const struct pmuext_cpu *cpu;
	unsigned int i;

	for (cpu = pmuext_cpus; cpu->name; cpu++)
		for (i = 0; i < PMUEXT_MAX_PVR_VERSIONS && cpu->pvr_versions[i]; i++)
			if (cpu->pvr_versions[i] == version)
				return cpu;
	return NULL;
}
