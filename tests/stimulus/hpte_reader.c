// SPDX-License-Identifier: GPL-2.0
/*
 * For tests only: counts a page's entries in the hash page table.  debugfs's
 * kernel_hash_pagetable stops at the first entry, so it cannot show a duplicate.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/uaccess.h>
#include <asm/firmware.h>
#include <asm/plpar_wrappers.h>

#include "hpte_reader.h"

/* Both doublewords are returned in the format of ISA 2.07. */
static void read_hpte(const struct hpte_query *query, unsigned long slot, unsigned long *hpte_v,
		      unsigned long *hpte_r)
{
	const struct hash_pte *table = *(struct hash_pte **)query->htab_symbol;

	if (firmware_has_feature(FW_FEATURE_LPAR)) {
		plpar_pte_read(0, slot, hpte_v, hpte_r);
		return;
	}

	*hpte_v = be64_to_cpu(table[slot].v);
	*hpte_r = be64_to_cpu(table[slot].r);
	if (cpu_has_feature(CPU_FTR_ARCH_300)) {
		*hpte_v = hpte_new_to_old_v(*hpte_v, *hpte_r);
		*hpte_r = hpte_new_to_old_r(*hpte_r);
	}
}

static void count_entries(struct hpte_query *query)
{
	const int psize = IS_ENABLED(CONFIG_PPC_64K_PAGES) ? MMU_PAGE_64K : MMU_PAGE_4K;
	const int ssize = mmu_kernel_ssize;
	unsigned long vpn = hpt_vpn(query->address, get_kernel_vsid(query->address, ssize), ssize);
	unsigned long hash = hpt_hash(vpn, PAGE_SHIFT, ssize), hpte_v, hpte_r;
	unsigned int i;

	for (i = 0; i < 2 * HPTES_PER_GROUP; i++) {
		const bool secondary = i >= HPTES_PER_GROUP;
		unsigned long group = (secondary ? ~hash : hash) & htab_hash_mask;

		read_hpte(query, group * HPTES_PER_GROUP + i % HPTES_PER_GROUP, &hpte_v, &hpte_r);
		if (!(hpte_v & HPTE_V_VALID) ||
		    !HPTE_V_COMPARE(hpte_v, hpte_encode_avpn(vpn, psize, ssize)))
			continue;
		/* In a small table, the group can be that of a neighbour with the same AVPN. */
		if (!!(hpte_v & HPTE_V_SECONDARY) != secondary)
			continue;
		query->entry_count++;
		query->bolted_count += !!(hpte_v & HPTE_V_BOLTED);
		query->flags = hpte_r & ~(HPTE_R_RPN & PAGE_MASK);
	}
}

static long reader_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	struct hpte_query __user *user_query = (struct hpte_query __user *)argument;
	struct hpte_query query;

	if (command != HPTE_READER_QUERY)
		return -ENOTTY;
	if (copy_from_user(&query, user_query, sizeof(query)))
		return -EFAULT;

	if (query.touch)
		READ_ONCE(*(char *)query.address);
	count_entries(&query);
	return copy_to_user(user_query, &query, sizeof(query)) ? -EFAULT : 0;
}

static const struct file_operations reader_ops = {
	.owner		= THIS_MODULE,
	.unlocked_ioctl	= reader_ioctl,
};

static struct miscdevice reader_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "hpte-reader",
	.fops	= &reader_ops,
};
module_misc_device(reader_device);

MODULE_DESCRIPTION("Test only: counts a page's entries in the hash page table");
MODULE_LICENSE("GPL");
