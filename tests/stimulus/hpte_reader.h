/* SPDX-License-Identifier: GPL-2.0 */
#ifndef HPTE_READER_H
#define HPTE_READER_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define HPTE_READER_DEVICE "/dev/hpte-reader"

struct hpte_query {
	__u64 address;		/* of a page in vmalloc space */
	__u64 htab_symbol;	/* the address of the kernel's htab_address, from kallsyms */
	__u32 touch;		/* read the page first, so that the kernel inserts an entry */
	__u16 entry_count;	/* out: the page's valid entries, in both of its hash groups */
	__u16 bolted_count;	/* out: those with HPTE_V_BOLTED */
	__u64 flags;		/* out: the last entry's second doubleword, without the address */
};

#define HPTE_READER_QUERY _IOWR('p', 3, struct hpte_query)

#endif
