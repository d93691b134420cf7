/* SPDX-License-Identifier: GPL-2.0 */
/* The events that a PMU publishes in its sysfs directory @pmu. */
#ifndef LIVE_PMU_H
#define LIVE_PMU_H

#include "util/sysfs.h"

struct event_code {
	u32 type;
	u64 config[3];
};

/* Applies terms such as "event=0x401e0,ldlat=30".  False if the PMU's formats do not allow it. */
bool pmu_add_terms(const char *pmu, const char *terms, struct event_code *code);

/* False if there is no such event, or its text cannot be understood. */
bool pmu_find_event(const char *pmu, const char *name, struct event_code *code);

/* A name or rCODE, with any terms after a comma. */
bool pmu_parse_event(const char *pmu, const char *text, struct event_code *code);

/* The paths of the events whose names match @pattern; for globfree(). */
glob_t pmu_list_events(const char *pmu, const char *pattern);

#endif
