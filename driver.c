// SPDX-License-Identifier: GPL-2.0
/*
 * Learns about the kernel's PMUs through exported interfaces alone.  An event
 * that is opened but never enabled shows its PMU and its overflow handler.
 */
#include <linux/device.h>
#include <linux/err.h>
#include <linux/sched.h>
#include <linux/string.h>
#include <linux/sysfs.h>

#include "compat/kernel.h"
#include "driver.h"

struct pmuext_driver pmuext_driver __read_mostly;

static struct perf_event *open_disabled(u32 type, u64 config, bool backward,
					perf_overflow_handler_t handler)
{
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.type		= type,
		.config		= config,
		.disabled	= 1,
		.write_backward	= backward,
	};

	/* Bound to a task, which unlike a CPU cannot go offline under us. */
	return perf_event_create_kernel_counter(&attr, -1, current, handler, NULL);
}

/* Our hooks pass over an event that has a handler of its own. */
static void never_called(struct perf_event *event, struct perf_sample_data *data,
			 struct pt_regs *regs)
{
}

struct pmu *pmuext_pmu_of(u32 type, u64 config)
{
	struct perf_event *event = open_disabled(type, config, false, never_called);
	struct pmu *pmu;

	if (IS_ERR(event))
		return ERR_CAST(event);

	pmu = event->pmu;
	perf_event_release_kernel(event);
	return pmu;
}

const struct attribute *pmuext_driver_file(const char *directory, const char *name)
{
	const struct attribute_group * const *group;
	unsigned int i;

	for (group = pmuext_driver.pmu->attr_groups; group && *group; group++) {
		if (!(*group)->name || strcmp((*group)->name, directory))
			continue;
		for (i = 0; (*group)->attrs[i]; i++)
			if (!strcmp((*group)->attrs[i]->name, name))
				return (*group)->attrs[i];
	}
	return NULL;
}

static int __init learn_from_event(bool backward)
{
	struct perf_event *event;

	event = open_disabled(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, backward, NULL);
	if (event == ERR_PTR(-ENOENT)) {
		pr_err("the kernel has registered no PMU driver for this CPU\n");
		return -ENODEV;
	}
	if (IS_ERR(event)) {
		pr_err("cannot open an event on the PMU: error %ld\n", PTR_ERR(event));
		return PTR_ERR(event);
	}

	pmuext_driver.pmu = event->pmu;
	pmuext_driver.output[backward] = event->overflow_handler;
	pmuext_driver.no_pending_disable = event->pending_disable;
	perf_event_release_kernel(event);
	return 0;
}

static enum pmuext_isa __init find_mode(void)
{
	if (pmuext_has_isa_3_1())
		return PMUEXT_ISA_3_1;
	return cpu_has_feature(CPU_FTR_ARCH_300) ? PMUEXT_ISA_3_0 : PMUEXT_ISA_2_07;
}

/* Each format has a term that the simpler ones lack. */
static unsigned int __init find_format(void)
{
	if (pmuext_driver_file("format", "src_sel"))
		return PMUEXT_ISA_3_1;
	if (pmuext_driver_file("format", "sdar_mode"))
		return PMUEXT_ISA_3_0;
	if (pmuext_driver_file("format", "sample_mode"))
		return PMUEXT_ISA_2_07;
	if (pmuext_driver_file("format", "pmcxsel"))
		return PMUEXT_FORMAT_GENERIC;
	return PMUEXT_FORMAT_OLDER;
}

int __init pmuext_driver_init(void)
{
	int err;

	err = learn_from_event(false);
	if (err)
		return err;
	err = learn_from_event(true);
	if (err)
		return err;

	if (!pmuext_driver.pmu->dev) {
		pr_err("the PMU driver has no device in sysfs\n");
		return -ENODEV;
	}

	pmuext_driver.mode = find_mode();
	pmuext_driver.format = find_format();
	/* ISA 3.1 moved it to config1, which neither the generic driver nor Linux 5.10's reads. */
	pmuext_driver.programs_thresh_cmp = pmuext_driver.mode < PMUEXT_ISA_3_1 ||
					    pmuext_driver_file("format", "thresh_cmp");
	return 0;
}
