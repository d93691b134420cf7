// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "evidence/experiments.h"
#include "evidence/replay.h"
#include "evidence/test-latency.h"
#include "evidence/test-sources.h"

static struct result *find_result(const struct suite *suite, const char *id)
{
	for (size_t i = 0; i < suite->result_count; i++)
		if (!strcmp(suite->results[i].id.text, id))
			return &suite->results[i];
	return NULL;
}

static void merge(struct suite *suite, const struct result *today)
{
	struct result *then = find_result(suite, today->id.text);

	if (!then) {
		if (today->verdict.outcome != SKIPPED)
			suite_add_result(suite, today);
		return;
	}
	then->title = today->title;
	if (!today->verdict.unsampled)
		then->verdict = today->verdict;
}

void judge_again(struct suite *suite)
{
	struct suite today = {
		.cpu = suite->cpu, .with_experiments = true,
		.runs = suite->runs, .run_count = suite->run_count,
	};
	bool has_runs = suite->run_count;

	test_sources(&today);
	test_latency(&today);
	run_experiments(&today);
	suite->runs = today.runs;
	suite->run_count = today.run_count;
	for (size_t i = 0; i < today.result_count; i++)
		merge(suite, &today.results[i]);
	free(today.results);
	if (!has_runs)
		suite->no_marking = "the report has no marked event";
}
