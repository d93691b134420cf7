// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "evidence/judgements.h"
#include "live/capture.h"
#include "live/check-pages.h"

#define BASE_PAGES	8
#define HUGETLB_SIZES	"/sys/kernel/mm/hugepages/hugepages-"

struct pages {
	struct phrase id, words;
	enum page_kind kind;
	u64 size;	/* 0 if the kernel has no such pages */
};

static struct verdict judge_faults(const struct check *check, struct workload *workload,
				   u64 field, u64 page_size)
{
	struct request request = { minor_faults, 1, PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | field };
	struct run *run = capture_run(&check->machine, &request, workload);
	struct verdict result = verdict(SKIPPED, "the kernel gave the buffer other pages");

	if (run->error || run->page_size == page_size)
		result = judge_page_sizes(run);
	run_free(run);
	return result;
}

static struct verdict judge_pages(const struct check *check, const struct pages *pages, u64 field)
{
	size_t count = pages->kind == PAGES_BASE ? BASE_PAGES : 1;
	struct workload workload;
	struct verdict result;
	int error;

	if (!pages->size)
		return verdict(SKIPPED, "the kernel has no such pages");
	error = workload_touch(&workload, count * pages->size, pages->kind);
	if (error && pages->kind == PAGES_HUGETLB) {
		result = verdict(SKIPPED, "no such page is free (see %s%llukB)", HUGETLB_SIZES,
				 pages->size / KIB);
	} else {
		if (!error && field == PERF_SAMPLE_CODE_PAGE_SIZE)
			error = workload_run_from_buffer(&workload);
		result = error ? skipped_for(error) :
				 judge_faults(check, &workload, field, pages->size);
	}
	workload_end(&workload);
	return result;
}

static void check_pages(struct check *check, struct pages pages)
{
	struct suite *suite = &check->suite;

	if (suite_begin(suite, phrase("page-sizes.%s.data", pages.id.text).text,
			"data page size in %s", pages.words.text))
		suite_end(suite, judge_pages(check, &pages, PERF_SAMPLE_DATA_PAGE_SIZE));
	if (suite_begin(suite, phrase("page-sizes.%s.code", pages.id.text).text,
			"code page size in %s", pages.words.text))
		suite_end(suite, judge_pages(check, &pages, PERF_SAMPLE_CODE_PAGE_SIZE));
}

void check_page_sizes(struct check *check)
{
	glob_t sizes = sysfs_find(HUGETLB_SIZES "*kB");

	check_pages(check, (struct pages){
		{ "base" }, { "base pages" }, PAGES_BASE, check->machine.page_size
	});
	check_pages(check, (struct pages){
		{ "transparent" }, { "a transparent huge page" }, PAGES_TRANSPARENT,
		transparent_page_size()
	});
	for (size_t i = 0; i < sizes.gl_pathc; i++) {
		const char *name = sizes.gl_pathv[i] + strlen(HUGETLB_SIZES);
		u64 size = strtoull(name, NULL, 10) * KIB;

		check_pages(check, (struct pages){
			phrase("hugetlb.%s", name),
			phrase("a hugetlb page of %s", size_in_words(size).text),
			PAGES_HUGETLB, size
		});
	}
	if (!sizes.gl_pathc)
		check_pages(check, (struct pages){ { "hugetlb" }, { "a hugetlb page" } });
	globfree(&sizes);
}
