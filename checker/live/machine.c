// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "live/machine.h"
#include "util/json.h"
#include "util/sysfs.h"

#define CPUINFO	"/proc/cpuinfo"

/* PPC_FEATURE2_ARCH_2_07, which only POWER's headers have. */
#define HAS_ISA_2_07 0x80000000

/* The kernel answers this instruction.  /proc/cpuinfo has the chip that it booted on. */
static u32 read_pvr(void)
{
	unsigned long pvr = 0;

#ifdef _ARCH_PPC64
	__asm__ volatile("mfpvr %0" : "=r" (pvr));
#endif
	return pvr;
}

static void read_cpu(struct machine *machine)
{
	struct utsname names;

	uname(&names);
	text_escape(machine->platform.arch, sizeof(machine->platform.arch), names.machine,
		    sizeof(names.machine));
	text_escape(machine->kernel.text, sizeof(machine->kernel.text), names.release,
		    sizeof(names.release));
	machine->mmu = proc_field(CPUINFO, "MMU");
	machine->page_size = sysconf(_SC_PAGESIZE);

	/* The real chip, even in a compatibility mode. */
	machine->pvr = read_pvr();
	machine->platform.cpu = pmuext_cpu_by_pvr_version(machine->pvr >> 16);
	machine->is_served = platform_is_power(&machine->platform) &&
			     getauxval(AT_HWCAP2) & HAS_ISA_2_07;
	// NOLINTNEXTLINE(performance-no-int-to-ptr): that is how getauxval() gives a string
	machine->mode = phrase("%s", (const char *)getauxval(AT_PLATFORM) ?: "");
}

static void read_pmu(struct machine *machine)
{
	const char *pmu = "/sys/bus/event_source/devices/cpu";

	machine->pmu = phrase("%s", pmu);
	/* Every CPU's own driver has this event, and the module does not add it. */
	if (*sysfs_read("%s/events/branch-instructions", pmu).text)
		machine->driver = DRIVER_FULL;
	else if (*sysfs_read("%s/type", pmu).text)
		machine->driver = DRIVER_COMPAT;
	machine->driver_name = sysfs_read("%s/caps/pmu_name", pmu);
	machine->paranoid = strtol(sysfs_read("/proc/sys/kernel/perf_event_paranoid").text,
				   NULL, 10);
}

static void read_obstacles(struct machine *machine)
{
	struct phrase lockdown = sysfs_read("/sys/kernel/security/lockdown");

	if (strstr(lockdown.text, "[integrity]"))
		machine->lockdown = LOCKDOWN_INTEGRITY;
	else if (strstr(lockdown.text, "[confidentiality]"))
		machine->lockdown = LOCKDOWN_CONFIDENTIALITY;
	machine->signatures_enforced =
		*sysfs_read("/sys/module/module/parameters/sig_enforce").text == 'Y';
	machine->modules_disabled = *sysfs_read("/proc/sys/kernel/modules_disabled").text != '0';
	machine->kprobes_switched_off =
		*sysfs_read("/sys/kernel/debug/kprobes/enabled").text == '0';
}

void machine_read(struct machine *machine)
{
	struct phrase state = sysfs_read(MODULE_IN_SYSFS "/initstate");

	*machine = (struct machine){
		.module_loaded = !strcmp(state.text, "live"),
		.supplied = sysfs_read(MODULE_IN_SYSFS "/supplied"),
	};
	if (!strcmp(sysfs_read(MODULE_IN_SYSFS "/parameters/onchip").text, "lvlnum"))
		machine->onchip = MEM_SRC_ONCHIP_LVLNUM;
	read_cpu(machine);
	read_pmu(machine);
	read_obstacles(machine);
}

bool machine_has_kprobes(void)
{
	FILE *symbols = fopen("/proc/kallsyms", "re");
	bool found = false;
	char line[1024];

	/* A kernel without that file cannot have them. */
	if (!symbols)
		return false;
	while (!found && fgets(line, sizeof(line), symbols))
		found = strstr(line, "register_kprobe\n");
	fclose(symbols);
	return found;
}

bool machine_is_served(const struct machine *machine)
{
	if (machine->is_served)
		return true;
	if (platform_is_power(&machine->platform))
		complain("this CPU (PVR 0x%08x) is not %s", machine->pvr, cpu_names().text);
	else
		complain("this machine is %s, not POWER, so there is nothing to check here; %s",
			 machine->platform.arch, "verify, dump and decode work on any machine");
	return false;
}

const char *machine_driver(const struct machine *machine)
{
	static const char *const drivers[] = {
		[DRIVER_NONE]	= "none",
		[DRIVER_COMPAT]	= "generic compat",
		[DRIVER_FULL]	= "full",
	};

	return drivers[machine->driver];
}

static const char *onchip_name(const struct machine *machine)
{
	return machine->onchip == MEM_SRC_ONCHIP_LVLNUM ? "lvlnum" : "hops";
}

static void print_json(const struct machine *machine)
{
	json_string("arch", machine->platform.arch);
	json_string("kernel", machine->kernel.text);
	json_string("cpu", machine->platform.cpu ? machine->platform.cpu->name : NULL);
	if (!machine->is_served)
		return;
	json_hex("pvr", machine->pvr);
	json_string("mode", machine->mode.text);
	json_string("mmu", machine->mmu.text);
	json_number("page_size", machine->page_size);
	json_string("pmu_driver", machine_driver(machine));
	json_string("pmu_name", machine->driver_name.text);
	json_bool("module_loaded", machine->module_loaded);
	json_string("onchip", machine->module_loaded ? onchip_name(machine) : NULL);
}

void machine_print(const struct machine *machine, const char *margin, bool json)
{
	const char *cpu = machine->platform.cpu ? machine->platform.cpu->name : "unknown";
	const char *name = machine->driver_name.text;

	if (json) {
		print_json(machine);
		return;
	}
	if (!machine->is_served)
		return;
	printf("%sCPU         %s (PVR 0x%08x)%s\n", margin, cpu, machine->pvr,
	       strcasecmp(cpu, machine->mode.text) != 0 ?
	       phrase(", in %s mode", machine->mode.text).text : "");
	printf("%sMMU         %s, %s pages\n", margin,
	       *machine->mmu.text ? machine->mmu.text : "unknown",
	       size_in_words(machine->page_size).text);
	printf("%sKernel      %s %s\n", margin, machine->kernel.text, machine->platform.arch);
	printf("%sPMU driver  %s%s\n", margin, machine_driver(machine),
	       *name ? phrase(" (%s)", name).text : "");
	printf("%sModule      %s\n", margin, machine->module_loaded ?
	       phrase("loaded, onchip=%s", onchip_name(machine)).text : "not loaded");
}
