// SPDX-License-Identifier: GPL-2.0
/*
 * Gives the module's version as a capability of the PMU.  perf copies caps/ into each
 * recording, so a reader can tell what the module guaranteed for its samples.
 */
#include <linux/device.h>
#include <linux/sysfs.h>

#include "driver.h"
#include "version-cap.h"

static ssize_t book3s_pmu_ext_show(struct device *dev, struct device_attribute *attr, char *buffer)
{
	return scnprintf(buffer, PAGE_SIZE, "%s\n", PMUEXT_VERSION);
}

static DEVICE_ATTR_RO(book3s_pmu_ext);
static struct attribute *attrs[] = { &dev_attr_book3s_pmu_ext.attr, NULL };
static const struct attribute_group group = { .name = "caps", .attrs = attrs };

static bool owns_directory;

int __init pmuext_version_cap_add(void)
{
	struct kobject *kobj = &pmuext_driver.pmu->dev->kobj;
	int err = sysfs_merge_group(kobj, &group);

	/* -ENOENT means that the kernel's driver has not created caps/. */
	owns_directory = err == -ENOENT;
	if (owns_directory)
		err = sysfs_create_group(kobj, &group);
	if (err)
		pr_err("cannot add caps/%s to sysfs: error %d\n", attrs[0]->name, err);
	return err;
}

void pmuext_version_cap_remove(void)
{
	struct kobject *kobj = &pmuext_driver.pmu->dev->kobj;

	if (owns_directory)
		sysfs_remove_group(kobj, &group);
	else
		sysfs_unmerge_group(kobj, &group);
}
