/* SPDX-License-Identifier: GPL-2.0 */
/* The workloads that marked events are tried on, as tests and reports name them. */
#ifndef EVIDENCE_WORK_H
#define EVIDENCE_WORK_H

#include "util/base.h"

enum work {
	/* Pointer chases sized for a level. */
	WORK_L1,
	WORK_L2,
	WORK_L3,
	WORK_MEMORY,

	/* Chases through what another CPU wrote or read before each lap, or allocated. */
	WORK_CORE_WROTE_L2,
	WORK_CORE_WROTE_L3,
	WORK_CORE_READ_L2,
	WORK_CORE_READ_L3,
	WORK_NEAR_CHIP_WROTE,
	WORK_NEAR_CHIP_READ,
	WORK_NEAR_CHIP_MEMORY,
	WORK_FAR_CHIP_WROTE,
	WORK_FAR_CHIP_READ,
	WORK_FAR_CHIP_MEMORY,

	WORK_FEW_SLOW,		/* one load in 30 is from the buffer, and from memory */
	WORK_PAST_ERAT,		/* more pages than the ERAT holds, but not the TLB */
	WORK_PAST_TLB,
	WORK_STORES,
	WORK_UPDATES,		/* loads, stores and other instructions alike */
	WORK_KERNEL,
	WORKS
};

const char *work_name(enum work work);

/* The first on which @event can find a source that its name promises; WORKS if there is none. */
enum work work_for_named_event(const char *event);

#endif
