// SPDX-License-Identifier: GPL-2.0
/* fault COUNT: takes that many page faults, from call stacks of varying depth. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGES 4096

static void touch(char *byte, unsigned int depth);

/* Not static, so that the compiler must make each call. */
void (*descend)(char *byte, unsigned int depth) = touch;

static void touch(char *byte, unsigned int depth)
{
	if (depth)
		descend(byte, depth - 1);
	__atomic_load_n(byte, __ATOMIC_RELAXED);
}

int main(int argc, char **argv)
{
	size_t page = sysconf(_SC_PAGESIZE), size = PAGES * page;
	char *memory = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (argc != 2 || memory == MAP_FAILED)
		return 2;
	madvise(memory, size, MADV_NOHUGEPAGE);
	for (long left = atol(argv[1]); left > 0; left--) {
		if (left % PAGES == 0)
			madvise(memory, size, MADV_DONTNEED);
		descend(memory + left % PAGES * page + random() % page, random() % 16);
	}
	return 0;
}
