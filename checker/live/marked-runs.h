/* SPDX-License-Identifier: GPL-2.0 */
/* Makes the runs that the tests of marked events ask for. */
#ifndef LIVE_MARKED_RUNS_H
#define LIVE_MARKED_RUNS_H

#include "live/capture.h"
#include "live/check-context.h"

/* Sets up @work in check->workload and @request for @event, or says in @obstacle why not. */
bool marked_run_prepare(struct check *check, const char *event, enum work work,
			struct request *request, struct verdict *obstacle);

/* For the suite of a struct check. */
struct run *marked_run(struct suite *suite, const char *event, enum work work);

void marked_runs_end(struct check *check);

#endif
