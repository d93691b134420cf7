// SPDX-License-Identifier: GPL-2.0
/*
 * pmutest [--without-module] NAME...   run the cases of NAME.c, or the case NAME
 * pmutest TOOL ARG...                  run a tool
 */
#include <fnmatch.h>
#include <stdarg.h>

#include "pmutest.h"

#define SKIPPED		77
#define LACKS_MODULE	78
#define TIME_LIMIT	120

static char *skip_reason;
static bool expect_failure;

/* How a case fails for want of the module.  Any other failure is one of its set-up. */
static const char *const symptoms[] = {
	"perf_event_open: EINVAL",
	"open_verdict(*) is 0x16 (22), not 0 (0)",
	"alias (*",
	"format (*",
	"*.addr is *",
	"*.data_src is *",
	"*.weight is *",
};

void fail_at(const char *file, int line, const char *format, ...)
{
	char message[1 << 16];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);

	for (size_t i = 0; expect_failure && i < ARRAY_SIZE(symptoms); i++)
		if (!fnmatch(symptoms[i], message, 0))
			exit(LACKS_MODULE);
	printf("# %s:%d: %s\n", basename(file), line, message);
	exit(1);
}

void equal_at(const char *file, int line, const char *what, uint64_t got, uint64_t wanted)
{
	if (got != wanted)
		fail_at(file, line,
			"%s is %#" PRIx64 " (%" PRId64 "), not %#" PRIx64 " (%" PRId64 ")", what,
			got, got, wanted, wanted);
}

void skip(const char *why)
{
	strcpy(skip_reason, why);
	exit(SKIPPED);
}

static void run_case(const struct entry *entry)
{
	const char *suffix = expect_failure ? " fails without the module" : "";
	pid_t child = fork();
	bool passed;
	int status;

	if (!child) {
		alarm(TIME_LIMIT);
		entry->test();
		exit(0);
	}
	waitpid(child, &status, 0);

	if (status == W_EXITCODE(SKIPPED, 0)) {
		printf("ok %s%s # SKIP %s\n", entry->name, suffix, skip_reason);
		return;
	}
	if (WIFSIGNALED(status))
		printf("# %s\n", strsignal(WTERMSIG(status)));
	passed = status == W_EXITCODE(expect_failure ? LACKS_MODULE : 0, 0);
	printf("%s %s%s\n", passed ? "ok" : "not ok", entry->name, suffix);
}

static bool is_chosen(const struct entry *entry, const char *name)
{
	const char *file = basename(entry->file);
	size_t length = strlen(name);

	if (!entry->test || (expect_failure && !entry->is_feature))
		return false;
	return !strcmp(entry->name, name) ||
	       (!strncmp(file, name, length) && !strcmp(file + length, ".c"));
}

/* A failed case says so itself, so the status only tells whether all could be run. */
int main(int argc, char **argv)
{
	const struct entry *const *entry;

	setlinebuf(stdout);
	skip_reason = mmap(NULL, 256, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	CHECK(argc > 1);

	for (entry = __start_entries; entry < __stop_entries; entry++)
		if ((*entry)->tool && !strcmp((*entry)->name, argv[1]))
			return (*entry)->tool(argc - 2, argv + 2);

	expect_failure = !strcmp(argv[1], "--without-module");
	for (argv += 1 + expect_failure; *argv; argv++) {
		unsigned int planned = 0;

		for (entry = __start_entries; entry < __stop_entries; entry++)
			planned += is_chosen(*entry, *argv);
		if (!planned) {
			printf("not ok pmutest has no case '%s'\n", *argv);
			return 1;
		}
		printf("1..%u\n", planned);
		for (entry = __start_entries; entry < __stop_entries; entry++)
			if (is_chosen(*entry, *argv))
				run_case(*entry);
	}
	return 0;
}
