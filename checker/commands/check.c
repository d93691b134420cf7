// SPDX-License-Identifier: GPL-2.0
/* pmuext check. */
#include <stdio.h>

#include "commands/commands.h"
#include "evidence/experiments.h"
#include "evidence/tap.h"
#include "evidence/test-latency.h"
#include "evidence/test-sources.h"
#include "live/check-basics.h"
#include "live/check-pages.h"
#include "live/check-signals.h"
#include "live/machine-facts.h"
#include "live/marked-runs.h"
#include "util/json.h"
#include "util/whole-file.h"

static void go_through_tests(struct check *check)
{
	check_basics(check);
	check_page_sizes(check);
	test_sources(&check->suite);
	test_latency(&check->suite);
	check_signals(check);
	run_experiments(&check->suite);
	marked_runs_end(check);
}

static bool chooses_any(const struct suite *suite, const char *name)
{
	for (size_t i = 0; i < suite->result_count; i++)
		if (name_chooses(name, suite->results[i].id.text))
			return true;
	return false;
}

/* Leaves the chosen tests in the suite's results, without running them. */
static bool list_tests(struct check *check)
{
	struct suite *suite = &check->suite;

	suite->only_lists = true;
	go_through_tests(check);
	suite->only_lists = false;
	for (size_t i = 0; i < suite->name_count; i++) {
		if (!chooses_any(suite, suite->names[i])) {
			complain("no test here is named '%s'; try --list", suite->names[i]);
			return false;
		}
	}
	return true;
}

static void print_list(const struct suite *suite, bool json)
{
	if (json)
		json_open(NULL, '{');
	for (size_t i = 0; i < suite->result_count; i++) {
		const struct result *test = &suite->results[i];

		if (json)
			json_string(test->id.text, test->title.text);
		else
			printf("%-40s %s\n", test->id.text, test->title.text);
	}
	if (json)
		json_close('}');
}

static bool keep_to_cpus(const char *list)
{
	struct cpus wanted, got = {};

	if (!cpus_parse(&wanted, list)) {
		complain("--cpus is a list such as 0-7,16, not '%s'", list);
		return false;
	}
	/* The kernel drops those that are offline or outside our cpuset, and does not say so. */
	if (!sched_setaffinity(0, sizeof(wanted), wanted.sets))
		sched_getaffinity(0, sizeof(got), got.sets);
	for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
		if (cpus_have(&wanted, cpu) && !cpus_have(&got, cpu)) {
			complain("--cpus: CPU %d is not online, or not for this process", cpu);
			return false;
		}
	}
	return true;
}

static bool choose_cpus(struct topology *topology)
{
	int here = sched_getcpu();
	struct cpus allowed;

	if (here < 0 || sched_getaffinity(0, sizeof(allowed), allowed.sets)) {
		complain("cannot tell which CPUs may be used: %m");
		return false;
	}
	topology_choose(topology, CPUS_IN_SYSFS, here, &allowed);
	move_to_cpu(topology->cpus[PLACE_HERE]);
	return true;
}

static bool can_report(const struct check *check, const char *path)
{
	if (!strcmp(path, "-")) {
		complain("--report needs a file, as standard output has the results");
		return false;
	}
	if (!check->trial.gives_registers) {
		complain("a report needs registers, which lockdown=confidentiality withholds");
		return false;
	}
	return whole_file_can_be_written(path);
}

static bool prepare(struct check *check, const struct options *options)
{
	if ((options->cpus && !keep_to_cpus(options->cpus)) || !choose_cpus(&check->topology))
		return false;
	support_try(&check->trial, &check->machine);
	if (check->trial.refusal) {
		struct support any = support_of(PMUEXT_DATA_SRC, &check->machine, &check->trial);

		complain("%s; remedy: %s", any.reason.text, any.remedy.text);
		return false;
	}
	check->suite.no_marking = why_no_marking(&check->machine, &check->trial);
	return !options->report || can_report(check, options->report);
}

static void show_progress(const struct suite *suite, const struct result *result)
{
	progress("%zu tests done, %zu failed", suite->result_count,
		 suite_count(suite, FAILED, false));
}

static void show_tap(const struct suite *suite, const struct result *result)
{
	progress_clear();
	tap_print_result(suite, result);
	if (!output_may_reach_terminal())
		show_progress(suite, result);
}

static enum exit_status run_tests(struct check *check, const struct options *options)
{
	struct report report;

	if (!options->json) {
		puts("TAP version 13");
		machine_print(&check->machine, "# ", false);
	}
	check->suite.show = options->json ? show_progress : show_tap;
	go_through_tests(check);
	progress_clear();

	if (options->json) {
		json_open(NULL, '{');
		machine_print(&check->machine, "", true);
		tap_print_json(&check->suite);
		json_close('}');
	} else {
		tap_print_summary(&check->suite);
	}

	if (options->report) {
		report.suite = check->suite;
		machine_facts(report.facts, &check->machine, check->topology.cpus[PLACE_HERE]);
		if (!report_write(&report, options->report))
			return EXIT_CANNOT_RUN;
	}
	return suite_status(&check->suite);
}

enum exit_status run_check(const struct options *options)
{
	enum exit_status status = EXIT_CANNOT_RUN;
	struct check check = {
		.suite = {
			.names = options->operands,
			.name_count = options->operand_count,
			.with_experiments = options->report || options->list,
			.sample = marked_run,
		},
	};
	bool named_rightly;

	machine_read(&check.machine);
	if (!machine_is_served(&check.machine))
		return EXIT_CANNOT_RUN;
	check.suite.cpu = check.machine.platform.cpu;

	named_rightly = list_tests(&check);
	if (named_rightly && options->list) {
		print_list(&check.suite, options->json);
		status = EXIT_RIGHT;
	} else if (named_rightly && prepare(&check, options)) {
		suite_clear(&check.suite);
		status = run_tests(&check, options);
	}
	suite_clear(&check.suite);
	return status;
}
