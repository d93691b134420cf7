// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "live/workload-memory.h"
#include "util/sysfs.h"

#define HUGETLB_SIZE_SHIFT	26
#define READ_WRITE		(PROT_READ | PROT_WRITE)

u64 transparent_page_size(void)
{
	return strtoull(sysfs_read("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size").text,
			NULL, 10);
}

static int map(struct buffer *buffer, size_t size, int access, unsigned int flags)
{
	void *mapping = mmap(NULL, size, access, (int)(MAP_PRIVATE | MAP_ANONYMOUS | flags), -1, 0);

	if (mapping == MAP_FAILED)
		return errno;
	buffer->start = mapping;
	buffer->mapping = mapping;
	buffer->mapping_size = size;
	return 0;
}

int buffer_map(struct buffer *buffer, size_t size, enum page_kind kind)
{
	size_t alignment = sysconf(_SC_PAGESIZE);
	int error;

	*buffer = (struct buffer){ .size = size };
	if (kind == PAGES_HUGETLB)
		return map(buffer, size, READ_WRITE,
			   MAP_HUGETLB | (u32)__builtin_ctzll(size) << HUGETLB_SIZE_SHIFT);

	/* The unusable margins keep it from merging with a neighbour in smaps. */
	if (kind == PAGES_TRANSPARENT)
		alignment = larger(alignment, transparent_page_size());
	error = map(buffer, size + 3 * alignment, PROT_NONE, 0);
	if (error)
		return error;
	buffer->start += alignment - (size_t)buffer->start % alignment;
	if (mprotect(buffer->start, size, kind == PAGES_UNWRITTEN ? PROT_READ : READ_WRITE))
		return errno;

	/* Only a wish: buffer_page_size() tells what came of it. */
	madvise(buffer->start, size, kind == PAGES_TRANSPARENT ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
	return 0;
}

void buffer_unmap(struct buffer *buffer)
{
	if (buffer->mapping)
		munmap(buffer->mapping, buffer->mapping_size);
}

static void take_size(const char *line, const char *key, u64 *size)
{
	if (!strncmp(line, key, strlen(key)))
		*size = strtoull(line + strlen(key), NULL, 10) * KIB;
}

u64 buffer_page_size(const struct buffer *buffer)
{
	FILE *smaps = fopen("/proc/self/smaps", "re");
	u64 page = 0, resident = 0, transparent = 0;
	bool within = false;
	size_t room = 0;
	char *line = NULL;

	if (!smaps)
		return 0;
	while (getline(&line, &room, smaps) > 0) {
		char *end;
		u64 start = strtoull(line, &end, 16);

		if (*end == '-')
			within = start == (size_t)buffer->start;
		if (!within)
			continue;
		take_size(line, "KernelPageSize:", &page);
		take_size(line, "Rss:", &resident);
		take_size(line, "AnonHugePages:", &transparent);
	}
	free(line);
	fclose(smaps);

	if (!transparent)
		return page;
	return transparent == resident ? transparent_page_size() : 0;
}
