// SPDX-License-Identifier: GPL-2.0
/* Page sizes beside everything else that an event can be or ask for. */
#include <linux/hw_breakpoint.h>

#include "sampler.h"

#define SIZED	(PERF_SAMPLE_ADDR | PAGE_SIZES)

/* Every field that 4.18 has, but for branch stacks, which software events refuse. */
#define OLD_FIELDS ((PERF_SAMPLE_AUX - 1) & ~(PERF_SAMPLE_BRANCH_STACK | PERF_SAMPLE_WEIGHT))

static void check_sizes(struct sample sample)
{
	EQUAL(sample.data_page_size, base_page_size());
	EQUAL(sample.code_page_size, base_page_size());
}

static struct sample fault_once(struct sampler *sampler)
{
	char *page = map_base_pages(1);
	struct sample sample;

	sampler_enable(sampler, true);
	touch(page);
	sampler_enable(sampler, false);
	sample = sampler_find(sampler, page);
	check_sizes(sample);
	sampler_drain(sampler);
	return sample;
}

static struct perf_event_attr with_every_field(struct perf_event_attr attr)
{
	struct perf_event_attr newer = user_faults(PERF_SAMPLE_AUX | PERF_SAMPLE_CGROUP);

	need_page_sizes();
	attr.sample_type = OLD_FIELDS | NEW_TYPES | (open_verdict(&newer) ? 0 : newer.sample_type);
	attr.read_format = PERF_FORMAT_ID | PERF_FORMAT_TOTAL_TIME_ENABLED;
	attr.sample_regs_user = 0x7;
	attr.sample_regs_intr = 0xff;
	attr.sample_stack_user = 128;
	attr.sample_id_all = 1;
	return attr;
}

FEATURE(every_field_at_once)
{
	struct sampler faults = sampler_start(with_every_field(user_faults(0)));
	struct sampler loads;
	struct sample sample;

	EQUAL(fault_once(&faults).stack_size, 128);

	loads = sampler_start(with_every_field(marked(0)));
	fire(user_access(SIER(TYPE_LOAD, 1, 0), environ));
	sample = sampler_only(&loads);
	check_sizes(sample);
	EQUAL(sample.data_src, expected_sources[1].load);
}

FEATURE(a_stack_dump_leaves_room_for_the_sizes)
{
	need_page_sizes();
	for (unsigned int stack = 65528; stack > 65440; stack -= 8) {
		struct perf_event_attr attr = user_faults(SIZED | PERF_SAMPLE_STACK_USER);
		struct sampler sampler;

		attr.sample_stack_user = stack;
		sampler = sampler_start(attr);
		/* The header, the address, the dump's two lengths and the two sizes. */
		EQUAL(fault_once(&sampler).stack_size, stack < 65528 - 48 ? stack : 65528 - 48);
		sampler_close(&sampler);
	}
}

/* The kernel's own records are malformed in these two cases. */
static struct sample awkward_dump(uint32_t stack)
{
	struct perf_event_attr attr =
		user_faults(SIZED | PERF_SAMPLE_STACK_USER | PERF_SAMPLE_REGS_INTR);
	struct sampler sampler;

	need_our_page_sizes();
	attr.sample_stack_user = stack;
	attr.sample_regs_intr = 0xffff;
	sampler = sampler_start(attr);
	return fault_once(&sampler);
}

CASE(registers_after_a_full_stack_dump_do_not_wrap_the_length)
{
	EQUAL(awkward_dump(65528).size, 65528);
}

CASE(an_empty_stack_dump_does_not_shift_the_record)
{
	EQUAL(awkward_dump(0).stack_size, 8);
}

