/* SPDX-License-Identifier: GPL-2.0 */
/* The tests that were chosen, their results, and the runs that they share. */
#ifndef EVIDENCE_SUITE_H
#define EVIDENCE_SUITE_H

#include "evidence/run.h"
#include "include/cpu.h"

#define EXPERIMENT "experiment."

struct result {
	struct phrase id, title;
	struct verdict verdict;
};

struct suite {
	const struct pmuext_cpu *cpu;	/* NULL for a chip that is not in the table */
	const char *no_marking;		/* why no marked event can be sampled, if none can */

	/* Without @names all tests are chosen, and the experiments if @with_experiments. */
	char *const *names;
	size_t name_count;
	bool with_experiments;
	bool only_lists;

	/* Makes a run that is not yet among @runs.  Without it, they come from a report. */
	struct run *(*sample)(struct suite *suite, const char *event, enum work work);
	void (*show)(const struct suite *suite, const struct result *result);

	struct run **runs;
	size_t run_count;
	struct result *results;
	size_t result_count;
};

/* @name is an id, the part of one before a dot, or a shell pattern for either. */
bool name_chooses(const char *name, const char *id);
bool is_experiment(const struct result *result);

/* Says whether to run the test, in which case suite_end() has to follow. */
__printf(3, 4) bool suite_begin(struct suite *suite, const char *id, const char *title, ...);
void suite_end(struct suite *suite, struct verdict result);
void suite_add_result(struct suite *suite, const struct result *result);

/* @event is a published name or rCODE, and may go on with terms.  Never NULL. */
const struct run *suite_run(struct suite *suite, const char *event, enum work work);
void suite_add_run(struct suite *suite, struct run *run);

/* For a test that needs a marked event, on a machine or in a report that has none. */
struct verdict suite_unsampled(const struct suite *suite);

size_t suite_count(const struct suite *suite, enum outcome outcome, bool of_experiments);
enum exit_status suite_status(const struct suite *suite);

/* Forgets the results and the runs. */
void suite_clear(struct suite *suite);

#endif
