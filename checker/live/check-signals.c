// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "evidence/judgements.h"
#include "evidence/test-latency.h"
#include "live/check-signals.h"
#include "live/marked-runs.h"
#include "util/clock.h"

/* With 29 loads of 30 discarded, so many are not all kept by luck. */
#define LIMIT		5

/* The event is given up after both. */
#define MOST_MS		2000
#define MOST_STEPS	200

static u64 signals;

static void count_signal(int number)
{
	__atomic_fetch_add(&signals, 1, __ATOMIC_RELAXED);
}

static void sample_to_limit(struct capture *capture, struct workload *workload)
{
	u64 deadline = now_ns() + MOST_MS * NS_PER_MS;
	int fd = capture->event.fd;

	fcntl(fd, F_SETOWN, getpid());
	fcntl(fd, F_SETFL, O_ASYNC);
	ioctl(fd, PERF_EVENT_IOC_REFRESH, LIMIT);
	for (unsigned int step = 0; step < MOST_STEPS || now_ns() < deadline; step++) {
		workload->step(workload);
		event_drain(&capture->event, &capture->visitor);
		if (capture->run->samples >= LIMIT)
			break;
	}
	event_disable(&capture->event);
	event_drain(&capture->event, &capture->visitor);
}

static struct verdict judge_refresh(struct check *check)
{
	struct sigaction action = { .sa_handler = count_signal, .sa_flags = SA_RESTART };
	struct capture capture;
	struct request request;
	struct verdict result;
	struct run *run;
	sigset_t wanted;

	if (check->suite.no_marking)
		return suite_unsampled(&check->suite);
	if (!marked_run_prepare(check, LDLAT_LOADS, WORK_FEW_SLOW, &request, &result))
		return result;

	/* The handler stays, as a signal may come late. */
	sigaction(SIGIO, &action, NULL);
	sigemptyset(&wanted);
	sigaddset(&wanted, SIGIO);
	pthread_sigmask(SIG_UNBLOCK, &wanted, NULL);

	if (capture_begin(&capture, &check->machine, &request, &check->workload))
		sample_to_limit(&capture, &check->workload);
	run = capture_end(&capture);
	result = judge_signals(run, LIMIT, __atomic_load_n(&signals, __ATOMIC_RELAXED));
	run_free(run);
	return result;
}

void check_signals(struct check *check)
{
	if (suite_begin(&check->suite, "signals",
			"a discarded sample gets no signal and no REFRESH count"))
		suite_end(&check->suite, judge_refresh(check));
}
