// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <string.h>

#include "evidence/tap.h"
#include "util/json.h"

#define MOST_IDS_TO_REPEAT 8

static size_t tests_before(const struct suite *suite, const struct result *end)
{
	size_t tests = 0;

	for (const struct result *each = suite->results; each != end; each++)
		tests += !is_experiment(each);
	return tests;
}

static size_t lines_of_evidence(const struct verdict *result)
{
	size_t lines = 0;

	while (lines < ARRAY_SIZE(result->evidence) && *result->evidence[lines].text)
		lines++;
	return lines;
}

void tap_print_result(const struct suite *suite, const struct result *result)
{
	const char *title = result->title.text, *why = result->verdict.why.text;
	enum outcome outcome = result->verdict.outcome;
	size_t number = tests_before(suite, result) + 1;

	if (is_experiment(result))
		printf("# %s: %s (%s)\n", outcome_name(outcome, true), title, why);
	else if (outcome == PASSED)
		printf("ok %zu - %s (%s)\n", number, title, why);
	else if (outcome == SKIPPED)
		printf("ok %zu - %s # SKIP %s\n", number, title, why);
	else
		printf("not ok %zu - %s\n#   %s\n", number, title, why);
	for (size_t i = 0; i < lines_of_evidence(&result->verdict); i++)
		printf("#   %s\n", result->verdict.evidence[i].text);
	fflush(stdout);
}

static bool is_test(const struct result *result, enum outcome outcome)
{
	return !is_experiment(result) && result->verdict.outcome == outcome;
}

/* Once for each reason: at the first test that was skipped for it. */
static void print_unproven(const struct suite *suite, const struct result *result)
{
	const char *why = result->verdict.why.text;
	size_t more = 0;

	for (size_t i = 0; i < suite->result_count; i++) {
		const struct result *other = &suite->results[i];

		if (!is_test(other, SKIPPED) || strcmp(other->verdict.why.text, why) != 0)
			continue;
		if (other < result)
			return;
		more += other > result;
	}
	printf("# Unproven, since %s: \"%s\"%s\n", why, result->title.text,
	       more ? phrase(" and %zu more", more).text : "");
}

static void print_failed(const struct suite *suite)
{
	size_t failed = 0;

	for (size_t i = 0; i < suite->result_count; i++)
		if (is_test(&suite->results[i], FAILED) && failed++ < MOST_IDS_TO_REPEAT)
			printf("%s %s", failed == 1 ? "# Failed:" : "", suite->results[i].id.text);
	if (failed > MOST_IDS_TO_REPEAT)
		printf(" and %zu more", failed - MOST_IDS_TO_REPEAT);
	if (failed)
		putchar('\n');
}

static void print_counts(const struct suite *suite, bool of_experiments)
{
	for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++)
		printf("%s %zu %s", outcome ? "," : "#",
		       suite_count(suite, outcome, of_experiments),
		       outcome_name(outcome, of_experiments));
	putchar('\n');
}

void tap_print_summary(const struct suite *suite)
{
	size_t tests = tests_before(suite, suite->results + suite->result_count);

	printf("1..%zu\n", tests);
	print_counts(suite, false);
	if (tests < suite->result_count)
		print_counts(suite, true);
	for (size_t i = 0; i < suite->result_count; i++)
		if (is_test(&suite->results[i], SKIPPED))
			print_unproven(suite, &suite->results[i]);
	print_failed(suite);
	if (suite_status(suite) == EXIT_UNPROVEN)
		puts("# Nothing was shown about memory sampling");
}

static void json_results(const struct suite *suite, const char *key, bool experiments)
{
	json_open(key, '[');
	for (size_t i = 0; i < suite->result_count; i++) {
		const struct result *result = &suite->results[i];

		if (is_experiment(result) != experiments)
			continue;
		json_open(NULL, '{');
		json_string("id", result->id.text);
		json_string("name", result->title.text);
		json_string("result", outcome_name(result->verdict.outcome, experiments));
		json_string("detail", result->verdict.why.text);
		json_open("evidence", '[');
		for (size_t line = 0; line < lines_of_evidence(&result->verdict); line++)
			json_string(NULL, result->verdict.evidence[line].text);
		json_close(']');
		json_close('}');
	}
	json_close(']');
}

void tap_print_json(const struct suite *suite)
{
	json_results(suite, "tests", false);
	json_results(suite, "experiments", true);
	for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++)
		json_number(outcome_name(outcome, false), suite_count(suite, outcome, false));
}
