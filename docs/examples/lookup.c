// SPDX-License-Identifier: GPL-2.0
/* lookup [huge]: uses a hash table that is too large for the TLB. */
#include <err.h>
#include <stdio.h>
#include <sys/mman.h>

#define SLOTS	(1UL << 25)
#define KEYS	500000

static unsigned long slot_of(unsigned long key)
{
	return (key * 0x9e3779b97f4a7c15 >> 32) % SLOTS;
}

static long look_up(const long *table)
{
	long found = 0;

	for (long key = 1; key <= KEYS; key++)
		found += table[slot_of(key)] == key;
	return found;
}

int main(int argc, char **argv)
{
	size_t size = SLOTS * sizeof(long);
	long *table = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (table == MAP_FAILED || madvise(table, size, argc > 1 ? MADV_HUGEPAGE : MADV_NOHUGEPAGE))
		err(1, "no table");
	for (long key = 1; key <= KEYS; key++)
		table[slot_of(key)] = key;
	printf("found %ld\n", look_up(table));
	return 0;
}
