// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "live/machine-facts.h"
#include "live/topology.h"
#include "util/sysfs.h"

#define DEVICE_TREE "/proc/device-tree"

static struct phrase firmware_version(void)
{
	/* PowerVM's, then those of OpenPOWER's and of IBM's bare machines. */
	static const char *const places[] = {
		"openprom/ibm,fw-vernum_encoded", "ibm,firmware-versions/version",
		"ibm,opal/firmware/ml-version", "ibm,opal/firmware/version", "openprom/model",
	};
	struct phrase version = {};

	for (size_t i = 0; i < ARRAY_SIZE(places) && !*version.text; i++)
		version = sysfs_read(DEVICE_TREE "/%s", places[i]);
	return version;
}

static const char *partition(void)
{
	struct phrase model = sysfs_read(DEVICE_TREE "/model");
	struct phrase shared = find_line("/proc/powerpc/lparcfg", "shared_processor_mode=1");

	if (strstr(sysfs_read(DEVICE_TREE "/hypervisor/compatible").text, "kvm"))
		return "kvm";
	if (strstr(model.text, "emulated by qemu"))
		return PARTITION_EMULATOR;
	if (!strcmp(proc_field("/proc/cpuinfo", "platform").text, "PowerNV"))
		return "bare-metal";
	return *shared.text ? "shared" : "dedicated";
}

static struct phrase smt(int cpu)
{
	struct phrase list = sysfs_read(CPUS_IN_SYSFS "/cpu%d/topology/thread_siblings_list", cpu);
	struct cpus threads;

	if (!cpus_parse(&threads, list.text))
		return (struct phrase){};
	return phrase("%d", CPU_COUNT_S(sizeof(threads), threads.sets));
}

void machine_facts(struct phrase facts[FACTS], const struct machine *machine, int cpu)
{
	facts[FACT_PMUEXT] = phrase(VERSION);
	facts[FACT_MODULE] = sysfs_read(MODULE_IN_SYSFS "/version");
	facts[FACT_KERNEL] = machine->kernel;
	facts[FACT_ARCH] = phrase("%s", machine->platform.arch);
	facts[FACT_PVR] = phrase("0x%08x", machine->pvr);
	facts[FACT_MODE] = machine->mode;
	facts[FACT_DRIVER] = phrase("%s", machine_driver(machine));
	facts[FACT_DRIVER_NAME] = machine->driver_name;
	facts[FACT_FIRMWARE] = firmware_version();
	facts[FACT_SMT] = smt(cpu);
	facts[FACT_PARTITION] = phrase("%s", partition());
	facts[FACT_MMU] = phrase("%s, %s pages", machine->mmu.text,
				 size_in_words(machine->page_size).text);
}
