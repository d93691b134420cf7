/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_BACKPORT_PAGE_WALK_H
#define PMUEXT_BACKPORT_PAGE_WALK_H

#include <linux/types.h>

/* Both are 0 where there is no page. */
struct backport_page {
	u64 size;
	u64 physical_address;
};

void backport_page_walk_init(void);

/* What the current task has at @address.  Safe in an NMI, and takes no reference. */
struct backport_page backport_user_page(u64 address);
u64 backport_kernel_page_size(u64 address);

#endif
