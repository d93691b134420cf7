/* SPDX-License-Identifier: GPL-2.0 */
/* Which features work on this machine, and why the others do not. */
#ifndef LIVE_FEATURE_SUPPORT_H
#define LIVE_FEATURE_SUPPORT_H

#include "include/feature-names.h"
#include "live/installed-module.h"
#include "live/machine.h"
#include "live/pmu.h"

/* PM_MRK_INST_CMPL, which is the same on every CPU. */
extern const struct event_code any_marked_event;

/* What came of trying each. */
struct trial {
	int refusal;		/* the errno with which even a plain event is refused, or 0 */
	bool works[PMUEXT_NR_FEATURES];
	bool counts_marked, has_slow_loads, gives_registers, gives_physical_addresses;

	/* Looked into only if that would explain something. */
	bool lacks_kprobes;
	struct installed_module installed;
};

enum provider {
	NATIVE,
	FROM_MODULE,
	MISSING,
};

struct support {
	enum provider provider;
	struct phrase reason, remedy;
	bool is_command;	/* the remedy is one, for root */
};

/* The others are sample types, which the module can add to a kernel only with a kprobe. */
static inline bool needs_marking(enum pmuext_feature feature)
{
	return feature != PMUEXT_PAGE_SIZES && feature != PMUEXT_WEIGHT_STRUCT;
}

void support_try(struct trial *trial, const struct machine *machine);
struct support support_of(enum pmuext_feature feature, const struct machine *machine,
			  const struct trial *trial);

/* Why no marked event can be sampled, or NULL if one can. */
const char *why_no_marking(const struct machine *machine, const struct trial *trial);

#endif
