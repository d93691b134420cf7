// SPDX-License-Identifier: GPL-2.0
/* Benchmarks for "tests/vm --icount", where a nanosecond is an instruction. */
#include <sched.h>
#include <signal.h>
#include <sys/platform/ppc.h>
#include <sys/resource.h>

#include "sampler.h"

#define PLAIN	(PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME)
#define MEMORY	(PLAIN | MEMORY_FIELDS)
#define SIZED	(MEMORY | PERF_SAMPLE_DATA_PAGE_SIZE)

/* The least of this many, which leaves out timer ticks and first-time costs. */
#define ROUNDS	60

static void report(const char *name, uint64_t ticks)
{
	printf("%s %" PRIu64 "\n", name, ticks * 1000000000 / __ppc_get_timebase_freq());
}

static void time_sample(const char *name, struct perf_event_attr attr, char *address)
{
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 5, 1), address);
	struct sampler sampler;

	if (open_verdict(&attr))
		return;
	touch(address);
	sampler = sampler_start(attr);
	stimulus.mmcra = MMCRA_LATENCY(50, 1);
	stimulus.repeat = ROUNDS - 1;
	report(name, fire(stimulus));
	EQUAL(sampler_drain(&sampler), ROUNDS);
	sampler_close(&sampler);
}

static void time_call(const char *name, int (*call)(const void *), const void *argument)
{
	uint64_t least = UINT64_MAX;

	for (unsigned int i = 0; i < ROUNDS; i++) {
		uint64_t start = __ppc_get_timebase(), ticks;

		if (call(argument))
			return;
		ticks = __ppc_get_timebase() - start;
		least = ticks < least ? ticks : least;
	}
	report(name, least);
}

static int read_count(const void *fd)
{
	uint64_t count;

	return read(*(const int *)fd, &count, sizeof(count)) < 0;
}

static int yield(const void *unused)
{
	return sched_yield();
}

static void time_counting(void)
{
	struct perf_event_attr attr = marked(0);
	struct sampler timed;
	pid_t child;
	int fd;

	attr.sample_period = 0;
	attr.disabled = 0;
	fd = open_self(&attr);
	time_call("read", read_count, &fd);

	/* Under FIFO each yield is exactly one switch away and one back. */
	CHECK(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	child = fork();
	while (!child)
		sched_yield();
	time_call("switch", yield, NULL);
	timed = sampler_start(sampling(PERF_TYPE_RAW, 0x201e2, MEMORY));
	time_call("switch-timed", yield, NULL);
	sampler_close(&timed);
	kill(child, SIGKILL);
	waitpid(child, NULL, 0);
	CHECK(!sched_setscheduler(0, SCHED_OTHER, &(struct sched_param){ 0 }));
	close(fd);
}

/* cost: prints "NAME INSTRUCTIONS" for all that this kernel will do. */
TOOL(cost)
{
	struct perf_event_attr plain = marked(PLAIN), memory = marked(MEMORY),
			       sized = marked(SIZED);
	struct perf_event_attr clock =
		sampling(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK, PLAIN);
	struct perf_event_attr filtered = memory;
	const struct pages *kinds = map_every_kind();

	pin_to_cpu(0);
	filtered.config2 = 1ULL << 32;
	time_sample("plain", plain, kinds[0].start);
	time_sample("memory", memory, kinds[0].start);
	time_sample("filtered", filtered, kinds[0].start);
	time_sample("struct", marked(MEMORY ^ PERF_SAMPLE_WEIGHT_TYPE), kinds[0].start);
	time_sample("sized", sized, kinds[0].start);
	time_sample("sized-huge", sized, kinds[1].start);
	time_sample("plain-callchain", marked(PLAIN | PERF_SAMPLE_CALLCHAIN), kinds[0].start);
	time_sample("memory-callchain", marked(MEMORY | PERF_SAMPLE_CALLCHAIN), kinds[0].start);
	time_sample("sized-callchain", marked(SIZED | PERF_SAMPLE_CALLCHAIN), kinds[0].start);
	time_counting();

	time_call("open", open_verdict, &plain);
	time_call("open-software", open_verdict, &clock);
	time_call("open-sized", open_verdict, &sized);

	for (unsigned int i = 0; i < 1000; i++)
		CHECK(open_self(open_verdict(&sized) ? &memory : &sized) >= 0);
	time_sample("memory-1000", memory, kinds[0].start);
	time_sample("sized-1000", sized, kinds[0].start);
	time_call("open-1000", open_verdict, &plain);
	return 0;
}

/* command_cost NAME COMMAND...: CPU time, which leaves out its sleeps. */
TOOL(command_cost)
{
	uint64_t least = UINT64_MAX;

	for (unsigned int i = 0; i < 2; i++) {
		struct rusage usage;
		pid_t child = fork();
		uint64_t microseconds;
		int status;

		if (!child) {
			dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
			dup2(STDOUT_FILENO, STDERR_FILENO);
			execvp(argv[1], argv + 1);
			_exit(127);
		}
		CHECK(wait4(child, &status, 0, &usage) == child && !status);
		microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
			       usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
		least = microseconds < least ? microseconds : least;
	}
	printf("%s %" PRIu64 "\n", argv[0], least * 1000);
	return 0;
}
