// SPDX-License-Identifier: GPL-2.0
/* Memory whose page size is known. */
#include <glob.h>

#include "pmutest.h"

#define THP_SIZE	"/sys/kernel/mm/transparent_hugepage/hpage_pmd_size"
#define HUGETLB_POOLS	"/sys/kernel/mm/hugepages/hugepages-"

static char *map(size_t size, int flags)
{
	return mmap(NULL, size, PROT_READ | PROT_WRITE | PROT_EXEC,
		    MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
}

size_t base_page_size(void)
{
	return getpagesize();
}

char *map_base_pages(size_t count)
{
	char *start = map(count * base_page_size(), 0);

	CHECK(start != MAP_FAILED);
	madvise(start, count * base_page_size(), MADV_NOHUGEPAGE);
	return start;
}

static struct pages *add_thp(struct pages *next)
{
	const char *text = read_text(THP_SIZE);
	size_t size = text ? atol(text) : 0;
	char *start;

	if (!size)
		return next;
	start = map(2 * size, 0);
	start += -(uintptr_t)start & (size - 1);
	CHECK(!madvise(start, size, MADV_HUGEPAGE));
	*next = (struct pages){ "THP", start, size };
	return next + 1;
}

static struct pages *add_hugetlb(struct pages *next)
{
	glob_t pools;

	if (glob(HUGETLB_POOLS "*kB/nr_hugepages", 0, NULL, &pools))
		return next;

	for (size_t i = 0; i < pools.gl_pathc; i++) {
		size_t size = atol(pools.gl_pathv[i] + strlen(HUGETLB_POOLS)) << 10;
		char *start;

		/* Gigantic pages take seconds to clear: only where the guest reserved one. */
		if (size < 1 << 30)
			write_text(pools.gl_pathv[i], "4");
		start = map(size, MAP_HUGETLB | __builtin_ctzl(size) << MAP_HUGE_SHIFT);
		if (start != MAP_FAILED)
			*next++ = (struct pages){ "hugetlb", start, size };
	}
	return next;
}

const struct pages *map_every_kind(void)
{
	struct pages *kinds = calloc(8, sizeof(*kinds));

	kinds[0] = (struct pages){ "base", map_base_pages(1), base_page_size() };
	add_hugetlb(add_thp(kinds + 1));
	return kinds;
}

void touch(char *address)
{
	__atomic_store_n(address, 1, __ATOMIC_RELAXED);
}

void touch_from(char *page, char *address)
{
	static const uint32_t store_and_return[] = { 0x98630000, 0x4e800020 };

	register char *r3 asm("r3");

	memcpy(page, store_and_return, sizeof(store_and_return));
	asm volatile("dcbst 0,%0; sync; icbi 0,%0; isync" : : "r"(page) : "memory");
	r3 = address;
	asm volatile("mtctr %0; bctrl" : : "r"(page), "r"(r3) : "ctr", "lr", "memory");
}
