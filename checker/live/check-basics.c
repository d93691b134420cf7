// SPDX-License-Identifier: GPL-2.0
#include <errno.h>

#include "evidence/judgements.h"
#include "live/capture.h"
#include "live/check-basics.h"

#define CYCLES_PERIOD	200003
#define MARKED_PERIOD	53
#define SHORT_MS	200
#define MANY_SAMPLES	1024
#define FAULTED_PAGES	64

static const struct event_code cycles = { PERF_TYPE_HARDWARE, { PERF_COUNT_HW_CPU_CYCLES } };

static struct verdict judge_feature(const struct check *check, enum pmuext_feature feature)
{
	struct support support = support_of(feature, &check->machine, &check->trial);
	struct verdict result = verdict(FAILED, "%s", support.reason.text);

	if (support.provider != MISSING)
		return verdict(PASSED, support.provider == NATIVE ? "native" : "from the module");
	if (needs_marking(feature) && !check->machine.platform.cpu)
		return suite_unsampled(&check->suite);
	result.evidence[0] = phrase("remedy: %s", support.remedy.text);
	return result;
}

static bool is_listed(const struct pmuext_event *events, const char *name)
{
	for (; events->name; events++)
		if (!strcmp(events->name, name))
			return true;
	return false;
}

static bool is_ours(const struct pmuext_cpu *cpu, const char *name)
{
	return cpu && (is_listed(cpu->mem_events, name) || is_listed(cpu->marked_events, name));
}

/* In a compat mode the kernel publishes some events of its own that it then refuses. */
static struct verdict judge_published(const struct machine *machine)
{
	const char *pmu = machine->pmu.text;
	glob_t events = pmu_list_events(pmu, "*");
	size_t tried = 0, refused = 0, kernels = 0;
	struct verdict result = {};

	for (size_t i = 0; i < events.gl_pathc; i++) {
		const char *name = basename(events.gl_pathv[i]);
		struct event_code code;
		int error;

		/* NAME.scale and the like describe an event. */
		if (strchr(name, '.'))
			continue;
		tried++;
		/* With a period, since POWER8's mem-loads can only be sampled. */
		error = pmu_find_event(pmu, name, &code) ? event_try(&code, 1, 0) : EBADMSG;
		if (error && !is_ours(machine->platform.cpu, name))
			kernels++;
		else if (error && refused++ < ARRAY_SIZE(result.evidence))
			result.evidence[refused - 1] =
				phrase("%s (%s): %s", name,
				       sysfs_read("%s", events.gl_pathv[i]).text, strerror(error));
	}
	globfree(&events);

	result.outcome = refused ? FAILED : PASSED;
	result.why = phrase("%zu of %zu open", tried - refused - kernels, tried);
	if (kernels)
		result.why = phrase("%s; the kernel refuses %zu of its own", result.why.text,
				    kernels);
	return tried ? result : verdict(SKIPPED, "the PMU publishes no events");
}

/* @error is what came of setting up @workload, which this ends. */
static struct verdict sample_and_judge(const struct check *check, const struct request *request,
				       struct workload *workload, int error,
				       struct verdict (*judge)(const struct run *run))
{
	struct verdict result = skipped_for(error);

	if (!error) {
		struct run *run = capture_run(&check->machine, request, workload);

		result = judge(run);
		run_free(run);
	}
	workload_end(workload);
	return result;
}

static struct verdict judge_fault_addresses(const struct check *check)
{
	struct request request = { minor_faults, 1, MEMORY_FIELDS };
	struct workload workload;
	int error = workload_touch(&workload, FAULTED_PAGES * check->machine.page_size, PAGES_BASE);

	return sample_and_judge(check, &request, &workload, error, judge_addresses);
}

static struct verdict judge_busy_kernel(const struct check *check, struct request request,
					struct verdict (*judge)(const struct run *run))
{
	struct workload workload;

	if (check->machine.driver == DRIVER_NONE && request.code.type != PERF_TYPE_SOFTWARE)
		return verdict(SKIPPED, "the kernel has no PMU driver");
	request.time_ms = SHORT_MS;
	request.wanted = MANY_SAMPLES;
	return sample_and_judge(check, &request, &workload, workload_call_kernel(&workload), judge);
}

/* A kernel address in SDAR is a fault, and so makes the run unusable. */
static struct verdict judge_sdar(const struct run *run)
{
	struct verdict result;

	if (run->error == EINVAL || run->error == EOPNOTSUPP)
		return verdict(SKIPPED, "the kernel's samples cannot have SDAR");
	if (run_is_unusable(run, &result))
		return result;
	if (!run->sdars)
		return verdict(SKIPPED, "this machine leaves SDAR empty");
	return verdict(PASSED, "%llu values", run->sdars);
}

/* SDAR follows a marked event's own accesses, and else whatever the core last did. */
static struct verdict judge_user_sdar(const struct check *check)
{
	struct request request = {
		any_marked_event, MARKED_PERIOD, PERF_SAMPLE_IP | PERF_SAMPLE_REGS_INTR,
		.with_sdar = true,
	};
	struct verdict marked, unmarked;

	if (!check->trial.gives_registers)
		return verdict(SKIPPED, "the kernel's samples cannot have registers");
	marked = judge_busy_kernel(check, request, judge_sdar);
	request.code = cycles;
	request.period = CYCLES_PERIOD;
	unmarked = judge_busy_kernel(check, request, judge_sdar);
	return marked.outcome == SKIPPED || unmarked.outcome == FAILED ? unmarked : marked;
}

void check_basics(struct check *check)
{
	struct request faults = { minor_faults, 1, PERF_SAMPLE_IP | PERF_SAMPLE_ADDR };
	struct request plain = { cycles, CYCLES_PERIOD, faults.fields };
	struct request with_source = { cycles, CYCLES_PERIOD, MEMORY_FIELDS };
	struct suite *suite = &check->suite;

	for (enum pmuext_feature feature = 0; feature < PMUEXT_NR_FEATURES; feature++) {
		const char *name = pmuext_feature_name(feature);
		struct phrase id = phrase("features.%s", name);

		if (suite_begin(suite, id.text, "the kernel offers %s", name))
			suite_end(suite, judge_feature(check, feature));
	}
	if (suite_begin(suite, "events", "every published event opens"))
		suite_end(suite, judge_published(&check->machine));
	if (suite_begin(suite, "page-faults", "page faults have addresses in the buffer"))
		suite_end(suite, judge_fault_addresses(check));
	if (suite_begin(suite, "unmarked", "cycles keep their samples when data_src is asked for"))
		suite_end(suite, judge_busy_kernel(check, with_source, judge_unmarked));

	if (suite_begin(suite, "user-only.faults", "user-only page faults show no kernel address"))
		suite_end(suite, judge_busy_kernel(check, faults, judge_user_only));
	if (suite_begin(suite, "user-only.cycles", "user-only cycles show no kernel address"))
		suite_end(suite, judge_busy_kernel(check, plain, judge_user_only));
	if (suite_begin(suite, "user-only.sdar", "user-only events show no kernel address in SDAR"))
		suite_end(suite, judge_user_sdar(check));
}
