// SPDX-License-Identifier: GPL-2.0
/* Data addresses, and the physical addresses and page sizes that follow from them. */
#include <setjmp.h>
#include <signal.h>
#include <sys/param.h>

#include "sampler.h"

#define LOAD SIER(TYPE_LOAD, 1, 0)

static struct sample sample_of(struct perf_event_attr attr, struct stimulus stimulus)
{
	struct sampler sampler = sampler_start(attr);
	struct sample sample;

	fire(stimulus);
	sample = sampler_only(&sampler);
	sampler_close(&sampler);
	return sample;
}

static uint64_t all_about_the_address(void)
{
	return PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR |
	       (getenv("NO_PAGE_SIZES") ? 0 : PERF_SAMPLE_DATA_PAGE_SIZE);
}

static void check_reveals_nothing(struct sample sample)
{
	EQUAL(sample.addr, 0);
	EQUAL(sample.phys_addr, 0);
	EQUAL(sample.data_page_size, 0);
}

CASE(valid_address_and_its_physical_address)
{
	char *page = map_base_pages(1);
	struct sample sample;
	uint64_t entry;

	touch(page);
	EQUAL(pread(open("/proc/self/pagemap", O_RDONLY), &entry, 8,
		    (uintptr_t)page / base_page_size() * 8), 8);

	sample = sample_of(marked(all_about_the_address()), user_access(LOAD, page + 24));
	EQUAL(sample.addr, (uintptr_t)page + 24);
	EQUAL(sample.phys_addr, (entry << 9 >> 9) * base_page_size() + 24);
}

FEATURE(invalid_address_is_0)
{
	struct stimulus stimulus = user_access(LOAD, environ);

	stimulus.sier &= ~SIER_SDAR_VALID;
	check_reveals_nothing(sample_of(marked(PERF_SAMPLE_ADDR), stimulus));
	check_reveals_nothing(sample_of(marked(all_about_the_address()), stimulus));
}

FEATURE(user_only_events_reveal_nothing_of_the_kernel)
{
	static const uint64_t addresses[] = {
		LINEAR_ADDRESS, 0xc008000000000000, 0xd000000000000000,
		0x4000000010000000, 0x8000000010000000, ~0ULL,
	};
	struct perf_event_attr attr = marked(all_about_the_address());

	attr.exclude_kernel = 1;
	for (size_t i = 0; i < ARRAY_SIZE(addresses); i++)
		check_reveals_nothing(sample_of(attr, user_access(LOAD, (void *)addresses[i])));
}

CASE(other_events_see_kernel_addresses)
{
	struct sample sample = sample_of(marked(all_about_the_address()),
					 user_access(LOAD, (void *)LINEAR_ADDRESS));

	EQUAL(sample.addr, LINEAR_ADDRESS);
	EQUAL(sample.phys_addr, LINEAR_ADDRESS << 4 >> 4);
}

static uint64_t page_size_at(const void *address)
{
	return sample_of(marked(PERF_SAMPLE_DATA_PAGE_SIZE), user_access(LOAD, address))
		.data_page_size;
}

CASE(kernel_pages_have_their_size)
{
	bool hash = !strcmp(getenv("MMU"), "hash");
	uint64_t module_text, size;

	need_our_page_sizes();
	size = page_size_at((void *)LINEAR_ADDRESS);
	if (hash)
		EQUAL(size, 16 << 20);
	if (system("grep -qw init_mm /proc/kallsyms"))
		skip("without CONFIG_KALLSYMS_ALL the kernel's page tables cannot be found");
	CHECK(hash || size == 2 << 20 || size == 1 << 30);

	module_text = strtoull(read_text(MODULE_DIR "/sections/.text"), NULL, 0);
	EQUAL(page_size_at((void *)module_text), base_page_size());
	EQUAL(page_size_at((void *)(module_text << 4 >> 4 | 1ULL << 62)), 0);
}

static sigjmp_buf after_fault;

static void on_fault(int signal)
{
	siglongjmp(after_fault, 1);
}

CASE(faulting_on_the_kernel_reveals_nothing_and_disturbs_no_other_event)
{
	struct perf_event_attr attr = user_faults(PERF_SAMPLE_ADDR);
	struct sampler before, ours, after;
	unsigned int blank = 0;
	struct sample sample;

	need_our_page_sizes();
	attr.config = PERF_COUNT_SW_PAGE_FAULTS;
	before = sampler_start(attr);
	attr.sample_type |= PERF_SAMPLE_DATA_PAGE_SIZE;
	ours = sampler_start(attr);
	after = sampler_start(before.attr);

	signal(SIGSEGV, on_fault);
	if (!sigsetjmp(after_fault, 1))
		touch((char *)LINEAR_ADDRESS);

	while (sampler_next(&ours, &sample)) {
		CHECK(sample.addr != LINEAR_ADDRESS && (sample.addr || !sample.data_page_size));
		blank += !sample.addr;
	}
	EQUAL(blank, 1);
	sampler_find(&before, (void *)LINEAR_ADDRESS);
	sampler_find(&after, (void *)LINEAR_ADDRESS);
}

FEATURE(page_sizes_of_real_faults)
{
	struct sampler sampler;
	char *targets = map_base_pages(8);
	size_t largest = 0;

	need_page_sizes();
	sampler = sampler_start(user_faults(PERF_SAMPLE_ADDR | PAGE_SIZES));
	for (const struct pages *pages = map_every_kind(); pages->kind; pages++) {
		struct sample sample;

		touch(pages->start + 64);
		EQUAL(sampler_find(&sampler, pages->start + 64).data_page_size, pages->page_size);

		touch_from(pages->start, targets);
		sample = sampler_find(&sampler, targets);
		EQUAL(sample.code_page_size, pages->page_size);
		EQUAL(sample.data_page_size, base_page_size());
		targets += base_page_size();
		printf("# %s pages of %zu KiB\n", pages->kind, pages->page_size >> 10);
		largest = MAX(largest, pages->page_size);
	}
	CHECK(largest > base_page_size());
	CHECK(largest == 1 << 30 || !strstr(read_text("/proc/cmdline"), "hugepagesz=1G"));
}

FEATURE(page_sizes_need_neither_addr_nor_ip)
{
	struct perf_event_attr attr = marked(PAGE_SIZES);
	char *base = map_base_pages(1);

	need_page_sizes();
	touch(base);
	for (const struct pages *pages = map_every_kind(); pages->kind; pages++) {
		struct stimulus stimulus = user_access(LOAD, pages->start + pages->page_size - 8);
		struct sample sample;

		if (pages->page_size >= 1 << 30)
			continue;
		touch(pages->start);
		stimulus.siar = (uintptr_t)base;
		sample = sample_of(attr, stimulus);
		EQUAL(sample.data_page_size, pages->page_size);
		EQUAL(sample.code_page_size, base_page_size());

		stimulus.siar = stimulus.sdar;
		stimulus.sdar = (uintptr_t)base;
		stimulus.as_nmi = true;
		sample = sample_of(attr, stimulus);
		EQUAL(sample.data_page_size, base_page_size());
		EQUAL(sample.code_page_size, pages->page_size);
	}
}

FEATURE(absent_pages_have_size_0)
{
	char *untouched = map_base_pages(3), *unmapped = untouched + base_page_size();

	need_page_sizes();
	touch(unmapped);
	munmap(unmapped, base_page_size());
	EQUAL(page_size_at(untouched), 0);
	EQUAL(page_size_at(unmapped), 0);
}
