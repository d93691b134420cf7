/* SPDX-License-Identifier: GPL-2.0 */
/* The machine that pmuext is running on, as far as an ordinary user can see it. */
#ifndef LIVE_MACHINE_H
#define LIVE_MACHINE_H

#include "perfdata/platform.h"
#include "util/text.h"

#define MODULE_IN_SYSFS "/sys/module/book3s_pmu_ext"

enum pmu_driver {
	DRIVER_NONE,
	DRIVER_COMPAT,		/* the generic one, for a CPU that the kernel does not know */
	DRIVER_FULL,
};

enum lockdown {
	LOCKDOWN_NONE,
	LOCKDOWN_INTEGRITY,
	LOCKDOWN_CONFIDENTIALITY,
};

struct machine {
	struct platform platform;
	u32 pvr;
	bool is_served;		/* POWER8 or later, whether or not the table has the chip */
	struct phrase mode;	/* the CPU that the kernel runs it as, such as "power9" */
	struct phrase kernel, mmu;
	u64 page_size;

	struct phrase pmu;	/* its directory in sysfs */
	enum pmu_driver driver;
	struct phrase driver_name;
	long paranoid;

	bool module_loaded;
	struct phrase supplied;
	enum mem_src_onchip onchip;

	enum lockdown lockdown;
	bool signatures_enforced, modules_disabled, kprobes_switched_off;
};

void machine_read(struct machine *machine);

/* Apart, since it reads all the kernel's symbols. */
bool machine_has_kprobes(void);

/* Complains unless the CPU is one that the module serves. */
bool machine_is_served(const struct machine *machine);

const char *machine_driver(const struct machine *machine);

/* Says what the machine is, in lines that start with @margin or in members of a JSON object. */
void machine_print(const struct machine *machine, const char *margin, bool json);

#endif