FEATURE(backward_rings)
{
	struct perf_event_attr attr = with_every_field(user_faults(0));
	struct sampler sampler;
	struct sample sample;

	attr.write_backward = 1;
	sampler = sampler_start(attr);
	fault_once(&sampler);

	/* Without page sizes, the kernel's own backward handler writes the record. */
	attr = marked(MEMORY_FIELDS);
	attr.write_backward = 1;
	sampler = sampler_start(attr);
	fire(user_access(SIER(TYPE_LOAD, 1, 0), environ));
	fire(user_access(SIER(TYPE_LOAD, 2, 0), environ));
	CHECK(sampler_next(&sampler, &sample));
	EQUAL(sample.data_src, expected_sources[2].load);
	EQUAL(sampler_only(&sampler).data_src, expected_sources[1].load);
}

FEATURE(wrapping_and_lost_records)
{
	struct perf_event_attr attr = with_every_field(user_faults(0));
	struct sampler sampler = sampler_of(attr, open_self(&attr), base_page_size());
	char *page = map_base_pages(1);

	for (unsigned int round = 0; round < 3; round++) {
		sampler_enable(&sampler, true);
		for (unsigned int i = 0; i < base_page_size() / 256; i++) {
			touch(page);
			madvise(page, 1, MADV_DONTNEED);
		}
		sampler_enable(&sampler, false);
		CHECK(sampler_drain(&sampler));
		fault_once(&sampler);
	}
	CHECK(sampler.lost);
}

FEATURE(groups)
{
	struct perf_event_attr attr = user_faults(SIZED | PERF_SAMPLE_READ);
	struct sampler leader, member;
	char *page = map_base_pages(1);

	need_page_sizes();
	attr.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_ID;
	leader = sampler_of(attr, open_self(&attr), 1 << 16);
	attr.disabled = 0;
	member = sampler_of(attr, open_event(&attr, 0, -1, leader.fd), 1 << 16);

	sampler_enable(&leader, true);
	touch(page);
	check_sizes(sampler_find(&leader, page));
	check_sizes(sampler_find(&member, page));

	/* The kernel works out the size of the leader's records again. */
	sampler_close(&member);
	fault_once(&leader);
}

FEATURE(children_and_grandchildren)
{
	struct perf_event_attr attr = user_faults(SIZED | PERF_SAMPLE_TID);
	char *pages = map_base_pages(2);
	struct sampler sampler;
	struct sample sample;
	pid_t child;

	need_page_sizes();
	attr.inherit = 1;
	pin_to_cpu(0);
	sampler = sampler_of(attr, open_event(&attr, 0, 0, -1), 1 << 18);
	sampler_enable(&sampler, true);

	child = fork();
	if (!child) {
		touch(pages);
		child = fork();
		if (child)
			wait_for_success(child);
		else
			touch(pages + base_page_size());
		_exit(0);
	}
	wait_for_success(child);

	sample = sampler_find(&sampler, pages);
	EQUAL(sample.pid, child);
	check_sizes(sample);
	check_sizes(sampler_find(&sampler, pages + base_page_size()));
}

FEATURE(attached_bpf)
{
	struct sampler faults = sampler_start(with_every_field(user_faults(0)));
	struct sampler loads;
	struct sample sample;

	attach_bpf_returning(&faults, 1);
	fault_once(&faults);

	for (int verdict = 0; verdict < 2; verdict++) {
		loads = sampler_start(with_every_field(marked(0)));
		attach_bpf_returning(&loads, verdict);
		fire(user_access(SIER(TYPE_LOAD, 3, 0), environ));
		EQUAL(sampler_next(&loads, &sample), verdict);
		sampler_close(&loads);
	}
	check_sizes(sample);
	EQUAL(sample.data_src, expected_sources[3].load);
}

CASE(bpf_output_is_refused_where_it_would_lack_the_sizes)
{
	struct perf_event_attr attr =
		sampling(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_BPF_OUTPUT, PAGE_SIZES);

	need_page_sizes();
	EQUAL(open_verdict(&attr), supplies("page-sizes") ? EOPNOTSUPP : 0);
}

