// SPDX-License-Identifier: GPL-2.0
/* soak CYCLES: loads and unloads the module while other tasks do their worst. */
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "sampler.h"

#define STUCK_SECONDS 60

static struct shared {
	atomic_bool stop;
	atomic_bool let_go;	/* open nothing that holds the module */
	atomic_ulong samples, sized_samples, opens, hotplugs, refusals;
} *shared;

/* Without the module an old kernel refuses the new types, and nothing else may go wrong. */
static bool try_start(struct sampler *sampler, struct perf_event_attr attr, int cpu)
{
	int fd;

	if (shared->let_go) {
		usleep(5000);
		return false;
	}
	fd = open_event(&attr, 0, cpu, -1);
	if (fd == -EINVAL && (attr.sample_type & NEW_TYPES)) {
		usleep(2000);
		return false;
	}
	shared->opens++;
	*sampler = sampler_of(attr, fd, 1 << 17);
	sampler_enable(sampler, true);
	return true;
}

static void finish(struct sampler *sampler)
{
	struct sample sample;

	sampler_enable(sampler, false);
	while (sampler_next(sampler, &sample)) {
		shared->samples++;
		if (sample.data_page_size)
			shared->sized_samples++;
	}
	sampler_close(sampler);
}

static void fork_and_exec(uint64_t *seed)
{
	uint64_t types = next_random(seed) >> 8 &
			 (NEW_TYPES | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_TID);
	struct perf_event_attr attr[] = { user_faults(types | PERF_SAMPLE_ADDR),
					  marked(MEMORY_FIELDS) };
	struct sampler faults, loads;
	pid_t child;

	attr[0].inherit = 1;
	attr[1].inherit = 1;
	pin_to_cpu(0);
	if (!try_start(&faults, attr[0], 0))
		return;
	if (try_start(&loads, attr[1], 0)) {
		child = fork();
		if (!child) {
			fire(user_access(SIER(TYPE_LOAD, 5, 1), environ));
			execl("/bin/true", "true", NULL);
			_exit(1);
		}
		/* Closed while the child may still be sampling. */
		finish(&loads);
		wait_for_success(child);
	}
	finish(&faults);
}

static const struct pages *kinds;

static void *churn(void *unused)
{
	for (unsigned int i = 0; !shared->stop; i++) {
		const struct pages *pages = &kinds[1 + i % 2];
		int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;

		if (i % 2)
			flags |= MAP_HUGETLB | __builtin_ctzl(pages->page_size) << MAP_HUGE_SHIFT;
		CHECK(mmap(pages->start, pages->page_size, PROT_READ | PROT_WRITE, flags, -1, 0) ==
		      pages->start);
		madvise(pages->start, pages->page_size, MADV_HUGEPAGE);
		touch(pages->start);
		/* Splits a transparent huge page. */
		mprotect(pages->start, base_page_size(), PROT_READ);
		usleep(20000);
	}
	return NULL;
}

static void sample_changing_pages(uint64_t *seed)
{
	struct perf_event_attr attr = marked(MEMORY_FIELDS | PERF_SAMPLE_PHYS_ADDR | PAGE_SIZES);
	struct sampler sampler;
	pthread_t thread;

	if (!kinds) {
		kinds = map_every_kind();
		CHECK(kinds[2].kind && !pthread_create(&thread, NULL, churn, NULL));
	}
	if (!try_start(&sampler, attr, -1))
		return;

	for (unsigned int i = 0; i < 4; i++) {
		struct stimulus stimulus =
			user_access(SIER(TYPE_LOAD, 1, 0), kinds[1 + i % 2].start);

		stimulus.as_nmi = i / 2;
		stimulus.repeat = 20;
		fire(stimulus);
	}
	finish(&sampler);
	usleep(next_random(seed) % 20000);
}

/* Keeps a task inside the event_init hook without a module reference. */
static void open_plain_events(uint64_t *seed)
{
	struct perf_event_attr attr = marked(PERF_SAMPLE_IP);

	for (unsigned int i = 0; i < 20; i++) {
		EQUAL(open_verdict(&attr), 0);
		shared->opens++;
	}
	usleep(next_random(seed) % 10000);
}

static void toggle_a_cpu(uint64_t *seed)
{
	char path[64];

	snprintf(path, sizeof(path), "/sys/devices/system/cpu/cpu%u/online",
		 1 + (unsigned int)(next_random(seed) >> 8) % 3);
	CHECK(write_text(path, "0"));
	usleep(20000);
	CHECK(write_text(path, "1"));
	shared->hotplugs++;
	usleep(400000);
}

static pid_t start_worker(void (*step)(uint64_t *seed), uint64_t seed)
{
	pid_t worker = fork();

	if (worker)
		return worker;
	while (!shared->stop)
		step(&seed);
	_exit(0);
}

static void unload_under_load(void)
{
	time_t deadline = time(NULL) + STUCK_SECONDS;
	int err;

	for (unsigned int tries = 0; (err = unload_module()); tries++) {
		EQUAL(err, EWOULDBLOCK);
		CHECK(time(NULL) < deadline);
		shared->refusals++;
		shared->let_go = tries > 10;
		usleep(2000);
	}
	shared->let_go = false;
}

TOOL(soak)
{
	static void (*const steps[])(uint64_t *) = {
		fork_and_exec, sample_changing_pages, open_plain_events, toggle_a_cpu,
	};
	struct perf_event_attr plain = marked(PERF_SAMPLE_IP);
	pid_t workers[ARRAY_SIZE(steps)];
	int cycles = atoi(argv[0]);

	/*
	 * Keeps perf's scheduler hooks patched in.  On several emulated CPUs a static key
	 * seems now and then not to switch, even with an inert module, and perf would warn.
	 */
	CHECK(open_self(&plain) >= 0);

	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++)
		workers[i] = start_worker(steps[i], i + 1);

	for (int cycle = 0; cycle < cycles; cycle++) {
		EQUAL(load_module(), 0);
		usleep(50000);
		unload_under_load();
		EQUAL(waitpid(-1, NULL, WNOHANG), 0);
	}

	shared->stop = true;
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++)
		wait_for_success(workers[i]);

	printf("# %d cycles: %lu opens, %lu samples (%lu with a page size), ", cycles,
	       shared->opens, shared->samples, shared->sized_samples);
	printf("%lu CPUs replugged, %lu rmmods refused\n", shared->hotplugs, shared->refusals);
	CHECK(shared->sized_samples && shared->hotplugs && shared->refusals);
	return 0;
}
