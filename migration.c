// SPDX-License-Identifier: GPL-2.0
/*
 * Replaces the names when the partition has moved to another kind of chip.  No notifier
 * tells a module that, so it looks once a second.  Samples and opens do not wait for
 * this, as each reads the PVR itself.
 */
#include <linux/timer.h>
#include <linux/workqueue.h>
#include <asm/firmware.h>

#include "chip.h"
#include "migration.h"
#include "supplied.h"
#include "sysfs-events.h"
#include "sysfs-files.h"

static void look(struct work_struct *work);
static DECLARE_DELAYED_WORK(look_work, look);

static const struct pmuext_cpu *published_cpu;
static bool retry;

static int republish(const struct pmuext_cpu *cpu)
{
	struct pmuext_offer offer = { .cpu = cpu };
	int err;

	pmuext_supplied_reset(cpu);
	pmuext_files_remove();
	err = pmuext_events_prepare(&offer);
	if (err)
		return err;
	err = pmuext_files_publish();
	if (err)
		return err;

	pmuext_supplied_announce(&offer);
	return 0;
}

static void look_later(void)
{
	queue_delayed_work(system_power_efficient_wq, &look_work, round_jiffies_relative(HZ));
}

static void look(struct work_struct *work)
{
	const struct pmuext_cpu *cpu = pmuext_cpu_now();

	if (cpu != published_cpu || retry) {
		published_cpu = cpu;
		retry = republish(cpu);
	}
	look_later();
}

void __init pmuext_migration_follow(const struct pmuext_cpu *cpu)
{
	published_cpu = cpu;
	if (firmware_has_feature(FW_FEATURE_LPAR))
		look_later();
}

void __exit pmuext_migration_stop(void)
{
	cancel_delayed_work_sync(&look_work);
}
