// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>

#include "evidence/judgements.h"
#include "live/capture.h"
#include "live/feature-support.h"

#define ANY_PERIOD	53
#define COUNTING_MS	100

#define LOAD		"modprobe " MODULE_NAME
#define KPROBES_ON	"echo 1 >/sys/kernel/debug/kprobes/enabled"

const struct event_code any_marked_event = { PERF_TYPE_RAW, { 0x401e0 } };

static bool is_supplied(enum pmuext_feature feature, const struct machine *machine)
{
	return strstr(phrase(" %s ", machine->supplied.text).text,
		      phrase(" %s ", pmuext_feature_name(feature)).text);
}

/* The generic driver has none, and on an unknown chip the module silences the driver's. */
static bool has_decoder(const struct machine *machine)
{
	if (machine->module_loaded)
		return is_supplied(PMUEXT_DATA_SRC, machine);
	return machine->driver == DRIVER_FULL;
}

static bool opens(const struct machine *machine, const char *event)
{
	struct event_code code;

	return pmu_parse_event(machine->pmu.text, event, &code) &&
	       !event_try(&code, ANY_PERIOD, PERF_SAMPLE_IP);
}

static bool gives_page_sizes(const struct machine *machine)
{
	struct request request = { minor_faults, 1, PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE };
	struct workload workload;
	bool right = false;

	if (!workload_touch(&workload, machine->page_size, PAGES_BASE)) {
		struct run *run = capture_run(machine, &request, &workload);

		right = judge_page_sizes(run).outcome == PASSED;
		run_free(run);
	}
	workload_end(&workload);
	return right;
}

/* Told by the count and not by samples, whose absence would be a fault. */
static bool counts_marked(const struct machine *machine)
{
	struct request request = { any_marked_event, ANY_PERIOD, PERF_SAMPLE_IP, COUNTING_MS, 1 };
	struct workload workload;
	bool counts = false;

	if (!workload_update(&workload)) {
		struct run *run = capture_run(machine, &request, &workload);

		counts = run->counted;
		run_free(run);
	}
	workload_end(&workload);
	return counts;
}

void support_try(struct trial *trial, const struct machine *machine)
{
	u64 memory_fields = PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_WEIGHT;
	bool *works = trial->works;

	*trial = (struct trial){ .refusal = event_try(&minor_faults, 1, PERF_SAMPLE_IP) };
	if (trial->refusal)
		return;

	works[PMUEXT_MARKED_EVENTS] = opens(machine, "PM_MRK_INST_CMPL");
	works[PMUEXT_MEM_EVENTS] = opens(machine, "mem-loads") && opens(machine, "mem-stores");
	works[PMUEXT_LDLAT] = opens(machine, "mem-loads,ldlat=30");
	works[PMUEXT_DATA_SRC] = has_decoder(machine) &&
				 !event_try(&any_marked_event, ANY_PERIOD, memory_fields);
	works[PMUEXT_PAGE_SIZES] = gives_page_sizes(machine);
	works[PMUEXT_WEIGHT_STRUCT] = !event_try(&minor_faults, 1, PERF_SAMPLE_WEIGHT_STRUCT);

	trial->counts_marked = counts_marked(machine);
	trial->has_slow_loads = opens(machine, "mem-loads-slow");
	trial->gives_registers = !event_try(&minor_faults, 1, PERF_SAMPLE_REGS_INTR);
	trial->gives_physical_addresses = !event_try(&minor_faults, 1, PERF_SAMPLE_PHYS_ADDR);

	if (!works[PMUEXT_PAGE_SIZES] || !works[PMUEXT_WEIGHT_STRUCT])
		trial->lacks_kprobes = !machine_has_kprobes();
	if (!machine->module_loaded) {
		char *log = read_kernel_log();

		trial->installed = installed_module(MODULES_ROOT, machine->kernel.text, log);
		free(log);
	}
}

