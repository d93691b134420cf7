// SPDX-License-Identifier: GPL-2.0
/* The terms that filter, and what a discarded sample leaves behind. */
#include <poll.h>
#include <signal.h>
#include <sys/timerfd.h>

#include "sampler.h"

static char data;

/* Counts the cycles from a marked load's issue to its finish, on every CPU. */
static struct perf_event_attr timed_loads(uint64_t sample_type, uint64_t ldlat)
{
	struct perf_event_attr attr = marked(sample_type);

	attr.config = 0x34200401e0;
	set_term(&attr, "ldlat", ldlat);
	return attr;
}

FEATURE(ldlat_keeps_latencies_from_its_value_up)
{
	static const uint64_t sample_types[] = { MEMORY_FIELDS, PERF_SAMPLE_IP };

	for (size_t i = 0; i < ARRAY_SIZE(sample_types); i++) {
		struct sampler sampler = sampler_start(timed_loads(sample_types[i], 32));

		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(0, 0)), 0);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(31, 0)), 0);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(32, 0)), 1);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(7, 1)), 0);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(8, 1)), 1);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(127, 7)), 1);
		sampler_close(&sampler);
	}
}

FEATURE(ldlat_works_on_events_that_set_no_threshold)
{
	static const char *const names[] = { "PM_MRK_LD_MISS_L1", "mem-loads" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct sampler sampler = sampler_start(with_term(named(names[i], 0), "ldlat", 200));

		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(49, 1)), 0);
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(50, 1)), 1);
		sampler_close(&sampler);
	}
}

FEATURE(a_filter_that_cannot_work_is_refused)
{
	static const char *const terms[] = { "ldlat", "loads_only", "stores_only" };
	/* A threshold counter that never starts, and one that counts nothing. */
	static const uint64_t untimed_codes[] = { 0x200401e0, 0x34000401e0 };
	const struct perf_event_attr unmarked[] = {
		sampling(PERF_TYPE_RAW, PM_LD_MISS_L1, MEMORY_FIELDS),
		sampling(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, MEMORY_FIELDS),
	};

	for (size_t i = 0; i < ARRAY_SIZE(untimed_codes); i++) {
		struct perf_event_attr attr = sampling(PERF_TYPE_RAW, untimed_codes[i], 0);

		set_term(&attr, "ldlat", 30);
		EQUAL(open_verdict(&attr), EINVAL);
	}
	for (size_t i = 0; i < ARRAY_SIZE(unmarked) * ARRAY_SIZE(terms); i++) {
		struct perf_event_attr attr = unmarked[i / ARRAY_SIZE(terms)];

		EQUAL(open_verdict(&attr), 0);
		set_term(&attr, terms[i % ARRAY_SIZE(terms)], 1);
		EQUAL(open_verdict(&attr), EINVAL);
	}
}

static int get_counting_errno(struct perf_event_attr attr)
{
	attr.sample_period = 0;
	return open_verdict(&attr);
}

FEATURE(a_counting_event_takes_only_the_filters_that_the_hardware_applies)
{
	const struct perf_event_attr loads = named("mem-loads", 0), stores = named("mem-stores", 0);
	const struct perf_event_attr slow = named("mem-loads-slow", 0);
	const struct perf_event_attr own_cmp = with_term(slow, "thresh_cmp", 20);

	EQUAL(get_counting_errno(loads), is_cpu("power8") ? EINVAL : 0);
	EQUAL(get_counting_errno(with_term(loads, "loads_only", 1)), is_cpu("power8") ? EINVAL : 0);
	EQUAL(get_counting_errno(with_term(loads, "ldlat", 30)), EINVAL);
	EQUAL(get_counting_errno(with_term(marked(0), "loads_only", 1)), EINVAL);
	EQUAL(get_counting_errno(with_term(marked(0), "stores_only", 1)), EINVAL);
	EQUAL(get_counting_errno(with_term(marked(0), "ldlat", 30)), EINVAL);

	EQUAL(get_counting_errno(stores), 0);
	EQUAL(get_counting_errno(with_term(stores, "stores_only", 1)), 0);
	EQUAL(get_counting_errno(with_term(sampling(PERF_TYPE_RAW, stores.config, 0), "loads_only",
					   1)), EINVAL);

	EQUAL(get_counting_errno(slow), 0);
	EQUAL(get_counting_errno(with_term(slow, "ldlat", 200)), 0);
	EQUAL(get_counting_errno(own_cmp), 0);
	EQUAL(get_counting_errno(with_term(own_cmp, "ldlat", 200)), EINVAL);
}

