// SPDX-License-Identifier: GPL-2.0
/*
 * Ways to make init fail without changing its code.
 *
 * fail_allocations STRIDE: makes the allocations of insmod fail, one at a time.
 */
#include <glob.h>
#include <sched.h>
#include <sys/klog.h>

#include "sampler.h"

#define SYSLOG_READ_ALL	3
#define SYSLOG_CLEAR	5

/* At each end of init every step differs.  Between them, one step repeats for each event. */
#define DISTINCT_STEPS	30

/* The same step comes a little earlier or later, as the kernel's id trees grow and shrink. */
#define JITTER		4

#define NEVER		1000000

static size_t published_files(void)
{
	glob_t files;
	size_t count;

	CHECK(!glob(PMU_DIR "/[ef]*/*", 0, NULL, &files));
	count = files.gl_pathc;
	globfree(&files);
	return count;
}

/* Returns insmod's errno, and through @made how many allocations it made, up to @nth. */
static int load_failing(const char *parameters, unsigned int nth, unsigned int *made)
{
	int module = open("/book3s_pmu_ext.ko", O_RDONLY);
	int fail_nth = open("/proc/thread-self/fail-nth", O_RDWR), err;
	char text[16] = {};

	CHECK(dprintf(fail_nth, "%u", nth) > 0);
	err = syscall(SYS_finit_module, module, parameters, 0) ? errno : 0;
	CHECK(pread(fail_nth, text, sizeof(text) - 1, 0) > 0 && write(fail_nth, "0", 1) == 1);
	*made = nth - atoi(text);
	close(fail_nth);
	close(module);
	return err;
}

/* Fails the case on a kernel warning, and prints the cause that the module named. */
static bool print_cause(void)
{
	static char log[1 << 16];
	const char *cause;
	int length = klogctl(SYSLOG_READ_ALL, log, sizeof(log) - 1);

	CHECK(length >= 0);
	log[length] = '\0';
	klogctl(SYSLOG_CLEAR, NULL, 0);
	if (strstr(log, "WARNING:") || strstr(log, "BUG"))
		fail_at(__FILE__, __LINE__, "%s", log);

	cause = strstr(log, "book3s_pmu_ext: cannot");
	if (cause)
		printf("%.*s\n", (int)strcspn(cause, "\n"), cause);
	return cause;
}

static int stock_verdict;
static size_t stock_files;

static int sized_verdict(void)
{
	struct perf_event_attr sized = user_faults(PAGE_SIZES);

	return open_verdict(&sized);
}

/* Returns whether the allocation was one that init cannot do without. */
static bool fail_allocation(unsigned int nth, bool past_the_loader)
{
	unsigned int made;
	int err = load_failing("", nth, &made);
	bool named = print_cause();

	/* The kernel does without some of its allocations, and the loader's name nothing. */
	if (!err) {
		EQUAL(sized_verdict(), 0);
		CHECK(published_files() > stock_files + 140);
		EQUAL(unload_module(), 0);
	} else if (named || past_the_loader) {
		EQUAL(err, ENOMEM);
		CHECK(named);
	}
	CHECK(access(MODULE_DIR, F_OK));
	EQUAL(published_files(), stock_files);
	EQUAL(sized_verdict(), stock_verdict);
	return named;
}

/* Several are tried, since kmemleak's own, which may fail, come between the others. */
static bool init_has_begun_by(unsigned int nth)
{
	for (unsigned int i = 0; i < JITTER; i++)
		if (fail_allocation(nth + i, false))
			return true;
	return false;
}

TOOL(fail_allocations)
{
	unsigned int first, total, named = 0, stride = atoi(argv[0]);

	stock_verdict = sized_verdict();
	stock_files = published_files();
	EQUAL(load_failing("", NEVER, &total), 0);
	EQUAL(unload_module(), 0);

	/* Spare the loader up to the parameters: it warns if it cannot set up jump labels. */
	EQUAL(load_failing("onchip=neither", NEVER, &first), EINVAL);
	for (unsigned int step = 256; step >= JITTER; step /= 2)
		while (first < total && !init_has_begun_by(first + step))
			first += step;

	for (unsigned int nth = first + 1; nth <= total + JITTER;
	     nth += named < DISTINCT_STEPS || nth + stride + DISTINCT_STEPS > total ? 1 : stride)
		named += fail_allocation(nth, named > JITTER);

	printf("%u of init's %u allocations made to fail\n", named, total - first);
	CHECK(named > DISTINCT_STEPS);
	return 0;
}

/* Its open waits for the load's outcome.  Without the module the filter would be ignored. */
CASE(a_failed_load_lets_no_event_open_while_its_terms_are_in_sysfs)
{
	struct perf_event_attr counting = marked(0);
	unsigned int total, made, failure_count = 0;

	EQUAL(load_failing("", NEVER, &total), 0);
	counting.sample_period = 0;
	set_term(&counting, "ldlat", 30);
	EQUAL(unload_module(), 0);

	/* These fall among the last names, which are published after the terms. */
	for (unsigned int nth = total - 2 * DISTINCT_STEPS; failure_count < 3; nth++) {
		pid_t loader = fork();
		int status, open_errno;
		bool term_exists;

		if (!loader)
			_exit(load_failing("", nth, &made));
		while (access(PMU_DIR "/format/ldlat", F_OK))
			sched_yield();
		open_errno = open_verdict(&counting);
		term_exists = !access(PMU_DIR "/format/ldlat", F_OK);

		EQUAL(waitpid(loader, &status, 0), loader);
		EQUAL(open_errno, term_exists ? EINVAL : 0);
		if (status)
			failure_count++;
		else
			EQUAL(unload_module(), 0);
	}
}

/* replace OLD NEW: copies a file, with NEW in place of each string OLD, which is no shorter. */
TOOL(replace)
{
	static char file[1 << 22];
	size_t size = fread(file, 1, sizeof(file), stdin), length = strlen(argv[0]) + 1;

	for (char *at = file; (at = memmem(at, file + size - at, argv[0], length)); at++)
		strcpy(at, argv[1]);
	return fwrite(file, 1, size, stdout) != size;
}
