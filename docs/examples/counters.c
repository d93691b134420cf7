// SPDX-License-Identifier: GPL-2.0
/* Two threads that share no variable, but share a cache line.  -DPADDING=128 parts them. */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#ifndef PADDING
#define PADDING 64	/* a line on x86 */
#endif

static struct {
	atomic_long received __attribute__((aligned(PADDING)));
	atomic_long sent __attribute__((aligned(PADDING)));
} counters __attribute__((aligned(128)));

/* One load and one store, which the compiler may not leave out. */
static inline void increment(atomic_long *counter)
{
	long count = atomic_load_explicit(counter, memory_order_relaxed);

	atomic_store_explicit(counter, count + 1, memory_order_relaxed);
}

static void *count_received(void *unused)
{
	for (;;)
		increment(&counters.received);
}

static void *count_sent(void *unused)
{
	for (;;)
		increment(&counters.sent);
}

static void start_on(int cpu, void *(*count)(void *))
{
	pthread_t thread;
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(cpu, &one);
	pthread_create(&thread, NULL, count, NULL);
	pthread_setaffinity_np(thread, sizeof(one), &one);
}

int main(void)
{
	int first = 0, last = CPU_SETSIZE - 1;
	cpu_set_t allowed;

	/* Far apart, since threads that the scheduler keeps on one core share its caches. */
	if (sched_getaffinity(0, sizeof(allowed), &allowed))
		return 1;
	while (!CPU_ISSET(first, &allowed))
		first++;
	while (!CPU_ISSET(last, &allowed))
		last--;

	start_on(first, count_received);
	start_on(last, count_sent);
	sleep(2);
	return 0;
}
