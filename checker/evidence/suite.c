// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "evidence/suite.h"
#include "util/alloc.h"

bool name_chooses(const char *name, const char *id)
{
	return !fnmatch(name, id, FNM_CASEFOLD) ||
	       !fnmatch(phrase("%s.*", name).text, id, FNM_CASEFOLD);
}

bool is_experiment(const struct result *result)
{
	return !strncmp(result->id.text, EXPERIMENT, strlen(EXPERIMENT));
}

static bool is_chosen(const struct suite *suite, const struct result *result)
{
	for (size_t i = 0; i < suite->name_count; i++)
		if (name_chooses(suite->names[i], result->id.text))
			return true;
	return !suite->name_count && (suite->with_experiments || !is_experiment(result));
}

void suite_add_result(struct suite *suite, const struct result *result)
{
	suite->results = reallocate(suite->results, suite->result_count + 1, sizeof(*result));
	suite->results[suite->result_count++] = *result;
}

bool suite_begin(struct suite *suite, const char *id, const char *title, ...)
{
	struct result result = { phrase("%s", id) };
	va_list args;

	if (!is_chosen(suite, &result))
		return false;
	va_start(args, title);
	vsnprintf(result.title.text, sizeof(result.title.text), title, args);
	va_end(args);

	suite_add_result(suite, &result);
	return !suite->only_lists;
}

void suite_end(struct suite *suite, struct verdict result)
{
	struct result *last = &suite->results[suite->result_count - 1];

	last->verdict = result;
	if (suite->show)
		suite->show(suite, last);
}

struct verdict suite_unsampled(const struct suite *suite)
{
	struct verdict result = verdict(SKIPPED, "%s",
					suite->no_marking ?: "the report has no such run");

	result.unsampled = true;
	return result;
}

void suite_add_run(struct suite *suite, struct run *run)
{
	suite->runs = reallocate(suite->runs, suite->run_count + 1, sizeof(struct run *));
	suite->runs[suite->run_count++] = run;
}

const struct run *suite_run(struct suite *suite, const char *event, enum work work)
{
	struct run *run;

	for (size_t i = 0; i < suite->run_count; i++)
		if (suite->runs[i]->work == work && !strcmp(suite->runs[i]->event.text, event))
			return suite->runs[i];

	if (suite->sample && !suite->no_marking) {
		run = suite->sample(suite, event, work);
	} else {
		run = run_new();
		run->obstacle = suite_unsampled(suite);
	}
	run->event = phrase("%s", event);
	run->work = work;
	suite_add_run(suite, run);
	return run;
}

size_t suite_count(const struct suite *suite, enum outcome outcome, bool of_experiments)
{
	size_t count = 0;

	for (size_t i = 0; i < suite->result_count; i++)
		count += suite->results[i].verdict.outcome == outcome &&
			 is_experiment(&suite->results[i]) == of_experiments;
	return count;
}

enum exit_status suite_status(const struct suite *suite)
{
	if (suite_count(suite, FAILED, false))
		return EXIT_WRONG;
	for (size_t i = 0; i < suite->result_count; i++)
		if (suite->results[i].verdict.unsampled)
			return EXIT_UNPROVEN;
	/* A report without runs leaves nothing to judge again. */
	return !suite->sample && suite->no_marking ? EXIT_UNPROVEN : EXIT_RIGHT;
}

void suite_clear(struct suite *suite)
{
	for (size_t i = 0; i < suite->run_count; i++)
		run_free(suite->runs[i]);
	free(suite->runs);
	free(suite->results);
	suite->runs = NULL;
	suite->results = NULL;
	suite->run_count = 0;
	suite->result_count = 0;
}