/* An event that is older than the module can still merge its stages into MMCRA. */
FEATURE(ldlat_discards_a_sample_whose_latency_is_unknown)
{
	struct sampler sampler = sampler_start(timed_loads(MEMORY_FIELDS, 32));
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), &data);

	stimulus.mmcra = MMCRA_LATENCY(100, 0) | 0x4200;
	fire(stimulus);
	EQUAL(sampler_drain(&sampler), 0);
}

static bool keeps(uint64_t sample_type, uint64_t ldlat, unsigned int weight, unsigned int finish)
{
	struct sampler sampler = sampler_start(with_term(named("mem-loads", sample_type), "ldlat",
							 ldlat));
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), &data);
	struct sample sample;
	bool kept;

	stimulus.mmcra = weight < 256 ? MMCRA_LATENCY(weight, 0) : MMCRA_LATENCY(weight / 64, 3);
	stimulus.sier2 = SIER2(finish, 3);
	fire(stimulus);
	kept = sampler_next(&sampler, &sample);
	if (kept && sample_type == PERF_SAMPLE_WEIGHT)
		EQUAL(sample.weight, weight);
	sampler_close(&sampler);
	return kept;
}

CASE(ldlat_goes_by_the_finish_cycles_from_power10)
{
	const uint64_t types[] = {
		0, PERF_SAMPLE_WEIGHT, getenv("NO_PAGE_SIZES") ? 0 : PERF_SAMPLE_WEIGHT_STRUCT,
	};

	if (!is_power10())
		skip("this CPU has no finish cycles");
	for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
		/* An L1 hit that waited for older instructions, and an L2 hit. */
		EQUAL(keeps(types[i], 30, 576, 7), false);
		EQUAL(keeps(types[i], 30, 88, 29), false);
		EQUAL(keeps(types[i], 30, 88, 30), true);
		/* Beyond the 11 bits of the finish cycles. */
		EQUAL(keeps(types[i], 2047, 64, 2047), true);
		EQUAL(keeps(types[i], 4096, 4096, 2047), true);
		EQUAL(keeps(types[i], 4096, 4032, 2047), false);
		EQUAL(keeps(types[i], 4096, 8192, 7), false);
	}
}

FEATURE(the_filter_has_the_last_word_on_slow_loads)
{
	struct perf_event_attr slow = named("mem-loads-slow", MEMORY_FIELDS);
	struct sampler sampler = sampler_start(slow);

	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(63, 0)), 0);
	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(64, 0)), 1);
	sampler_close(&sampler);

	/* The hardware is told 400. */
	sampler = sampler_start(with_term(slow, "ldlat", 403));
	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(100, 1)), 0);
	EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(101, 1)), 1);
}

FEATURE(discarded_samples_are_counted)
{
	struct perf_event_attr attr = timed_loads(MEMORY_FIELDS, 100);
	struct sampler sampler;

	attr.sample_period = 1000;
	sampler = sampler_start(attr);
	for (unsigned int i = 0; i < 50; i++)
		EQUAL(samples_after(&sampler, TYPE_LOAD, MMCRA_LATENCY(i % 2 * 100, 0)), i % 2);
	EQUAL(count_of(sampler.fd), 50 * 1000);
}

