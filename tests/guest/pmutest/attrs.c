// SPDX-License-Identifier: GPL-2.0
/* Awkward attr structures: with the new sample types, each fares as it does without them. */
#include <pthread.h>

#include "sampler.h"

#define SIZED (PERF_SAMPLE_ADDR | PAGE_SIZES)

TOOL(has_page_sizes)
{
	struct perf_event_attr attr = user_faults(PAGE_SIZES);

	return !!open_verdict(&attr);
}

/* An attr whose first @readable bytes end a mapping. */
static struct perf_event_attr *attr_at_edge(size_t readable, uint32_t size, uint64_t sample_type)
{
	struct perf_event_attr attr = user_faults(sample_type);
	char *pages = map_base_pages(3), *edge = pages + 2 * base_page_size();

	attr.size = size;
	memcpy(edge - readable, &attr, readable < sizeof(attr) ? readable : sizeof(attr));
	CHECK(!mprotect(edge, base_page_size(), PROT_NONE));
	return (struct perf_event_attr *)(edge - readable);
}

FEATURE(short_long_and_cut_attrs)
{
	const uint32_t page = base_page_size();
	const struct { uint32_t readable, size; int verdict;
	} cases[] = {
		{ 0, 112, EFAULT },
		{ 8, 112, EFAULT },
		{ 32, 112, EFAULT },
		{ 104, 112, EFAULT },
		{ 64, 0, 0 },
		{ 64, 64, 0 },
		{ 72, 72, 0 },
		{ 112, 112, 0 },
		{ 112, 56, E2BIG },
		{ 512, 512, 0 },
		{ 504, 512, EFAULT },
		{ page, page, 0 },
		{ page + 8, page + 8, E2BIG },
	};

	need_page_sizes();
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EQUAL(open_verdict(attr_at_edge(cases[i].readable, cases[i].size, 0)),
		      cases[i].verdict);
		EQUAL(open_verdict(attr_at_edge(cases[i].readable, cases[i].size, NEW_TYPES)),
		      cases[i].verdict);
	}
	EQUAL(open_verdict(NULL), EFAULT);
	EQUAL(open_verdict((void *)LINEAR_ADDRESS), EFAULT);
}

CASE(an_attr_from_the_future_is_told_the_kernels_size)
{
	struct perf_event_attr *plain = attr_at_edge(512, 512, 0);
	struct perf_event_attr *sized = attr_at_edge(512, 512, NEW_TYPES);

	((char *)plain)[511] = 1;
	((char *)sized)[511] = 1;
	EQUAL(open_verdict(plain), E2BIG);
	EQUAL(open_verdict(sized), E2BIG);
	CHECK(plain->size < 512);
	EQUAL(sized->size, plain->size);
}

FEATURE(read_only_attrs_and_attrs_not_in_memory)
{
	struct perf_event_attr attr = user_faults(NEW_TYPES);
	int file = memfd_create("attr", 0);

	need_page_sizes();
	EQUAL(write(file, &attr, sizeof(attr)), sizeof(attr));
	EQUAL(open_verdict(mmap(NULL, sizeof(attr), PROT_READ, MAP_SHARED, file, 0)), 0);
}

FEATURE(the_callers_memory_and_mappings_are_left_alone)
{
	struct perf_event_attr attr = user_faults(NEW_TYPES), before = attr;
	char *stack = map_base_pages(2), maps[4096];

	register long r0 asm("r0"), r3 asm("r3"), r4 asm("r4");
	register long r5 asm("r5"), r6 asm("r6"), r7 asm("r7");

	need_page_sizes();
	strcpy(maps, read_text("/proc/self/maps"));

	/* On a stack with live data on both sides, as coroutines have. */
	r0 = SYS_perf_event_open, r3 = (long)&attr, r4 = 0, r5 = -1, r6 = -1, r7 = 0;
	asm volatile("mr 14,1; mr 1,%6; sc; mr 1,14; bns 1f; neg 3,3; 1:"
		     : "+r"(r0), "+r"(r3), "+r"(r4), "+r"(r5), "+r"(r6), "+r"(r7)
		     : "r"(stack + 4096)
		     : "r8", "r9", "r10", "r11", "r12", "r14", "cr0", "ctr", "xer", "memory");
	if (r3 < 0)
		fail_at(__FILE__, __LINE__, "perf_event_open: %s", strerrorname_np(-r3));

	CHECK(!memcmp(&attr, &before, sizeof(attr)));
	CHECK(!strcmp(maps, read_text("/proc/self/maps")));
	for (size_t i = 0; i < 2 * base_page_size(); i++)
		EQUAL(stack[i], 0);
}

