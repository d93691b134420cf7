// SPDX-License-Identifier: GPL-2.0
/* Events across insmod and rmmod.  Each case starts and ends with the module unloaded. */
#include <linux/userfaultfd.h>
#include <pthread.h>

#include "sampler.h"

static char data;

CASE(events_opened_before_insmod_go_on_unchanged)
{
	struct sampler sampler = sampler_start(marked(MEMORY_FIELDS));
	struct stimulus onchip = user_access(SIER(TYPE_LOAD, 5, 1), &data);
	uint64_t stock;

	fire(onchip);
	stock = sampler_only(&sampler).data_src;
	CHECK(stock != expected_data_src(is_power10(), false, TYPE_LOAD, 5, 1, 0));

	EQUAL(load_module(), 0);
	fire(onchip);
	EQUAL(sampler_only(&sampler).data_src, stock);

	EQUAL(unload_module(), 0);
	fire(onchip);
	EQUAL(sampler_only(&sampler).data_src, stock);
}

static void check_holds_the_module(struct perf_event_attr attr)
{
	struct sampler sampler = sampler_start(attr);

	EQUAL(unload_module(), EWOULDBLOCK);
	/* The mapping alone keeps the event alive. */
	close(sampler.fd);
	EQUAL(unload_module(), EWOULDBLOCK);
	sampler_close(&sampler);
	EQUAL(unload_module(), 0);
}

CASE(rmmod_waits_for_memory_events)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, 0x400f0, PERF_SAMPLE_ADDR);

	EQUAL(load_module(), 0);
	check_holds_the_module(attr);
}

static void load_for_our_page_sizes(void)
{
	EQUAL(load_module(), 0);
	if (!supplies("page-sizes")) {
		EQUAL(unload_module(), 0);
		skip("the module supplies no page sizes on this kernel");
	}
}

CASE(rmmod_waits_for_software_events_with_page_sizes)
{
	load_for_our_page_sizes();
	check_holds_the_module(user_faults(PAGE_SIZES));
}

CASE(other_events_and_failed_opens_do_not_hold_the_module)
{
	struct perf_event_attr plain = sampling(PERF_TYPE_RAW, 0x400f0, PERF_SAMPLE_IP);
	struct perf_event_attr memory = sampling(PERF_TYPE_RAW, 0x400f0, MEMORY_FIELDS);
	struct perf_event_attr counting = memory, faults = user_faults(MEMORY_FIELDS);
	int other_task;

	counting.sample_period = 0;
	EQUAL(load_module(), 0);
	other_task = open_event(&plain, 1, -1, -1);
	CHECK(other_task >= 0 && open_self(&counting) >= 0 && open_self(&faults) >= 0);
	/* Refused long after its PMU has accepted it. */
	EQUAL(open_event(&memory, 0, -1, other_task), -EINVAL);
	EQUAL(unload_module(), 0);
}

CASE(a_child_outliving_its_event_does_not_hold_the_module)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, 0x400f0, MEMORY_FIELDS);
	int fd, to_child[2], to_parent[2];
	pid_t child;

	attr.inherit = 1;
	attr.disabled = 0;
	EQUAL(load_module(), 0);
	fd = open_self(&attr);
	CHECK(fd >= 0 && !pipe(to_child) && !pipe(to_parent));

	child = fork();
	close(fd);
	if (!child) {
		EQUAL(write(to_parent[1], &data, 1), 1);
		EQUAL(read(to_child[0], &data, 1), 1);
		touch(map_base_pages(1));
		_exit(0);
	}
	EQUAL(read(to_parent[0], &data, 1), 1);
	EQUAL(unload_module(), 0);
	EQUAL(write(to_child[1], &data, 1), 1);
	wait_for_success(child);
}

static void *verdict_thread(void *attr)
{
	return (void *)(long)open_verdict(attr);
}

CASE(rmmod_waits_for_a_task_asleep_in_open)
{
	struct perf_event_attr *attr = (void *)map_base_pages(1),
			       *contents = (void *)map_base_pages(1);
	struct uffdio_register range = { { (uintptr_t)attr, base_page_size() },
					 UFFDIO_REGISTER_MODE_MISSING };
	struct uffdio_copy fill = { (uintptr_t)attr, (uintptr_t)contents, base_page_size() };
	struct uffdio_api api = { UFFD_API };
	int faults = syscall(SYS_userfaultfd, 0);
	struct uffd_msg message;
	pthread_t thread;
	void *verdict;

	if (faults < 0)
		skip("the kernel has no userfaultfd");
	load_for_our_page_sizes();
	*contents = user_faults(NEW_TYPES);
	CHECK(!ioctl(faults, UFFDIO_API, &api) && !ioctl(faults, UFFDIO_REGISTER, &range));
	CHECK(!pthread_create(&thread, NULL, verdict_thread, attr));

	EQUAL(read(faults, &message, sizeof(message)), sizeof(message));
	EQUAL(unload_module(), EWOULDBLOCK);

	CHECK(!ioctl(faults, UFFDIO_COPY, &fill) && !pthread_join(thread, &verdict));
	EQUAL((long)verdict, 0);
	EQUAL(unload_module(), 0);
}
