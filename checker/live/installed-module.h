/* SPDX-License-Identifier: GPL-2.0 */
/* Whether there is a module that this kernel could load. */
#ifndef LIVE_INSTALLED_MODULE_H
#define LIVE_INSTALLED_MODULE_H

#include "util/text.h"

#define MODULE_NAME	"book3s_pmu_ext"
#define MODULES_ROOT	"/lib/modules"

struct installed_module {
	bool found;			/* modprobe would find one */
	struct phrase built_for;	/* its release, or that of one refused; empty if unknown */
};

/* For the kernel @release, below @root.  @log is the kernel's, as far as it may be read. */
struct installed_module installed_module(const char *root, const char *release, const char *log);

/* For free(); empty if this user may not read it. */
char *read_kernel_log(void);

#endif