FEATURE(the_dummy_event_and_counting_events_open)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY, NEW_TYPES);

	need_page_sizes();
	EQUAL(open_verdict(&attr), 0);
	attr = sampling(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, NEW_TYPES);
	attr.sample_period = 0;
	EQUAL(open_verdict(&attr), 0);
}

static char watched __attribute__((aligned(8)));

static __attribute__((noinline)) void provoke(void)
{
	for (unsigned int i = 0; i < 100000; i++)
		asm volatile("");
	touch(&watched);
	getppid();
}

/* Returns the first sample from user code, or else from the kernel's. */
static struct sample provoked_sample(struct perf_event_attr attr, bool in_user_code)
{
	struct sampler sampler;
	struct sample sample;

	need_page_sizes();
	attr.sample_type |= PERF_SAMPLE_IP | PERF_SAMPLE_RAW | SIZED | PERF_SAMPLE_WEIGHT_STRUCT;
	sampler = sampler_start(attr);
	for (unsigned int tries = 0; tries < 5000; tries++) {
		provoke();
		while (sampler_next(&sampler, &sample))
			if (in_user_code == !(sample.ip >> 63))
				return sample;
	}
	fail_at(__FILE__, __LINE__, "no sample");
}

static uint32_t pmu_type(const char *name)
{
	const char *type = read_text("/sys/bus/event_source/devices/%s/type", name);

	if (!type)
		skip("the kernel has no such PMU");
	return atoi(type);
}

static void check_timed(uint32_t type, uint64_t config)
{
	struct perf_event_attr attr = sampling(type, config, 0);

	attr.sample_period = 2000000;
	EQUAL(provoked_sample(attr, true).code_page_size, base_page_size());
}

FEATURE(cpu_clock_pmu)
{
	check_timed(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);
}

FEATURE(task_clock_pmu)
{
	check_timed(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
}

FEATURE(cpu_pmu_counting_real_cycles)
{
	check_timed(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);
}

FEATURE(tracepoint_pmu)
{
	const char *id = read_text("/sys/kernel/debug/tracing/events/raw_syscalls/sys_enter/id") ?:
			 read_text("/sys/kernel/tracing/events/raw_syscalls/sys_enter/id");

	if (!id)
		skip("the kernel has no tracepoints");
	EQUAL(provoked_sample(sampling(PERF_TYPE_TRACEPOINT, atoi(id), 0), false).data_page_size,
	      0);
}

FEATURE(kprobe_pmu)
{
	struct perf_event_attr attr = sampling(pmu_type("kprobe"), 0, 0);

	attr.kprobe_func = (uintptr_t)"__task_pid_nr_ns";
	EQUAL(provoked_sample(attr, false).data_page_size, 0);
}

FEATURE(uprobe_pmu)
{
	struct perf_event_attr attr = sampling(pmu_type("uprobe"), 0, PERF_SAMPLE_IP | PAGE_SIZES);
	struct sampler sampler;

	need_page_sizes();
	/* RHEL 9.4 leaves room for a uprobe's raw data, whether or not it is asked for. */
	attr.sample_type |= PERF_SAMPLE_RAW;
	attr.uprobe_path = (uintptr_t)"/bin/pmutest";
	attr.probe_offset = uprobe_site - __executable_start;
	sampler = sampler_start(attr);
	asm volatile(".globl uprobe_site; uprobe_site: nop");
	EQUAL(sampler_only(&sampler).code_page_size, base_page_size());
}

FEATURE(breakpoint_pmu)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_BREAKPOINT, 0, 0);

	attr.bp_type = HW_BREAKPOINT_W;
	attr.bp_addr = (uintptr_t)&watched;
	attr.bp_len = 1;
	if (!is_power10() || open_verdict(&attr))
		skip("this CPU has no data watchpoint, in QEMU or in this kernel");
	touch(&watched);
	check_sizes(provoked_sample(attr, true));
}
