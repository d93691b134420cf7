// SPDX-License-Identifier: GPL-2.0
/* What an ordinary user may do and see.  Each case starts and ends with the module unloaded. */
#include "sampler.h"

#define PARANOID	"/proc/sys/kernel/perf_event_paranoid"
#define NOBODY		65534
#define NR_REQUESTS	(1 << 8)

static int request_verdict(unsigned int request, uint64_t more_types)
{
	struct perf_event_attr attr =
		request & 1 ? sampling(PERF_TYPE_RAW, 0x400f0, MEMORY_FIELDS) : user_faults(0);
	bool whole_cpu = request & 4;
	int fd;

	/* The generic driver has no branch stacks, and stock RHEL 8.3 crashes if asked for one. */
	if (request & 1 && getenv("GENERIC_DRIVER"))
		request &= ~16;

	attr.exclude_kernel = !(request & 2);
	attr.sample_type |= (request & 8 ? PERF_SAMPLE_PHYS_ADDR : 0) |
			    (request & 16 ? PERF_SAMPLE_BRANCH_STACK : 0) |
			    (request & 32 ? PERF_SAMPLE_REGS_INTR : 0) | more_types;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_KERNEL;
	attr.sample_regs_intr = 1;
	attr.namespaces = !!(request & 64);

	fd = open_event(&attr, whole_cpu ? -1 : !!(request & 128), whole_cpu ? 0 : -1, -1);
	return fd < 0 ? -fd : close(fd);
}

static int *verdicts_for_nobody(uint64_t more_types)
{
	int *verdicts = (int *)mmap(NULL, NR_REQUESTS * sizeof(int), PROT_READ | PROT_WRITE,
				    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t child = fork();

	if (!child) {
		CHECK(!setuid(NOBODY));
		for (unsigned int request = 0; request < NR_REQUESTS; request++)
			verdicts[request] = request_verdict(request, more_types);
		_exit(0);
	}
	wait_for_success(child);
	return verdicts;
}

CASE(users_get_the_stock_verdict_at_every_paranoid_level)
{
	uint64_t new_types = getenv("NO_PAGE_SIZES") ? 0 : PAGE_SIZES;
	unsigned int granted = 0, denied = 0;
	const int *stock[5];

	for (int level = -1; level <= 3; level++) {
		CHECK(write_text(PARANOID, "%d", level));
		stock[level + 1] = verdicts_for_nobody(0);
	}

	EQUAL(load_module(), 0);
	for (int level = -1; level <= 3; level++) {
		const int *same, *sized;

		CHECK(write_text(PARANOID, "%d", level));
		same = verdicts_for_nobody(0);
		sized = verdicts_for_nobody(new_types);
		for (unsigned int request = 0; request < NR_REQUESTS; request++) {
			EQUAL(same[request], stock[level + 1][request]);
			EQUAL(sized[request], stock[level + 1][request]);
			granted += !same[request];
			denied += same[request] == EACCES;
		}
	}
	CHECK(granted && denied);
	EQUAL(unload_module(), 0);
}

static void sample_the_kernel_as_nobody(void)
{
	struct perf_event_attr attr =
		marked(PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_WEIGHT_STRUCT |
		       PERF_SAMPLE_DATA_PAGE_SIZE);
	struct stimulus stimulus = user_access(SIER(TYPE_STORE, 1, 0), (void *)LINEAR_ADDRESS);
	struct sampler sampler;
	struct sample sample;

	CHECK(!setuid(NOBODY));
	attr.exclude_kernel = 1;
	if (supplies("page-sizes"))
		attr.sample_type |= PERF_SAMPLE_CODE_PAGE_SIZE;
	sampler = sampler_start(attr);

	/* The hardware can sample a kernel instruction even when told not to count there. */
	stimulus.siar = LINEAR_ADDRESS;
	stimulus.sier2 = is_power10() ? ~SIER2(2047, 2047) : 0;
	fire(stimulus);
	sample = sampler_only(&sampler);
	EQUAL(sample.addr | sample.data_page_size | sample.code_page_size | sample.weight, 0);
	EQUAL(sample.data_src, expected_data_src(is_power10(), false, TYPE_STORE, 1, 0, 0));
}

CASE(users_see_no_kernel_address_page_size_or_stray_bit)
{
	pid_t child;

	need_page_sizes();
	CHECK(write_text(PARANOID, "2"));
	EQUAL(load_module(), 0);
	child = fork();
	if (!child) {
		sample_the_kernel_as_nobody();
		_exit(0);
	}
	wait_for_success(child);
	EQUAL(unload_module(), 0);
}
