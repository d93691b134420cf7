// SPDX-License-Identifier: GPL-2.0
/*
 * Memory sampling for the PMU of POWER8 and later: loading and unloading.
 *
 * docs/internals.md follows a sample through the other files.
 */
#include <generated/utsrelease.h>
#include <linux/init.h>
#include <linux/module.h>
#include <linux/moduleparam.h>
#include <linux/string.h>
#include <linux/utsname.h>
#include <asm/cputable.h>

#include "backport/backport.h"
#include "chip.h"
#include "counter-hook.h"
#include "driver.h"
#include "migration.h"
#include "open-hook.h"
#include "supplied.h"
#include "sysfs-events.h"
#include "sysfs-files.h"
#include "version-cap.h"

static const char * const onchip_names[] = {
	[MEM_SRC_ONCHIP_HOPS]	= "hops",
	[MEM_SRC_ONCHIP_LVLNUM]	= "lvlnum",
};

static enum mem_src_onchip onchip = MEM_SRC_ONCHIP_HOPS;

static int onchip_set(const char *value, const struct kernel_param *param)
{
	int index = sysfs_match_string(onchip_names, value);

	if (index < 0) {
		pr_err("onchip must be hops or lvlnum\n");
		return index;
	}
	onchip = index;
	return 0;
}

static int onchip_get(char *buffer, const struct kernel_param *param)
{
	return scnprintf(buffer, PAGE_SIZE, "%s\n", onchip_names[onchip]);
}

static const struct kernel_param_ops onchip_ops = {
	.set = onchip_set,
	.get = onchip_get,
};

/* Read-only, so that no recording mixes the two. */
module_param_cb(onchip, &onchip_ops, NULL, 0444);
MODULE_PARM_DESC(onchip, "Encoding of on-chip L2 and L3 hits: hops (default) or lvlnum");

/*
 * Vendors keep symbol versions from release to release while perf's structures move, and
 * link old modules into new kernels.  Such a build would write to the wrong fields.
 */
static int __init check_release(void)
{
	const char *running = init_utsname()->release;

	if (sysfs_streq(running, UTS_RELEASE))
		return 0;

	pr_err("built for %s, but this kernel is %s: build it again\n", UTS_RELEASE, running);
	return -ENOEXEC;
}

static int __init check_cpu(void)
{
	const unsigned long pvr = mfspr(SPRN_PVR);

	if (pmuext_cpu_by_pvr_version(PVR_VER(pvr)) || cpu_has_feature(CPU_FTR_ARCH_207S))
		return 0;

	pr_err("unsupported CPU (PVR 0x%08lx): POWER8 or later only\n", pvr);
	return -ENODEV;
}

static int __init pmuext_init(void)
{
	struct pmuext_offer offer = {};
	int err;

	err = check_release();
	if (err)
		return err;
	err = check_cpu();
	if (err)
		return err;
	err = pmuext_driver_init();
	if (err)
		return err;
	err = pmuext_open_hooks_init();
	if (err)
		return err;
	err = pmuext_counter_hooks_init();
	if (err) {
		pr_err("cannot allocate the state of %u CPUs: error %d\n", nr_cpu_ids, err);
		return err;
	}

	err = pmuext_chip_init(onchip);
	if (err) {
		pr_err("cannot make the decoders: error %d\n", err);
		goto free_cpu_states;
	}

	err = backport_pin_module();
	if (err)
		goto exit_chip;
	err = backport_init();
	if (err)
		goto unpin_module;

	offer.cpu = pmuext_cpu_now();
	err = pmuext_events_prepare(&offer);
	if (err)
		goto exit_backport;

	pmuext_open_hooks_install();
	err = pmuext_files_publish();
	if (err)
		goto remove_hooks;
	err = pmuext_version_cap_add();
	if (err)
		goto remove_files;
	err = pmuext_supplied_init();
	if (err)
		goto remove_version_cap;

	pmuext_supplied_announce(&offer);
	backport_start(pmuext_open_hooks_cover);
	pmuext_open_hooks_serve();
	pmuext_migration_follow(offer.cpu);
	return 0;

remove_version_cap:
	pmuext_version_cap_remove();
remove_files:
	pmuext_files_remove();
remove_hooks:
	pmuext_open_hooks_remove();
exit_backport:
	backport_exit();
unpin_module:
	backport_unpin_module();
exit_chip:
	pmuext_chip_exit();
free_cpu_states:
	pmuext_counter_hooks_exit();
	return err;
}
module_init(pmuext_init);

static void __exit pmuext_exit(void)
{
	pmuext_migration_stop();
	pmuext_supplied_exit();
	pmuext_version_cap_remove();
	pmuext_files_remove();
	backport_exit();
	pmuext_open_hooks_remove();
	backport_unpin_module();
	pmuext_chip_exit();
	pmuext_counter_hooks_exit();
}
module_exit(pmuext_exit);

MODULE_DESCRIPTION("Memory sampling for the PMU of POWER8 and later");
MODULE_VERSION(PMUEXT_VERSION);
MODULE_LICENSE("GPL");
