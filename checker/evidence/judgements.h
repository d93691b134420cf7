/* SPDX-License-Identifier: GPL-2.0 */
/* Whether a run is what its workload must give.  Any fault among its samples fails it too. */
#ifndef EVIDENCE_JUDGEMENTS_H
#define EVIDENCE_JUDGEMENTS_H

#include "analysis/tolerance.h"
#include "evidence/run.h"

/* In percent.  Other work on the core disturbs a chase. */
#define MOST	51
#define ALL	100

/* That @percent of the samples that fit @among also fit @that, which @words describe. */
struct claim {
	unsigned int percent;
	const char *words;
	struct match that, among;
	bool may_be_rare;	/* too few samples are then a skip, and no failure */
};

/* If the run was not made, was refused or has a fault, this sets @result. */
bool run_is_unusable(const struct run *run, struct verdict *result);

struct verdict judge_claim(const struct run *run, const struct claim *claim);

struct verdict judge_addresses(const struct run *run);
struct verdict judge_page_sizes(const struct run *run);

/* @op is PERF_MEM_OP_LOAD or PERF_MEM_OP_STORE. */
struct verdict judge_access(const struct run *run, u64 op);

/* Of an event that counts only loads from @sources, which the machine may lack. */
struct verdict judge_named_event(const struct run *run, u32 sources);

/* That the median weight of the loads from the buffer rises from each run to the next. */
struct verdict judge_rising(const struct run *const *runs, size_t count);

/* That @hardware counts far less for each sample that it keeps than @software does. */
struct verdict judge_interrupts(const struct run *hardware, const struct run *software);

struct verdict judge_user_only(const struct run *run);

/* Of an event that is not marked but asks for data_src. */
struct verdict judge_unmarked(const struct run *run);

/* Of an event that was allowed @limit samples by PERF_EVENT_IOC_REFRESH. */
struct verdict judge_signals(const struct run *run, u64 limit, u64 signals);

#endif
