// SPDX-License-Identifier: GPL-2.0
/* Address in, page out. */
#include <linux/mm.h>
#include <linux/sched.h>
#include <asm/mmu.h>
#include <asm/pte-walk.h>

#include "page-walk.h"
#include "symbols.h"

static struct mm_struct *kernel_mm __read_mostly;

/* As the hardware does it, in under half the instructions of the walk that also serves hash. */
static __always_inline pte_t find_radix_entry(struct mm_struct *mm, u64 address,
					      unsigned int *shift)
{
	const __be64 *table = (const __be64 *)mm->pgd;
	unsigned int index_bits = RADIX_PGD_INDEX_SIZE;
	u64 entry;

	*shift = RADIX_PGTABLE_EADDR_SIZE;
	do {
		*shift -= index_bits;
		entry = be64_to_cpu(READ_ONCE(table[address >> *shift & (BIT(index_bits) - 1)]));
		table = __va(entry & RPDB_MASK);
		index_bits = entry & RPDS_MASK;
	} while ((entry & (_PAGE_PRESENT | _PAGE_PTE)) == _PAGE_PRESENT && *shift > PAGE_SHIFT);

	return __pte(entry);
}

static __always_inline pte_t find_hash_entry(struct mm_struct *mm, u64 address,
					     unsigned int *shift)
{
	const pte_t *entry = __find_linux_pte(mm->pgd, address, NULL, shift);

	if (!*shift)
		*shift = PAGE_SHIFT;
	return entry ? READ_ONCE(*entry) : __pte(0);
}

static __always_inline struct backport_page walk(struct mm_struct *mm, u64 address)
{
	const bool can_be_interrupted = !irqs_disabled();
	struct backport_page page = {};
	unsigned int shift;
	pte_t pte;

	if (!mm)
		return page;

	/* Page tables are freed only after every CPU has taken an interrupt. */
	if (can_be_interrupted)
		local_irq_disable();
	if (radix_enabled())
		pte = find_radix_entry(mm, address, &shift);
	else
		pte = find_hash_entry(mm, address, &shift);
	if (can_be_interrupted)
		local_irq_enable();

	if (pte_present(pte)) {
		page.size = BIT_ULL(shift);
		page.physical_address = PFN_PHYS(pte_pfn(pte)) | (address & (page.size - 1));
	}
	return page;
}

notrace struct backport_page backport_user_page(u64 address)
{
	return walk(address ? current->mm : NULL, address);
}

notrace u64 backport_kernel_page_size(u64 address)
{
	const u64 offset = address - PAGE_OFFSET;

	/* Each walk is bounded: it ignores the high bits, and would answer for another page. */
	if (radix_enabled() ? offset < RADIX_PGTABLE_RANGE :
			      address >= VMALLOC_START && address < VMALLOC_END)
		return walk(kernel_mm, address).size;

	/* Under hash, the linear mapping is bolted and has no page table. */
	if (!radix_enabled() && offset < (u64)high_memory - PAGE_OFFSET)
		return BIT_ULL(mmu_psize_defs[mmu_linear_psize].shift);
	return 0;
}

void __init backport_page_walk_init(void)
{
	kernel_mm = backport_find_variable("init_mm");
}
