// SPDX-License-Identifier: GPL-2.0
/* pmuext verify, when it is given a report of pmuext check. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/verify-report.h"
#include "evidence/replay.h"
#include "evidence/report-reader.h"
#include "evidence/tap.h"
#include "util/alloc.h"
#include "util/json.h"

/* Of a regular file alone: what is read from a pipe would be lost to the reader of recordings. */
static ssize_t read_start(const char *path, char *bytes, size_t size)
{
	struct stat status;
	ssize_t got;
	int fd;

	if (!strcmp(path, "-"))
		return pread(STDIN_FILENO, bytes, size, 0);
	if (stat(path, &status) || !S_ISREG(status.st_mode))
		return -1;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return -1;
	got = read(fd, bytes, size);
	close(fd);
	return got;
}

bool is_report(const char *path)
{
	char start[4 * KIB];
	ssize_t size = read_start(path, start, sizeof(start));

	return size > 0 && looks_like_report(start, size);
}

static void print_text(const struct report *report)
{
	const struct suite *suite = &report->suite;

	printf("TAP version 13\n# A report, judged again by the tables of pmuext %s for %s\n",
	       VERSION, suite->cpu->name);
	if (!strcmp(report->facts[FACT_PARTITION].text, PARTITION_EMULATOR))
		puts("# It is from an emulator or a model, and says nothing about POWER hardware");
	for (enum fact fact = 0; fact < FACTS; fact++)
		if (*report->facts[fact].text)
			printf("# %-11s %s\n", fact_name(fact), report->facts[fact].text);
	for (size_t i = 0; i < suite->result_count; i++)
		tap_print_result(suite, &suite->results[i]);
	tap_print_summary(suite);
}

static void print_json(const struct report *report, enum exit_status status, const char *error)
{
	static const char *const verdicts[] = {
		[EXIT_RIGHT] = "right", [EXIT_WRONG] = "wrong", [EXIT_CANNOT_RUN] = "incomplete",
		[EXIT_UNPROVEN] = "unproven",
	};

	json_open(NULL, '{');
	json_string("verdict", verdicts[status]);
	if (status == EXIT_CANNOT_RUN) {
		json_open("error", '{');
		json_string("cause", error);
		json_close('}');
	} else {
		json_string("cpu", report->suite.cpu->name);
		report_print_facts(report);
		tap_print_json(&report->suite);
	}
	json_close('}');
}

enum exit_status verify_report(const struct options *options)
{
	const char *path = options->operands[0];
	struct report report = { .suite.cpu = options->cpu };
	char *text = allocate(MAX_REPORT_SIZE + 2, 1);
	ssize_t size = read_start(path, text, MAX_REPORT_SIZE + 1);
	enum exit_status status = EXIT_CANNOT_RUN;
	struct phrase error = {};

	if (size < 0) {
		error = phrase("%m");
	} else if ((size_t)size > MAX_REPORT_SIZE) {
		error = phrase("a report cannot be over %s", size_in_words(MAX_REPORT_SIZE).text);
	} else if (report_parse(&report, text, size, &error)) {
		judge_again(&report.suite);
		status = suite_status(&report.suite);
	}

	if (options->json)
		print_json(&report, status, error.text);
	else if (status != EXIT_CANNOT_RUN)
		print_text(&report);
	if (status == EXIT_CANNOT_RUN)
		complain("%s: %s", path, error.text);
	suite_clear(&report.suite);
	free(text);
	return status;
}
