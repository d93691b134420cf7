// SPDX-License-Identifier: GPL-2.0
/* Opens that race with insmod, or meet a limit.  Each case starts with the module unloaded. */
#include <sched.h>
#include <sys/resource.h>

#include "sampler.h"

CASE(a_filter_works_as_soon_as_its_term_is_in_sysfs)
{
	for (unsigned int round = 0; round < 3; round++) {
		struct perf_event_attr attr = marked(MEMORY_FIELDS);
		pid_t loader = fork();
		struct sampler sampler;

		if (!loader)
			_exit(load_module());
		while (access(PMU_DIR "/format/loads_only", F_OK))
			sched_yield();
		sampler = sampler_start(with_term(attr, "loads_only", 1));
		wait_for_success(loader);

		EQUAL(samples_after(&sampler, TYPE_STORE, 0), 0);
		EQUAL(samples_after(&sampler, TYPE_LOAD, 0), 1);
		sampler_close(&sampler);
		EQUAL(unload_module(), 0);
	}
}

/* The errors that docs/reference.md lists for a caller that cannot map one more page. */
CASE(page_sizes_at_a_tight_limit_open_or_give_the_listed_error)
{
	struct perf_event_attr attr = user_faults(PAGE_SIZES);
	const struct rlimit none = {};
	pid_t children[2];
	bool ours;

	need_page_sizes();
	EQUAL(load_module(), 0);
	ours = supplies("page-sizes");
	for (unsigned int i = 0; i < ARRAY_SIZE(children); i++) {
		children[i] = fork();
		if (children[i])
			continue;
		if (i)
			CHECK(!mlockall(MCL_FUTURE) && !setrlimit(RLIMIT_MEMLOCK, &none) &&
			      write_text("/proc/sys/kernel/perf_event_paranoid", "2") &&
			      !setuid(65534));
		else
			CHECK(!setrlimit(RLIMIT_AS, &none));
		EQUAL(open_verdict(&attr), !ours ? 0 : i ? EAGAIN : ENOMEM);
		_exit(0);
	}
	wait_for_success(children[0]);
	wait_for_success(children[1]);
	EQUAL(unload_module(), 0);
}
