// SPDX-License-Identifier: GPL-2.0
/* The module's pages in the hash page table, and NMIs after a resize has emptied that table. */
#include "../../stimulus/hpte_reader.h"
#include "sampler.h"

#define HPT_ORDER	"/sys/kernel/debug/powerpc/hpt_order"
#define MAX_CPUS	8
#define LOADS_ONLY	(1ULL << 32)

struct module_range {
	uint64_t start, end;
};

/* Returns 0 if the kernel has no such symbol. */
static uint64_t find_kernel_symbol(const char *symbol)
{
	FILE *kallsyms = fopen("/proc/kallsyms", "r");
	uint64_t address, found = 0;
	char name[512];

	while (!found && fscanf(kallsyms, "%lx %*c %511s%*[^\n]", &address, name) == 2)
		if (!strcmp(name + (*name == '.'), symbol))
			found = address;
	fclose(kallsyms);
	return found;
}

/* The functions that fail a hash fault in an NMI: one before Linux 5.12, and one until 5.17. */
static bool kernel_needs_bolting(void)
{
	return find_kernel_symbol("do_hash_page") || find_kernel_symbol("__do_hash_fault");
}

static struct module_range get_module_range(const char *name)
{
	const char *line = strstr(read_text("/proc/modules"), name);
	uint64_t size, start;

	CHECK(line && sscanf(line, "%*s %lu %*s %*s %*s %lx", &size, &start) == 2);
	return (struct module_range){ start, start + size };
}

static struct hpte_query query_page(uint64_t address, bool touch)
{
	static uint64_t htab_symbol;
	int reader = open(HPTE_READER_DEVICE, O_RDWR);
	struct hpte_query query = { .address = address & -base_page_size(), .touch = touch };

	/* Debian's kernels list no variables, and are tested on pseries, which needs none. */
	htab_symbol = htab_symbol ?: find_kernel_symbol("htab_address") ?: LINEAR_ADDRESS;
	query.htab_symbol = htab_symbol;
	CHECK(!ioctl(reader, HPTE_READER_QUERY, &query));
	close(reader);
	return query;
}

static void check_loaded_entries(void)
{
	const struct module_range range = get_module_range("book3s_pmu_ext");
	const bool bolted = kernel_needs_bolting();

	for (uint64_t page = range.start; page < range.end; page += base_page_size()) {
		const struct hpte_query query = query_page(page, bolted);

		EQUAL(query.bolted_count, bolted);
		CHECK(bolted ? query.entry_count == 1 : query.entry_count <= 1);
	}
}

static void check_entries_across_loads(void)
{
	for (unsigned int round = 0; round < 3; round++) {
		struct module_range range;

		EQUAL(load_module(), 0);
		range = get_module_range("book3s_pmu_ext");
		check_loaded_entries();
		EQUAL(unload_module(), 0);
		for (uint64_t page = range.start; page < range.end; page += base_page_size())
			EQUAL(query_page(page, false).bolted_count, 0);
	}
}

CASE(each_page_has_one_entry_while_loaded_and_no_bolted_one_afterwards)
{
	check_entries_across_loads();
}

/* The first page of a module is text, and the last one data. */
CASE(bolted_entries_have_the_flags_that_the_kernel_would_give)
{
	struct module_range range, reference = get_module_range("hpte_reader");

	if (!kernel_needs_bolting())
		skip("this kernel serves hash faults in an NMI");
	EQUAL(load_module(), 0);
	range = get_module_range("book3s_pmu_ext");
	CHECK(query_page(reference.start, true).flags);
	EQUAL(query_page(range.start, false).flags, query_page(reference.start, true).flags);
	EQUAL(query_page(range.end - 1, false).flags, query_page(reference.end - 1, true).flags);
	EQUAL(unload_module(), 0);
}

static int get_hpt_order(void)
{
	if (access(HPT_ORDER, F_OK) || !strstr(read_text("/proc/cpuinfo"), "pSeries"))
		skip("only a hypervisor resizes the hash table");
	return atoi(read_text(HPT_ORDER));
}

/* As memory hotplug does.  Only bolted entries survive. */
static void set_hpt_order(int order)
{
	char *page = map_base_pages(1);

	CHECK(write_text(HPT_ORDER, "%d\n", order));
	EQUAL(get_hpt_order(), order);

	/* QEMU keeps its stale translations until the guest invalidates some entry. */
	touch(page);
	CHECK(!madvise(page, 1, MADV_DONTNEED));
}

