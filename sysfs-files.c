// SPDX-License-Identifier: GPL-2.0
/* Adds files to the PMU's own directories in sysfs, and puts back what they replaced. */
#include <linux/delay.h>
#include <linux/device.h>
#include <linux/list.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "chip.h"
#include "driver.h"
#include "sysfs-files.h"

#define RESTORE_RETRY_MS 100

struct text_file {
	struct list_head link;
	struct device_attribute attr;
	const char *directory;
	const struct pmuext_cpu *cpu;
	bool published;
	char text[40];
};

static LIST_HEAD(files);

static ssize_t text_show(struct device *dev, struct device_attribute *attr, char *buffer)
{
	const struct text_file *file = container_of(attr, struct text_file, attr);

	/* The partition has migrated, and the code may mean another event now. */
	if (file->cpu && file->cpu != pmuext_cpu_now())
		return -ENODEV;
	return scnprintf(buffer, PAGE_SIZE, "%s\n", file->text);
}

static int complain(const char *directory, const char *name, int err)
{
	pr_err("cannot add %s/%s to sysfs: error %d\n", directory, name, err);
	return err;
}

int pmuext_files_add(const char *directory, const char *name, const struct pmuext_cpu *cpu,
		     const char *format, ...)
{
	struct text_file *file = kzalloc(sizeof(*file), GFP_KERNEL);
	va_list args;

	if (!file)
		return complain(directory, name, -ENOMEM);

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = name;
	file->attr.attr.mode = 0444;
	file->attr.show = text_show;
	file->directory = directory;
	file->cpu = cpu;
	va_start(args, format);
	vscnprintf(file->text, sizeof(file->text), format, args);
	va_end(args);

	list_add_tail(&file->link, &files);
	return 0;
}

static int add(const char *directory, const struct attribute *attr)
{
	int err = sysfs_add_file_to_group(&pmuext_driver.pmu->dev->kobj, attr, directory);

	return err ? complain(directory, attr->name, err) : 0;
}

static void remove(const char *directory, const struct attribute *attr)
{
	sysfs_remove_file_from_group(&pmuext_driver.pmu->dev->kobj, attr, directory);
}

/* Nothing else would bring the kernel's file back before a reboot, so this waits for memory. */
static void restore_file(const char *directory, const struct attribute *attr)
{
	while (add(directory, attr) == -ENOMEM)
		msleep(RESTORE_RETRY_MS);
}

static const struct attribute *kernels_own(const struct text_file *file)
{
	return pmuext_driver_file(file->directory, file->attr.attr.name);
}

static int publish(struct text_file *file)
{
	const struct attribute *replaced = kernels_own(file);
	int err;

	if (replaced)
		remove(file->directory, replaced);
	err = add(file->directory, &file->attr.attr);
	if (err && replaced)
		restore_file(file->directory, replaced);

	file->published = !err;
	return err;
}

static void unpublish(const struct text_file *file)
{
	const struct attribute *replaced = kernels_own(file);

	remove(file->directory, &file->attr.attr);
	if (replaced)
		restore_file(file->directory, replaced);
}

int pmuext_files_publish(void)
{
	struct text_file *file;

	list_for_each_entry(file, &files, link) {
		int err = publish(file);

		if (err) {
			pmuext_files_remove();
			return err;
		}
	}
	return 0;
}

void pmuext_files_remove(void)
{
	struct text_file *file, *previous;

	list_for_each_entry_safe_reverse(file, previous, &files, link) {
		if (file->published)
			unpublish(file);
		list_del(&file->link);
		kfree(file);
	}
}
