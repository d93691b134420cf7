/* SPDX-License-Identifier: GPL-2.0 */
/* What all the tests of pmuext check share. */
#ifndef LIVE_CHECK_CONTEXT_H
#define LIVE_CHECK_CONTEXT_H

#include <string.h>

#include "evidence/suite.h"
#include "live/feature-support.h"
#include "live/workload.h"

#define MEMORY_FIELDS	(PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_WEIGHT | \
			 PERF_SAMPLE_DATA_SRC)

struct check {
	struct suite suite;	/* first, so that its callbacks find the rest */
	struct machine machine;
	struct topology topology;
	struct trial trial;

	/* The last workload of a marked event, kept for the next. */
	struct workload workload;
	enum work work;
	bool has_workload;
	int workload_error;
};

static inline struct verdict skipped_for(int error)
{
	return verdict(SKIPPED, "the workload cannot be set up (%s)", strerror(error));
}

#endif