/* A marked access of the kernel's, which interrupts code that has interrupts masked. */
static struct stimulus make_kernel_nmi(unsigned int type)
{
	struct stimulus stimulus = user_access(SIER(type, 1, 0), (void *)LINEAR_ADDRESS);

	stimulus.sier &= ~SIER_PROBLEM_STATE;
	stimulus.siar = LINEAR_ADDRESS;
	stimulus.as_nmi = true;
	return stimulus;
}

/* resize_hpt: until it is killed.  The model marks no kernel code, so this adds the NMIs. */
TOOL(resize_hpt)
{
	for (int order = get_hpt_order(), round = 1; ; round++) {
		set_hpt_order(order + round % 2);
		fire(make_kernel_nmi(TYPE_LOAD));
		usleep(100000);
	}
	return 0;
}

/* In a full table, a page's HPTE is often in its secondary group, and bolting must evict. */
CASE(a_full_table_has_room_for_the_module)
{
	const int order = get_hpt_order(), small_order = 18;
	const size_t page_count = 3 << small_order >> 4;
	const char *pages = mmap(NULL, page_count * base_page_size(), PROT_READ,
				 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	set_hpt_order(small_order);
	for (size_t i = 0; i < page_count; i++)
		EQUAL(__atomic_load_n(pages + i * base_page_size(), __ATOMIC_RELAXED), 0);
	check_entries_across_loads();
	set_hpt_order(order);
}

/* Samples every CPU, and calls @interrupt for each in turn after a resize. */
static void sample_across_resizes(struct perf_event_attr attr,
				  void (*interrupt)(struct sampler *sampler))
{
	const int cpu_count = sysconf(_SC_NPROCESSORS_ONLN);
	const int resize_count = atoi(getenv("RESIZES") ?: "0");
	const int order = get_hpt_order();
	struct sampler samplers[MAX_CPUS];

	EQUAL(load_module(), 0);
	for (int cpu = 0; cpu < cpu_count; cpu++) {
		samplers[cpu] = sampler_of(attr, open_event(&attr, -1, cpu, -1), 1 << 18);
		sampler_enable(&samplers[cpu], true);
	}
	CHECK(resize_count);
	for (int round = 0; round < resize_count; round++) {
		pin_to_cpu(round % cpu_count);
		set_hpt_order(order + !(round % 2));
		interrupt(&samplers[round % cpu_count]);
	}
	check_loaded_entries();
	for (int cpu = 0; cpu < cpu_count; cpu++)
		sampler_close(&samplers[cpu]);
	EQUAL(unload_module(), 0);
}

static void inject_nmi_sample(struct sampler *sampler)
{
	struct stimulus stimulus = user_access(SIER(TYPE_LOAD, 1, 0), environ);

	stimulus.as_nmi = true;
	fire(stimulus);
	sampler_find(sampler, environ);
	sampler_drain(sampler);
}

/* The emulator counts cycles, so other samples arrive as well, some of them as NMIs. */
CASE(an_address_event_survives_resizes)
{
	struct perf_event_attr attr =
		sampling(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, MEMORY_FIELDS);

	attr.sample_period = 20000000;
	sample_across_resizes(attr, inject_nmi_sample);
}

/* The driver stops a throttled event within the NMI, and that calls the counter hooks. */
static void throttle_in_nmi(struct sampler *sampler)
{
	struct stimulus stimulus = make_kernel_nmi(TYPE_STORE);
	const uint64_t throttles = sampler->throttles;

	stimulus.repeat = 100;
	limit_sample_rate(200);
	for (unsigned int i = 0; i < 100 && sampler->throttles == throttles; i++) {
		fire(stimulus);
		EQUAL(sampler_drain(sampler), 0);
	}
	limit_sample_rate(10000000);
	CHECK(sampler->throttles > throttles);
}

CASE(a_throttled_filtered_event_survives_resizes)
{
	struct perf_event_attr attr = marked(MEMORY_FIELDS);

	attr.config2 = LOADS_ONLY;
	sample_across_resizes(attr, throttle_in_nmi);
}
