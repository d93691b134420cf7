// SPDX-License-Identifier: GPL-2.0
/*
 * For tests only: fills the first per-CPU chunk, as the modules of a real machine do.
 * The per-CPU variables of the next module then lie in vmalloc space.
 */
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/percpu.h>

static u64 __percpu *allocations[1 << 15];
static unsigned int allocation_count;

static void free_allocations(void)
{
	while (allocation_count)
		free_percpu(allocations[--allocation_count]);
}
module_exit(free_allocations);

static int __init fill_first_chunk(void)
{
	while (allocation_count < ARRAY_SIZE(allocations)) {
		u64 __percpu *allocation = alloc_percpu(u64);

		allocations[allocation_count++] = allocation;
		if (is_vmalloc_addr(per_cpu_ptr(allocation, 0)))
			return 0;
	}
	free_allocations();
	return -ENOSPC;
}
module_init(fill_first_chunk);

MODULE_DESCRIPTION("Test only: fills the first per-CPU chunk");
MODULE_LICENSE("GPL");
