// SPDX-License-Identifier: GPL-2.0
/*
 * Before Linux 5.18, "powerpc/64s/hash: Make hash faults work in NMI context", a hash
 * fault in an NMI is fatal.  A module lies in vmalloc space, whose hash page table entries
 * (HPTEs) are evicted from a full group and dropped by a resize.  So each page of this
 * module gets a bolted HPTE in place of its ordinary one, as the linear mapping has.
 *
 * The PTEs are left alone.  The kernel reads the slot in a PTE only to serve a fault or to
 * flush the page, and neither happens to these pages until backport_hash_unbolt().
 */
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/pkeys.h>
#include <linux/stop_machine.h>
#include <asm/code-patching.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>
#include <asm/mmu_context.h>

#include "backport.h"
#include "call-list.h"

#define BASE_PSIZE	(IS_ENABLED(CONFIG_PPC_64K_PAGES) ? MMU_PAGE_64K : MMU_PAGE_4K)

/* An HPTE is in its page's primary group or in the secondary one. */
#define NR_SLOTS	(2 * HPTES_PER_GROUP)

/* In bytes, from the start of the module's core.  On ppc64 that holds .init, .toc and .stubs. */
static unsigned int bolted_size;

static unsigned long get_module_base(void)
{
	return (unsigned long)THIS_MODULE->core_layout.base;
}

/* The HPTE flags of PAGE_KERNEL_EXEC, which all of a module has without STRICT_MODULE_RWX. */
static unsigned long __init get_hpte_flags(void)
{
	unsigned long flags = HPTE_R_R | HPTE_R_C | HPTE_R_M;

	/* From Linux 5.11, the kernel's pages have a protection key of their own. */
#ifdef HPTE_USE_KERNEL_KEY
	flags |= pte_to_hpte_pkey_bits(pgprot_val(PAGE_KERNEL_EXEC), HPTE_USE_KERNEL_KEY);
#endif
	return flags;
}

/* Slot 0 starts the primary group of @vpn, and slot HPTES_PER_GROUP the secondary one. */
static unsigned long __init get_table_index(unsigned long vpn, unsigned int slot)
{
	const unsigned long hash = hpt_hash(vpn, PAGE_SHIFT, mmu_kernel_ssize);
	const unsigned long group = (slot < HPTES_PER_GROUP ? hash : ~hash) & htab_hash_mask;

	return group * HPTES_PER_GROUP + slot % HPTES_PER_GROUP;
}

/*
 * hpte_invalidate() skips another page's HPTE, so on bare metal it can be tried on any slot.
 * A hypervisor may keep a slot for itself, and hpte_invalidate() would then hit a BUG_ON().
 */
static bool __init may_hold_hpte(unsigned long table_index, unsigned long vpn)
{
	unsigned long hpte[PLPAR_HCALL_BUFSIZE];

	if (!IS_ENABLED(CONFIG_PPC_PSERIES) || !firmware_has_feature(FW_FEATURE_LPAR))
		return true;
	return plpar_hcall(H_READ, hpte, 0UL, table_index) == H_SUCCESS &&
	       (hpte[0] & HPTE_V_VALID) &&
	       HPTE_V_COMPARE(hpte[0], hpte_encode_avpn(vpn, BASE_PSIZE, mmu_kernel_ssize));
}

/*
 * Returns false if the primary group is full.  An access to the page between invalidating
 * and inserting would fault and leave the page with two HPTEs, which causes a machine check.
 * So those calls are made from another page.
 */
static bool __init replace_hpte(unsigned long address, unsigned long vpn)
{
	struct backport_call calls[NR_SLOTS + 2] = {}, *call = calls;
	unsigned int slot;

	/* Any fault comes now, so that no HPTE appears in a slot that was already searched. */
	(void)READ_ONCE(*(const char *)address);

	for (slot = 0; slot < NR_SLOTS; slot++) {
		const unsigned long table_index = get_table_index(vpn, slot);

		if (may_hold_hpte(table_index, vpn))
			*call++ = (struct backport_call){
				mmu_hash_ops.hpte_invalidate,
				{ table_index, vpn, BASE_PSIZE, BASE_PSIZE, mmu_kernel_ssize },
			};
	}

	/* An old kernel's hpte_removebolted() searches the primary group alone. */
	*call = (struct backport_call){
		mmu_hash_ops.hpte_insert,
		{ get_table_index(vpn, 0), vpn, PFN_PHYS(vmalloc_to_pfn((void *)address)),
		  get_hpte_flags(), HPTE_V_BOLTED, BASE_PSIZE, BASE_PSIZE, mmu_kernel_ssize },
	};

	if (address == ppc_function_entry(backport_call_list_high))
		return backport_call_list_low(calls) >= 0;
	return backport_call_list_high(calls) >= 0;
}

static int __init bolt_page(unsigned long address)
{
	const int ssize = mmu_kernel_ssize;
	const unsigned long vpn = hpt_vpn(address, get_kernel_vsid(address, ssize), ssize);
	unsigned int attempt;

	for (attempt = 0; attempt < HPTES_PER_GROUP; attempt++) {
		if (replace_hpte(address, vpn))
			return 0;
		/* Evicts an HPTE that is not bolted. */
		mmu_hash_ops.hpte_remove(get_table_index(vpn, 0));
	}
	return -ENOSPC;
}

/* Under stop_machine(), so no other CPU touches the module, evicts an HPTE or resizes. */
static int __init bolt_pages(void *unused)
{
	for (; bolted_size < THIS_MODULE->core_layout.size; bolted_size += PAGE_SIZE) {
		int err = bolt_page(get_module_base() + bolted_size);

		if (err)
			return err;
	}
	return 0;
}

/* Returns NULL if bolting keeps the module mapped, and otherwise why it does not. */
static const char *__init find_unsafe_configuration(void)
{
	/* The kernel write-protects the pages again after init, and that flushes their HPTEs. */
	if (IS_ENABLED(CONFIG_STRICT_MODULE_RWX))
		return "the kernel has CONFIG_STRICT_MODULE_RWX";

	/*
	 * vmalloc space uses 4 KiB HPTEs if the MMU has none of 64 KiB.  Without cache-inhibited
	 * large pages, the kernel switches it to 4 KiB HPTEs when a driver maps I/O memory there.
	 */
	if (IS_ENABLED(CONFIG_PPC_64K_PAGES) &&
	    (!mmu_psize_defs[MMU_PAGE_64K].shift || !mmu_has_feature(MMU_FTR_CI_LARGE_PAGE)))
		return "the kernel may map its 64 KiB pages with 4 KiB entries";
	return NULL;
}

int __init backport_hash_bolt(void)
{
	const char *cause = find_unsafe_configuration();
	int err;

	if (cause) {
		pr_err("cannot stay mapped in an NMI under the hash MMU: %s\n", cause);
		return -EOPNOTSUPP;
	}

	err = stop_machine(bolt_pages, NULL, NULL);
	if (err) {
		pr_err("cannot bolt the page at offset %#x in the hash page table: error %d\n",
		       bolted_size, err);
		backport_hash_unbolt();
	}
	return err;
}

void backport_hash_unbolt(void)
{
	/* A resize may move a bolted HPTE, so none may come between the search and the removal. */
	preempt_disable();
	while (bolted_size) {
		bolted_size -= PAGE_SIZE;
		mmu_hash_ops.hpte_removebolted(get_module_base() + bolted_size, BASE_PSIZE,
					       mmu_kernel_ssize);
	}
	preempt_enable();
}
