// SPDX-License-Identifier: GPL-2.0
/* Switching kprobes off: events are then right, or refused. */
#include "sampler.h"

#define KPROBES_ENABLED "/sys/kernel/debug/kprobes/enabled"

static void check_fault_has_size(struct sampler *sampler)
{
	char *page = map_base_pages(1);

	touch(page);
	EQUAL(sampler_find(sampler, page).data_page_size, base_page_size());
}

CASE(kprobes_switched_off_and_on)
{
	struct perf_event_attr attr = user_faults(PERF_SAMPLE_ADDR | PAGE_SIZES);
	struct sampler earlier, later;

	need_page_sizes();
	earlier = sampler_start(attr);
	CHECK(write_text(KPROBES_ENABLED, "0"));

	check_fault_has_size(&earlier);
	EQUAL(open_verdict(&attr), supplies("page-sizes") ? EINVAL : 0);

	CHECK(write_text(KPROBES_ENABLED, "1"));
	later = sampler_start(attr);
	check_fault_has_size(&later);
	check_fault_has_size(&earlier);
}
