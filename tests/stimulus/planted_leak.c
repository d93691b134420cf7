// SPDX-License-Identifier: GPL-2.0
/* Leaks on purpose, to show that kmemleak would find a leak. */
#include <linux/module.h>
#include <linux/slab.h>

/* Several, since a stale pointer on some stack can hide one. */
#define NR_LEAKS 8

static int __init plant_leaks(void)
{
	unsigned int i;

	for (i = 0; i < NR_LEAKS; i++)
		if (!kstrdup("planted leak", GFP_KERNEL))
			return -ENOMEM;
	return 0;
}
module_init(plant_leaks);

MODULE_DESCRIPTION("Test only: memory leaks");
MODULE_LICENSE("GPL");