/* perf stops probing for old features once it has found a newer one. */
FEATURE(flags_older_than_the_new_types_are_accepted)
{
	struct perf_event_attr attr = user_faults(0);

	need_page_sizes();
	attr.ksymbol = 1;
	attr.bpf_event = 1;
	EQUAL(open_verdict(&attr), 0);
	attr.sample_type = NEW_TYPES;
	EQUAL(open_verdict(&attr), 0);
}

FEATURE(a_disabled_event_waits_to_be_enabled)
{
	struct perf_event_attr attr = user_faults(NEW_TYPES);
	struct sampler sampler;

	need_page_sizes();
	sampler = sampler_of(attr, open_self(&attr), 1 << 16);
	touch(map_base_pages(1));
	EQUAL(sampler_drain(&sampler), 0);
	sampler_enable(&sampler, true);
	touch(map_base_pages(1));
	CHECK(sampler_drain(&sampler));
}

FEATURE(the_kernels_validation_still_runs)
{
	struct perf_event_attr good = user_faults(NEW_TYPES), bad[7];

	need_page_sizes();
	EQUAL(open_verdict(&good), 0);
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		bad[i] = good;
	bad[0].sample_type |= PERF_SAMPLE_WEIGHT;
	bad[1].sample_type |= 1ULL << 40;
	bad[2].sample_type |= PERF_SAMPLE_REGS_USER;
	bad[3].sample_type |= PERF_SAMPLE_BRANCH_STACK;
	bad[4].sample_type |= PERF_SAMPLE_STACK_USER;
	bad[4].sample_stack_user = 3;
	bad[5].read_format = 1 << 20;
	bad[6].sample_period = 1ULL << 63;
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		EQUAL(open_verdict(&bad[i]), EINVAL);

	EQUAL(open_event(&good, 0, -1, 999), -EBADF);
	EQUAL(open_event(&good, 999999, -1, -1), -ESRCH);
	CHECK(syscall(SYS_perf_event_open, &good, 0, -1, -1, 1 << 20) == -1 && errno == EINVAL);
}

static const uint64_t racing_types[] = {
	PERF_SAMPLE_ADDR, SIZED, SIZED | 1ULL << 40, SIZED | PERF_SAMPLE_WEIGHT_TYPE,
};

static void *keep_changing(void *attr)
{
	for (unsigned int i = 0; ; i++)
		__atomic_store_n(&((struct perf_event_attr *)attr)->sample_type,
				 racing_types[i % ARRAY_SIZE(racing_types)], __ATOMIC_RELAXED);
	return NULL;
}

CASE(a_changing_attr_gives_one_of_its_versions)
{
	static struct perf_event_attr attr;
	unsigned int plain = 0, sized = 0, refused = 0;
	pthread_t thread;

	need_page_sizes();
	attr = user_faults(PERF_SAMPLE_ADDR);
	CHECK(!pthread_create(&thread, NULL, keep_changing, &attr));

	for (unsigned int i = 0; i < 300 || !plain || !sized || !refused; i++) {
		int fd = open_self(&attr);
		struct sampler sampler;
		const struct perf_event_header *first;

		CHECK(i < 3000);
		/* On one CPU, the attr changes only while this thread waits. */
		if (i % 8 == 0)
			usleep(1);
		if (fd == -EINVAL) {
			refused++;
			continue;
		}
		sampler = sampler_of(user_faults(0), fd, 1 << 16);
		sampler_enable(&sampler, true);
		touch(map_base_pages(1));
		sampler_enable(&sampler, false);

		first = (void *)((char *)sampler.ring + base_page_size());
		sampler.attr.sample_type = first->size == 16 ? PERF_SAMPLE_ADDR : SIZED;
		plain += first->size == 16;
		sized += first->size != 16;
		CHECK(sampler_drain(&sampler));
		sampler_close(&sampler);
	}
}