FEATURE(a_storm_of_discarded_samples_is_throttled)
{
	struct sampler sampler = sampler_start(timed_loads(MEMORY_FIELDS, 100));
	struct stimulus storm = user_access(SIER(TYPE_LOAD, 1, 0), &data);

	storm.repeat = 500;
	limit_sample_rate(1000);
	fire(storm);
	limit_sample_rate(10000000);

	EQUAL(sampler_drain(&sampler), 0);
	CHECK(sampler.throttles);
}

static struct sampler signalling_loads(sigset_t *signals)
{
	struct perf_event_attr attr = with_term(marked(MEMORY_FIELDS), "loads_only", 1);
	struct sampler sampler;

	attr.wakeup_events = 1;
	sampler = sampler_of(attr, open_self(&attr), 1 << 16);
	sigemptyset(signals);
	sigaddset(signals, SIGRTMIN);
	CHECK(!sigprocmask(SIG_BLOCK, signals, NULL));
	CHECK(!fcntl(sampler.fd, F_SETFL, O_ASYNC) && !fcntl(sampler.fd, F_SETSIG, SIGRTMIN) &&
	      !fcntl(sampler.fd, F_SETOWN, getpid()));
	return sampler;
}

/* Which runs any irq_work.  Sleeping would also put the event on its counter afresh. */
static void spin_until_a_timer_interrupt(void)
{
	const struct itimerspec soon = { .it_value.tv_nsec = 100000 };
	int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
	uint64_t expirations;

	CHECK(!timerfd_settime(timer, 0, &soon, NULL));
	while (read(timer, &expirations, sizeof(expirations)) < 0)
		EQUAL(errno, EAGAIN);
	close(timer);
}

/* The si_code of the one signal that an access of this type causes, or 0. */
static int signal_after(const sigset_t *signals, unsigned int type, bool as_nmi)
{
	struct stimulus stimulus = user_access(SIER(type, 1, 0), &data);
	const struct timespec now = {};
	siginfo_t info = {};

	stimulus.as_nmi = as_nmi;
	fire(stimulus);
	spin_until_a_timer_interrupt();
	sigtimedwait(signals, &info, &now);
	CHECK(sigtimedwait(signals, NULL, &now) < 0);
	return info.si_code;
}

FEATURE(discarded_samples_get_no_signal_wakeup_or_refresh_count)
{
	pin_to_cpu(0);
	for (unsigned int all = 0; all < 2 * 4; all++) {
		unsigned int limit = all / 2;
		bool as_nmi = all % 2;
		sigset_t signals;
		struct sampler sampler = signalling_loads(&signals);
		struct pollfd ring = { sampler.fd, POLLIN };

		CHECK(!ioctl(sampler.fd, PERF_EVENT_IOC_REFRESH, limit));
		for (unsigned int kept = 1; kept <= (limit ?: 2); kept++) {
			for (unsigned int i = 0; i < 3; i++)
				EQUAL(signal_after(&signals, TYPE_STORE, as_nmi), 0);
			EQUAL(poll(&ring, 1, 0), 0);
			EQUAL(signal_after(&signals, TYPE_LOAD, as_nmi),
			      kept == limit ? POLL_HUP : POLL_IN);
			EQUAL(poll(&ring, 1, 0), 1);
			EQUAL(sampler_drain(&sampler), 1);
		}
		if (limit)
			EQUAL(signal_after(&signals, TYPE_LOAD, as_nmi), 0);
		sampler_close(&sampler);
	}
}

CASE(sigtrap_is_refused_beside_a_filter)
{
	struct perf_event_attr attr = marked(MEMORY_FIELDS);

	attr.sigtrap = 1;
	attr.remove_on_exec = 1;
	if (open_verdict(&attr) == EINVAL)
		skip("the kernel has no sigtrap");
	EQUAL(open_verdict(&attr), 0);
	set_term(&attr, "ldlat", 30);
	EQUAL(open_verdict(&attr), EOPNOTSUPP);
}
