// SPDX-License-Identifier: GPL-2.0
/* What status makes of a machine. */
#include <errno.h>
#include <unistd.h>

#include "live/perf-commands.h"
#include "unit.h"

#define FULL	.driver = DRIVER_FULL, .platform.cpu = pmuext_cpus, .kernel = { "5.14" }
#define FOUND	.installed.found = true

CASE(a_feature_that_works_is_native_or_the_modules)
{
	struct machine machine = { .supplied = { "mem-events page-sizes" } };
	struct trial trial = {
		.works = { [PMUEXT_MEM_EVENTS] = 1, [PMUEXT_LDLAT] = 1, [PMUEXT_PAGE_SIZES] = 1 }
	};

	assert_int_equal(support_of(PMUEXT_MEM_EVENTS, &machine, &trial).provider, FROM_MODULE);
	assert_int_equal(support_of(PMUEXT_PAGE_SIZES, &machine, &trial).provider, FROM_MODULE);
	assert_int_equal(support_of(PMUEXT_LDLAT, &machine, &trial).provider, NATIVE);
}

CASE(a_missing_feature_has_a_reason_and_a_remedy)
{
	static const struct {
		enum pmuext_feature feature;
		const char *reason, *remedy;
		struct machine machine;
		struct trial trial;
	} cases[] = {
		{ PMUEXT_LDLAT, "not loaded", "modprobe", { FULL }, { FOUND } },
		{ PMUEXT_LDLAT, "nor installed", "a build for 5.14", { FULL } },
		{ PMUEXT_LDLAT, "built for 4.18, but this kernel is 5.14", "a build for 5.14",
		  { FULL, .lockdown = 1 }, { FOUND, .installed.built_for = { "4.18" } } },
		{ PMUEXT_LDLAT, "not loaded", "modprobe", { FULL },
		  { FOUND, .installed.built_for = { "5.14" } } },
		{ PMUEXT_LDLAT, "signatures", "sign", { FULL, .signatures_enforced = 1 } },
		{ PMUEXT_LDLAT, "lockdown", "sign", { FULL, .lockdown = 1 } },
		{ PMUEXT_LDLAT, "no modules", "before", { FULL, .modules_disabled = 1 } },
		{ PMUEXT_LDLAT, "not loaded", "modprobe",
		  { .driver = DRIVER_COMPAT, .platform.cpu = pmuext_cpus }, { FOUND } },
		{ PMUEXT_LDLAT, "no PMU driver", "knows the CPU" },
		{ PMUEXT_LDLAT, "newer than the module", "later version",
		  { .driver = DRIVER_COMPAT } },
		{ PMUEXT_LDLAT, "paranoid is 3", "sysctl", { .paranoid = 3 }, { EACCES } },
		{ PMUEXT_LDLAT, "not permitted", "container", { .paranoid = 2 }, { EPERM } },
		{ PMUEXT_LDLAT, "not loaded", "modprobe", { FULL }, { FOUND, .lacks_kprobes = 1 } },
		{ PMUEXT_LDLAT, "is loaded", "dmesg", { FULL, .module_loaded = 1 } },
		{ PMUEXT_PAGE_SIZES, "not loaded", "modprobe",
		  { .driver = DRIVER_COMPAT }, { FOUND } },
		{ PMUEXT_PAGE_SIZES, "no kprobes", "CONFIG_KPROBES",
		  { FULL }, { .lacks_kprobes = 1 } },
		{ PMUEXT_PAGE_SIZES, "demands a signature", "sign", { FULL, .lockdown = 2 } },
		{ PMUEXT_PAGE_SIZES, "switched off", "kprobes/enabled",
		  { FULL, .module_loaded = 1, .supplied = { "page-sizes" } } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct support support = support_of(cases[i].feature, &cases[i].machine,
						    &cases[i].trial);

		assert_int_equal(support.provider, MISSING);
		assert_contains(support.reason.text, cases[i].reason);
		assert_contains(support.remedy.text, cases[i].remedy);
	}
}

static void expect_module(const char *release, const char *log, bool found, const char *built_for)
{
	struct installed_module module = installed_module("modules", release, log);

	assert_int_equal(module.found, found);
	assert_string_equal(module.built_for.text, built_for);
}

CASE(the_release_of_a_module_is_told_by_its_file_its_link_or_the_log)
{
	const char *refusal = "<3>book3s_pmu_ext: built for 8.7, but this kernel is 8.9\n";

	make_file("extra/book3s_pmu_ext.ko.xz:", "modules/8.8/modules.dep");
	make_file("packed", "modules/8.8/extra/book3s_pmu_ext.ko.xz");
	expect_module("8.8", "", true, "");

	make_file("kernel/a.ko: kernel/b.ko\nweak-updates/book3s_pmu_ext.ko.xz:",
		  "modules/8.9/modules.dep");
	make_file("", "modules/8.9/weak-updates/other");
	assert_int_equal(symlink("../../8.8/extra/book3s_pmu_ext.ko.xz",
				 "modules/8.9/weak-updates/book3s_pmu_ext.ko.xz"), 0);
	expect_module("8.9", refusal, true, "8.8");

	make_file("updates/book3s_pmu_ext.ko:", "modules/9.0/modules.dep");
	make_file("vermagic=9.0 SMP mod_unload", "modules/9.0/updates/book3s_pmu_ext.ko");
	expect_module("9.0", refusal, true, "9.0");

	make_file("extra/other.ko: extra/book3s_pmu_ext.ko", "modules/9.1/modules.dep");
	expect_module("9.1", "", false, "");
	expect_module("9.1", refusal, false, "8.7");
	expect_module("9.1", "book3s_pmu_ext: version magic '6.1 SMP' should be", false, "6.1");
	expect_module("9.1", phrase("%sbook3s_pmu_ext: P9: supplying", refusal).text, false, "");
}

CASE(no_memory_command_is_offered_where_nothing_is_marked)
{
	struct trial trial = { .works[PMUEXT_MEM_EVENTS] = true };
	struct machine machine = { FULL };
	struct perf_commands commands;

	perf_commands(&commands, &machine, &trial);
	assert_contains(commands.caveat.text, "counts no marked events");
	assert_int_equal(commands.count, 1);
	assert_contains(commands.lines[0].text, "page-faults");

	trial.refusal = EACCES;
	perf_commands(&commands, &machine, &trial);
	assert_int_equal(commands.count, 0);
}
