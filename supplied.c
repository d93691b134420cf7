// SPDX-License-Identifier: GPL-2.0
/* Tells the log and /sys/module/book3s_pmu_ext/ what this kernel gained, and what not. */
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/sysfs.h>

#include "backport/backport.h"
#include "compat/kernel.h"
#include "include/cpu.h"
#include "supplied.h"

#define WORDS_SIZE	96
#define LINE_SIZE	320

static const char * const reasons[PMUEXT_NR_REASONS] = {
	[PMUEXT_REFUSED]	= "refused by the kernel's driver on this chip",
	[PMUEXT_UNPROGRAMMABLE]	= "cannot be programmed in this compatibility mode",
};

static DEFINE_MUTEX(announced_lock);
static struct pmuext_offer announced;

static void spell(char words[WORDS_SIZE], unsigned long features)
{
	unsigned int feature, length = 0;

	words[0] = '\0';
	for_each_set_bit(feature, &features, PMUEXT_NR_FEATURES)
		length += scnprintf(words + length, WORDS_SIZE - length, "%s%s",
				    length ? " " : "", pmuext_feature_name(feature));
}

static ssize_t supplied_show(pmuext_module_attribute *attr, struct module_kobject *module,
			     char *buffer)
{
	char words[WORDS_SIZE];

	mutex_lock(&announced_lock);
	spell(words, announced.supplied);
	mutex_unlock(&announced_lock);
	return scnprintf(buffer, PAGE_SIZE, "%s\n", words);
}

static ssize_t withheld_show(pmuext_module_attribute *attr, struct module_kobject *module,
			     char *buffer)
{
	unsigned int i, length = 0;

	mutex_lock(&announced_lock);
	for (i = 0; i < PMUEXT_NR_REASONS; i++)
		if (announced.withheld[i])
			length += scnprintf(buffer + length, PAGE_SIZE - length, "%u %s\n",
					    announced.withheld[i], reasons[i]);
	mutex_unlock(&announced_lock);
	return length;
}

static struct module_attribute supplied_attr = __ATTR_RO(supplied);
static struct module_attribute withheld_attr = __ATTR_RO(withheld);
static struct attribute *attrs[] = { &supplied_attr.attr, &withheld_attr.attr, NULL };
static const struct attribute_group group = { .attrs = attrs };

static void log_offer(const struct pmuext_offer *offer)
{
	char line[LINE_SIZE], words[WORDS_SIZE];
	unsigned int i, length;

	spell(words, offer->supplied);
	length = scnprintf(line, LINE_SIZE, "%s: supplying %s",
			   offer->cpu ? offer->cpu->name : "unknown CPU",
			   offer->supplied ? words : "valid addresses only");

	for (i = 0; i < PMUEXT_NR_REASONS; i++)
		if (offer->withheld[i])
			length += scnprintf(line + length, LINE_SIZE - length,
					    "; names withheld: %u %s", offer->withheld[i],
					    reasons[i]);

	spell(words, BACKPORT_LACKED_FEATURES & ~offer->supplied);
	pr_info("%s%s%s\n", line, words[0] ? "; missing for want of CONFIG_KPROBES: " : "", words);
}

/* Returns @offer with the features that need no file in sysfs. */
static struct pmuext_offer add_fixed_features(struct pmuext_offer offer)
{
	if (offer.cpu)
		offer.supplied |= BIT(PMUEXT_DATA_SRC);
	if (BACKPORT_ADDS_TYPES)
		offer.supplied |= BACKPORT_LACKED_FEATURES;
	return offer;
}

void pmuext_supplied_announce(const struct pmuext_offer *offer)
{
	mutex_lock(&announced_lock);
	announced = add_fixed_features(*offer);
	log_offer(&announced);
	mutex_unlock(&announced_lock);
}

void pmuext_supplied_reset(const struct pmuext_cpu *cpu)
{
	mutex_lock(&announced_lock);
	announced = add_fixed_features((struct pmuext_offer){ .cpu = cpu });
	mutex_unlock(&announced_lock);
}

int __init pmuext_supplied_init(void)
{
	int err = sysfs_create_group(&THIS_MODULE->mkobj.kobj, &group);

	if (err)
		pr_err("cannot add 'supplied' and 'withheld' to sysfs: error %d\n", err);
	return err;
}

void __exit pmuext_supplied_exit(void)
{
	sysfs_remove_group(&THIS_MODULE->mkobj.kobj, &group);
}
