// SPDX-License-Identifier: GPL-2.0
/* Registers that could show a user the kernel, or be read too late. */
#include "sampler.h"

#define REG_STACK_POINTER	1
#define REG_NIP			32
#define REG_MSR			33
#define REG_ORIG_R3		34
#define REG_LINK		36
#define REG_TRAP		40
#define REG_DAR			41
#define REG_MMCR0		45
#define REG_SDAR		57
#define REG_SIAR		58

/* r0, r4 to r12, and ctr */
#define VOLATILE_REGS		0x800001ff1

#define HYPERVISOR_ADDRESS	0x4000000010000000

static struct sampler recording(uint64_t type, unsigned int reg, bool exclude_kernel, uint64_t code)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_RAW, code, type);

	attr.sample_regs_intr = 1ULL << reg;
	attr.sample_regs_user = 1ULL << reg;
	attr.exclude_kernel = exclude_kernel;
	if (reg >= REG_SDAR && open_verdict(&attr))
		skip("this kernel or its driver records neither SDAR nor SIAR");
	return sampler_start(attr);
}

CASE(user_only_events_see_no_kernel_address_in_sdar_or_siar)
{
	for (unsigned int all = 0; all < 4; all++) {
		uint64_t type = all & 1 ? PERF_SAMPLE_REGS_INTR : PERF_SAMPLE_REGS_USER;
		unsigned int reg = all & 2 ? REG_SDAR : REG_SIAR;
		/* The driver serves the counters in order. */
		struct sampler user = recording(type, reg, true, 0x201e2);
		struct sampler root = recording(type, reg, false, PM_MRK_INST_CMPL);
		struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), environ);
		uint64_t shown;

		stimulus.siar = stimulus.sdar;
		fire(stimulus);
		/* Linux 7.3 gives such an event no registers of an interrupt in the kernel. */
		shown = sampler_only(&user).last_register;
		CHECK(shown == (uintptr_t)environ || (!shown && type == PERF_SAMPLE_REGS_INTR));
		EQUAL(sampler_only(&root).last_register, (uintptr_t)environ);

		*(reg == REG_SDAR ? &stimulus.sdar : &stimulus.siar) = LINEAR_ADDRESS;
		fire(stimulus);
		EQUAL(sampler_only(&user).last_register, 0);
		EQUAL(sampler_only(&root).last_register, LINEAR_ADDRESS);
		sampler_close(&user);
		sampler_close(&root);
	}
}

static const uint64_t other_fields[] = { 0, PERF_SAMPLE_IP, PERF_SAMPLE_IP | MEMORY_FIELDS };

/* The stimulus interrupts the kernel.  From TRAP on, the registers describe the sample. */
CASE(user_only_events_see_none_of_the_kernels_own_registers)
{
	for (unsigned int i = 0; i < 2 * ARRAY_SIZE(other_fields); i++) {
		struct perf_event_attr attr = marked(PERF_SAMPLE_REGS_INTR | other_fields[i / 2]);
		struct sampler sampler;
		const uint64_t *values;

		attr.sample_regs_intr = (1ULL << REG_TRAP) - 1;
		attr.exclude_kernel = i % 2;
		sampler = sampler_start(attr);
		fire_access(TYPE_LOAD, 0);
		values = sampler_only(&sampler).intr_registers;
		sampler_close(&sampler);

		if (!attr.exclude_kernel) {
			CHECK(values[REG_STACK_POINTER] >> 62 == 3 && values[REG_LINK] >> 62 == 3);
			CHECK(values[REG_NIP] >> 62 == 3);
			continue;
		}
		/* Linux 7.3 gives such an event no registers of an interrupt in the kernel. */
		for (unsigned int reg = 0; values && reg < REG_TRAP; reg++)
			if (reg != REG_MSR)
				EQUAL(values[reg], 0);
	}
}

/* Every register that this kernel and its driver can record. */
static uint64_t find_register_mask(void)
{
	struct perf_event_attr attr = marked(PERF_SAMPLE_REGS_INTR);
	uint64_t mask = 0;

	for (attr.sample_regs_intr = 1; attr.sample_regs_intr; attr.sample_regs_intr <<= 1)
		if (!open_verdict(&attr))
			mask |= attr.sample_regs_intr;

	/* Stock 5.10 accepts the chip's extended registers, then warns if the mode lacks them. */
	if (*getenv("COMPAT") && !(mask >> REG_SDAR))
		mask &= (1ULL << REG_MMCR0) - 1;
	return mask;
}

static bool is_kernel_address(uint64_t value)
{
	return value >> 56 == 0xc0 || value >> 56 == 0xd0;
}