const char *why_no_marking(const struct machine *machine, const struct trial *trial)
{
	if (machine->driver == DRIVER_NONE)
		return "the kernel has no PMU driver";
	if (!machine->platform.cpu)
		return "this CPU is newer than pmuext, which does not know its registers";
	if (!trial->counts_marked)
		return "this machine counts no marked events";
	return NULL;
}

static struct support missing(const char *reason, const char *remedy)
{
	return (struct support){ MISSING, phrase("%s", reason), phrase("%s", remedy) };
}

static struct support cured_by(const char *reason, const char *command)
{
	struct support support = missing(reason, command);

	support.is_command = true;
	return support;
}

static struct support why_refused(const struct machine *machine, int refusal)
{
	if ((refusal == EACCES || refusal == EPERM) && machine->paranoid > 2)
		return cured_by(phrase("perf_event_paranoid is %ld", machine->paranoid).text,
				"sysctl kernel.perf_event_paranoid=2");
	return missing(phrase("perf_event_open fails: %s", strerror(refusal)).text,
		       "run outside any container, on a kernel with CONFIG_PERF_EVENTS");
}

static struct support why_not_loaded(const struct machine *machine, const struct trial *trial)
{
	const char *sign = "sign the module with a key that the kernel trusts, and load it";
	const char *built_for = trial->installed.built_for.text, *release = machine->kernel.text;
	struct phrase install = phrase("install a build for %s, as by make install; then %s",
				       release, LOAD);

	if (machine->modules_disabled)
		return missing("the module is not loaded, and the kernel accepts no modules",
			       "load it before the sysctl kernel.modules_disabled is set");
	if (*built_for && strcmp(built_for, release) != 0)
		return missing(phrase("the module is built for %s, but this kernel is %s",
				      built_for, release).text, install.text);
	if (machine->lockdown)
		return missing("the module is not loaded, and lockdown demands a signature", sign);
	if (machine->signatures_enforced)
		return missing("the module is not loaded, and signatures are enforced", sign);
	if (!trial->installed.found)
		return missing("the module is not loaded, nor installed for this kernel",
			       install.text);
	if (machine->kprobes_switched_off && !trial->works[PMUEXT_WEIGHT_STRUCT])
		return cured_by("the module is not loaded, and kprobes are switched off",
				KPROBES_ON " && " LOAD);
	return cured_by("the module is not loaded", LOAD);
}

static struct support why_missing(enum pmuext_feature feature, const struct machine *machine,
				  const struct trial *trial)
{
	bool probed = !needs_marking(feature);

	if (trial->refusal)
		return why_refused(machine, trial->refusal);
	if (machine->driver == DRIVER_NONE)
		return missing("the kernel has no PMU driver for this CPU",
			       "boot a kernel that knows the CPU");
	if (!probed && !machine->platform.cpu)
		return missing("this CPU is newer than the module",
			       "install a later version of the module and of pmuext");
	if (probed && trial->lacks_kprobes)
		return missing("the kernel has no kprobes, which the module needs for this",
			       "boot a kernel with CONFIG_KPROBES, or Linux 5.12 or later");
	if (!machine->module_loaded)
		return why_not_loaded(machine, trial);
	if (probed && (machine->kprobes_switched_off || is_supplied(feature, machine)))
		return cured_by(machine->kprobes_switched_off ? "kprobes are switched off" :
				"the module's kprobe does not fire; kprobes may be switched off",
				KPROBES_ON);
	return missing("the module is loaded, but this does not work",
		       "look for its reason with: dmesg | grep " MODULE_NAME);
}

struct support support_of(enum pmuext_feature feature, const struct machine *machine,
			  const struct trial *trial)
{
	struct support support = { NATIVE };

	if (!trial->works[feature])
		return why_missing(feature, machine, trial);
	if (is_supplied(feature, machine))
		support.provider = FROM_MODULE;
	else if (feature == PMUEXT_DATA_SRC)
		support.reason = phrase("perf c2c misfiles the kernel's on-chip hits");
	return support;
}
