/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's PMU driver, and what it can program. */
#ifndef PMUEXT_DRIVER_H
#define PMUEXT_DRIVER_H

#include <linux/perf_event.h>

#include "include/cpu.h"

/* Beside those of enum pmuext_isa, for a driver that was not written for any of them. */
enum {
	PMUEXT_FORMAT_GENERIC = PMUEXT_NR_ISAS,
	PMUEXT_FORMAT_OLDER,	/* POWER7's, which saves no SIER */
};

/*
 * The driver is chosen at boot.  It reads a code as the partition's mode lays it out,
 * whichever format it shows in sysfs, and neither need be that of the chip.
 */
struct pmuext_driver {
	struct pmu *pmu;
	/* The kernel's own overflow handlers, by attr.write_backward. */
	perf_overflow_handler_t output[2];
	enum pmuext_isa mode;
	unsigned int format;
	bool programs_thresh_cmp;
	/* What an event's pending_disable holds while none is pending. */
	int no_pending_disable;
};

extern struct pmuext_driver pmuext_driver;

int pmuext_driver_init(void);

/* Whether the driver takes this chip's codes as they stand, MMCR3 and SIER2 included. */
static inline bool pmuext_driver_knows(const struct pmuext_cpu *cpu)
{
	return pmuext_driver.mode == cpu->isa && pmuext_driver.format == cpu->isa;
}

/* The kernel's own file of that name in the PMU's directory, or NULL. */
const struct attribute *pmuext_driver_file(const char *directory, const char *name);

/* The built-in PMU that takes this event without the module's help, or an ERR_PTR(). */
struct pmu *pmuext_pmu_of(u32 type, u64 config);

#endif