/* An old kernel, such as RHEL 8's, leaves kernel addresses in the caller's volatile registers. */
static bool system_calls_leak_registers(void)
{
	register uint64_t number asm("r0") = SYS_getpid;
	register uint64_t r12 asm("r12") = 0;

	asm volatile("sc" : "+r"(number), "+r"(r12) :
		     : "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "ctr", "xer", "cr0");
	return is_kernel_address(r12);
}

static void check_no_kernel_address(const char *set, const uint64_t *values, uint64_t mask)
{
	const uint64_t exempt_mask = system_calls_leak_registers() ? VOLATILE_REGS : 0;

	for (; values && mask; mask &= mask - 1, values++)
		if (is_kernel_address(*values) && !(mask & -mask & exempt_mask))
			fail_at(__FILE__, __LINE__, "%s register %d is %#" PRIx64, set,
				__builtin_ctzll(mask), *values);
}

/*
 * Real interrupts, in user code and after each way into the kernel.  ORIG_R3 holds a system
 * call's first argument, and after an interrupt the address of the last taken branch.
 */
CASE(user_only_cycles_have_no_kernel_address_in_any_register)
{
	const uint64_t sets[] = { PERF_SAMPLE_REGS_INTR, PERF_SAMPLE_REGS_USER,
				  PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_REGS_USER };
	const uint64_t mask = find_register_mask();
	char *page = map_base_pages(1);

	CHECK(mask >> REG_DAR);
	for (unsigned int i = 0; i < ARRAY_SIZE(sets) * ARRAY_SIZE(other_fields); i++) {
		struct perf_event_attr attr =
			sampling(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES,
				 sets[i % ARRAY_SIZE(sets)] | other_fields[i / ARRAY_SIZE(sets)]);
		struct sampler sampler;
		struct sample sample;

		attr.sample_period = 200000;
		attr.sample_regs_intr = mask;
		attr.sample_regs_user = mask;
		attr.exclude_kernel = 1;
		sampler = sampler_start(attr);
		for (unsigned int sample_count = 0; sample_count < 100;) {
			touch(page);
			CHECK(!madvise(page, 1, MADV_DONTNEED));
			for (; sampler_next(&sampler, &sample); sample_count++) {
				check_no_kernel_address("interrupt", sample.intr_registers, mask);
				check_no_kernel_address("user", sample.user_registers, mask);
			}
		}
		sampler_close(&sampler);
	}
}

/* The stimulus interrupts the kernel, and leaves the driver no SIAR to prefer to that address. */
CASE(user_registers_come_with_no_kernel_instruction_address)
{
	struct perf_event_attr attr =
		sampling(PERF_TYPE_RAW, PM_LD_MISS_L1, PERF_SAMPLE_IP | PERF_SAMPLE_REGS_USER);
	struct sampler sampler;

	attr.sample_regs_user = 1ULL << REG_STACK_POINTER;
	attr.exclude_kernel = 1;
	sampler = sampler_start(attr);
	fire_access(TYPE_LOAD, 0);
	EQUAL(sampler_only(&sampler).ip >> 60, 0);
}

/* The module hides ORIG_R3 in the task's own frame, from which a system call is restarted. */
CASE(a_system_call_keeps_its_first_argument)
{
	struct sampler user = recording(PERF_SAMPLE_REGS_USER, REG_ORIG_R3, true, 0x201e2);
	struct sampler root =
		recording(PERF_SAMPLE_REGS_USER, REG_ORIG_R3, false, PM_MRK_INST_CMPL);
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), environ);
	const uint64_t fd = open(STIMULUS_DEVICE, O_RDWR);

	CHECK(!syscall(SYS_ioctl, fd, STIMULUS_FIRE, &stimulus));
	EQUAL(sampler_only(&user).last_register, fd);
	EQUAL(sampler_only(&root).last_register, fd);

	/* The kernel reads only the low half of a descriptor. */
	CHECK(!syscall(SYS_ioctl, 0xcULL << 60 | fd, STIMULUS_FIRE, &stimulus));
	EQUAL(sampler_only(&user).last_register, 0);
	EQUAL(sampler_only(&root).last_register, 0xcULL << 60 | fd);
}

/* The driver saves SIER in the place of DAR. */
CASE(user_only_events_keep_the_registers_that_describe_the_sample)
{
	const uint64_t sier = SIER(TYPE_LOAD, 3, 0);
	struct sampler sampler = recording(PERF_SAMPLE_ADDR | PERF_SAMPLE_REGS_INTR, REG_DAR, true,
					   PM_MRK_INST_CMPL);
	struct sample sample;

	fire(user_access(sier, environ));
	sample = sampler_only(&sampler);
	if (sample.size == 3 * sizeof(uint64_t))
		skip("this kernel gives a user-only event no registers of the kernel's");
	EQUAL(sample.last_register, user_access(sier, environ).sier);
}

FEATURE(a_hidden_address_has_no_page_size_under_bpf)
{
	struct perf_event_attr attr =
		marked(PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE);
	struct sampler sampler;
	struct sample sample;

	need_page_sizes();
	attr.exclude_kernel = 1;
	sampler = sampler_start(attr);
	attach_bpf_returning(&sampler, 1);
	/* The kernel's walk ignores the high bits, and finds this program. */
	fire(user_access(SIER(TYPE_LOAD, 1, 0), (void *)HYPERVISOR_ADDRESS));
	sample = sampler_only(&sampler);
	EQUAL(sample.addr, 0);
	EQUAL(sample.phys_addr, 0);
	EQUAL(sample.data_page_size, 0);
}

CASE(registers_outlast_a_stop_within_the_interrupt)
{
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), environ);
	struct sampler stopping, later;
	struct sample sample;

	need_our_page_sizes();
	later = sampler_start(marked(PERF_SAMPLE_WEIGHT_STRUCT | PERF_SAMPLE_DATA_PAGE_SIZE));
	stopping = sampler_start(sampling(PERF_TYPE_RAW, 0x201e2, 0));
	CHECK(!ioctl(stopping.fd, PERF_EVENT_IOC_REFRESH, 1));

	stimulus.sier2 = SIER2(18, 0);
	fire(stimulus);
	sampler_only(&stopping);
	sample = sampler_only(&later);
	EQUAL(sample.data_page_size, base_page_size());
	EQUAL(sample.weight, is_power10() ? 18ULL << 32 : 0);
}
