/* SPDX-License-Identifier: GPL-2.0 */
/*
 * All that differs between chips, for the module and the checker alike.  What the
 * kernel's driver can program on a chip is another question: see driver.h.
 */
#ifndef PMUEXT_CPU_H
#define PMUEXT_CPU_H

#include "mem-src.h"

#define PMUEXT_MAX_PVR_VERSIONS 3

/* PMC1 to PMC4 count any event.  PMC5 and PMC6 count instructions and cycles. */
#define PMUEXT_NR_PROGRAMMABLE	4
#define PMUEXT_NR_COUNTERS	6

/* Each version of the architecture lays out a raw event code in its own way. */
enum pmuext_isa {
	PMUEXT_ISA_2_07,
	PMUEXT_ISA_3_0,
	PMUEXT_ISA_3_1,
	PMUEXT_NR_ISAS
};

struct pmuext_code_format {
	__u64 own_mode_fields;		/* a driver in an older mode misreads these bits */
	__u32 reserved_sampling;	/* a bit for each reserved value of sample_mode */
	__u16 reserved_stages;		/* and of thresh_start and thresh_stop */
	__u8 cmp_mantissa_bits;
	__u8 cmp_shift;			/* in MMCRA */
	bool has_mmcr3;			/* whose fields have moved thresh_cmp to config1 */
	bool cache_units_need_pmc4;	/* PMC4's pmcxsel selects the L2 or L3 event group */
};

extern const struct pmuext_code_format pmuext_code_formats[PMUEXT_NR_ISAS];

/* The order of a CPU's mem_events. */
enum {
	PMUEXT_MEM_LOADS,
	PMUEXT_MEM_STORES,
	PMUEXT_MEM_LOADS_SLOW,
};

struct pmuext_event {
	const char *name;
	__u64 code;
	const char *filter;	/* a format term to set beside the code, if any */
};

struct pmuext_cpu {
	const char *name;
	__u16 pvr_versions[PMUEXT_MAX_PVR_VERSIONS];
	enum pmuext_isa isa;	/* that of its event codes */
	const struct mem_src_registers *registers;
	__u64 latency_bits;	/* the threshold fields of a code that measure a latency */
	/* Both end with a NULL name. */
	const struct pmuext_event *mem_events;
	const struct pmuext_event *marked_events;
};

/* Oldest first.  Ends with a NULL name. */
extern const struct pmuext_cpu pmuext_cpus[];

/* By the upper half of the PVR; NULL if it is not in the table. */
const struct pmuext_cpu *pmuext_cpu_by_pvr_version(unsigned long version);

/* For the table alone. */
extern const struct pmuext_event pmuext_power8_events[];
extern const struct pmuext_event pmuext_power9_events[];
extern const struct pmuext_event pmuext_power10_events[];
extern const struct pmuext_event pmuext_power12_events[];

#endif
