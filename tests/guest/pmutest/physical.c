// SPDX-License-Identifier: GPL-2.0
/* Physical addresses, which old kernels find by taking a reference on the page. */
#include "sampler.h"

static uint64_t physical_address(const char *address)
{
	int pagemap = open("/proc/self/pagemap", O_RDONLY);
	uint64_t entry;

	EQUAL(pread(pagemap, &entry, 8, (uintptr_t)address / base_page_size() * 8), 8);
	close(pagemap);
	return (entry << 9 >> 9) * base_page_size() + (uintptr_t)address % base_page_size();
}

CASE(physical_addresses_in_every_kind_of_page)
{
	struct perf_event_attr attr = marked(MEMORY_FIELDS | PERF_SAMPLE_PHYS_ADDR);
	struct sampler sampler;

	if (!getenv("NO_PAGE_SIZES"))
		attr.sample_type |= PERF_SAMPLE_DATA_PAGE_SIZE;
	sampler = sampler_start(attr);

	for (const struct pages *pages = map_every_kind(); pages->kind; pages++) {
		char *address = pages->start + pages->page_size - 24;
		struct sample sample;

		if (pages->page_size >= 1 << 30)
			continue;
		fire(user_access(SIER(TYPE_LOAD, 1, 0), address));
		EQUAL(sampler_only(&sampler).phys_addr, 0);

		touch(address);
		fire(user_access(SIER(TYPE_LOAD, 1, 0), address));
		sample = sampler_only(&sampler);
		EQUAL(sample.addr, (uintptr_t)address);
		EQUAL(sample.phys_addr, physical_address(address));
		EQUAL(sample.data_page_size, getenv("NO_PAGE_SIZES") ? 0 : pages->page_size);
	}
}

static int count_page_references(void)
{
	static const char *const names[] = { "get_user_pages_fast_only", "__get_user_pages_fast" };
	const char *type = read_text("/sys/bus/event_source/devices/kprobe/type");
	struct perf_event_attr attr;
	int fd = -1;

	if (!type)
		skip("the kernel has no such PMU");
	attr = sampling(atoi(type), 0, 0);
	attr.sample_period = 0;
	attr.disabled = 0;
	for (size_t i = 0; fd < 0 && i < ARRAY_SIZE(names); i++) {
		attr.kprobe_func = (uintptr_t)names[i];
		fd = open_self(&attr);
	}
	CHECK(fd >= 0);
	return fd;
}

static uint64_t references_for_a_sample(int references)
{
	struct sampler sampler = sampler_start(marked(PERF_SAMPLE_PHYS_ADDR));
	uint64_t before = count_of(references);
	char byte;

	/* RHEL 8.10 takes no reference on a page that fork() has left read-only. */
	touch(&byte);
	fire(user_access(SIER(TYPE_LOAD, 1, 0), &byte));
	EQUAL(sampler_only(&sampler).phys_addr, physical_address(&byte));
	sampler_close(&sampler);
	return count_of(references) - before;
}

CASE(old_kernels_take_a_page_reference_only_without_the_module)
{
	int references;

	if (system("grep -qw backport_write_record /proc/kallsyms"))
		skip("this kernel's own way is safe, or it has no kprobes");
	references = count_page_references();

	EQUAL(references_for_a_sample(references), 0);
	EQUAL(unload_module(), 0);
	EQUAL(references_for_a_sample(references), 1);
	EQUAL(load_module(), 0);
}
