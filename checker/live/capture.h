/* SPDX-License-Identifier: GPL-2.0 */
/* Samples a workload with an event. */
#ifndef LIVE_CAPTURE_H
#define LIVE_CAPTURE_H

#include "analysis/findings.h"
#include "evidence/run.h"
#include "live/event.h"
#include "live/machine.h"
#include "live/workload.h"

extern const struct event_code minor_faults;

struct request {
	struct event_code code;
	u64 period, fields;
	u64 time_ms;	/* to go on for, unless there are @wanted samples before; 0 for one step */
	u64 wanted;
	bool with_sdar;
};

struct capture {
	struct visitor visitor;
	struct event event;
	struct findings *findings;
	const struct buffer *buffer;
	struct run *run;
};

/* The result is for run_free(). */
struct run *capture_run(const struct machine *machine, const struct request *request,
			struct workload *workload);

/* For whoever drives the event itself.  capture_end() is due whether or not it opened. */
bool capture_begin(struct capture *capture, const struct machine *machine,
		   const struct request *request, const struct workload *workload);
struct run *capture_end(struct capture *capture);

#endif
