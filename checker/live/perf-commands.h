/* SPDX-License-Identifier: GPL-2.0 */
/* The perf commands that will work for this user on this machine. */
#ifndef LIVE_PERF_COMMANDS_H
#define LIVE_PERF_COMMANDS_H

#include "live/feature-support.h"

struct perf_commands {
	struct phrase caveat;	/* why a usual one is not among them, or empty */
	struct phrase lines[4];
	size_t count;
};

void perf_commands(struct perf_commands *commands, const struct machine *machine,
		   const struct trial *trial);

#endif
