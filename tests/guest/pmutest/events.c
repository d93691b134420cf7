// SPDX-License-Identifier: GPL-2.0
/* The names in sysfs. */
#include <glob.h>

#include "sampler.h"

static FILE *open_table(void)
{
	char path[32];
	FILE *table;

	snprintf(path, sizeof(path), "/tables/%s", is_cpu("power11") ? "power10" : getenv("CPU"));
	table = fopen(path, "r");
	CHECK(table);
	return table;
}

static unsigned int nr_withheld(void)
{
	const char *line = read_text(MODULE_DIR "/withheld");
	unsigned int count = 0;

	for (; line; line = strchr(line + 1, '\n'))
		count += atoi(line);
	return count;
}

static bool booted_on_power9(void)
{
	return strstr(read_text("/proc/cpuinfo"), "(pvr 004e");
}

FEATURE(each_marked_event_is_published_or_counted_as_withheld)
{
	unsigned int listed = 0, found = 0;
	FILE *table = open_table();
	glob_t published;
	char name[64];
	uint64_t code;

	EQUAL(named("PM_MRK_INST_CMPL", 0).config, PM_MRK_INST_CMPL);
	for (; fscanf(table, "%63s %lx", name, &code) == 2; listed++) {
		struct perf_event_attr attr;

		if (!read_text(PMU_DIR "/events/%s", name))
			continue;
		attr = named(name, MEMORY_FIELDS);
		EQUAL(attr.config, code);
		EQUAL(open_verdict(&attr), 0);
		found++;
	}

	EQUAL(listed - found, nr_withheld());
	/* POWER9's driver refuses a few codes on DD2.2, and goes on doing so after a migration. */
	CHECK(nr_withheld() <= (is_cpu("power9") || booted_on_power9() ? 9 : 0));
	CHECK(!glob(PMU_DIR "/events/PM_MRK_*", 0, NULL, &published));
	EQUAL(published.gl_pathc, found);
}

static void check_own_kind(const char *name, unsigned int own_type, unsigned int eligible)
{
	struct sampler sampler = sampler_start(named(name, PERF_SAMPLE_IP));
	/* The sampling mode, and the eligibility. */
	uint64_t sampling = current_settings().mmcra & 0x77;

	/* From POWER9 the hardware chooses, if the driver has told it to. */
	if (!is_cpu("power8")) {
		EQUAL(sampling, MMCRA_SAMPLING | MMCRA_ELIGIBLE(eligible));
		EQUAL(samples_after(&sampler, own_type, 0), 1);
		return;
	}

	EQUAL(sampling, MMCRA_SAMPLING);
	for (unsigned int type = 0; type < 8; type++)
		EQUAL(samples_after(&sampler, type, 0), type == own_type);
}

FEATURE(mem_loads_yields_loads_only)
{
	check_own_kind("mem-loads", TYPE_LOAD, 5);
}

FEATURE(mem_stores_yields_stores_only)
{
	check_own_kind("mem-stores", TYPE_STORE, 7);
}

static void print_settings(const char *name, struct perf_event_attr attr)
{
	const uint64_t no_branch_history = 1ULL << 37;
	struct settings settings;
	int fd;

	attr.disabled = 0;
	fd = open_self(&attr);
	if (fd < 0) {
		printf("%s %s\n", name, strerrorname_np(-fd));
		return;
	}
	settings = current_settings();
	printf("%s MMCR1 %lx MMCR2 %lx MMCRA %lx MMCR3 %lx\n", name, (uint64_t)settings.mmcr1,
	       (uint64_t)settings.mmcr2, (uint64_t)settings.mmcra & ~no_branch_history,
	       (uint64_t)settings.mmcr3);
	close(fd);
}

static void print_code(uint64_t code, uint64_t thresh_cmp)
{
	char name[64];

	snprintf(name, sizeof(name), "r%lx,thresh_cmp=%#lx", code, thresh_cmp);
	print_settings(name, with_term(sampling(PERF_TYPE_RAW, code, 0), "thresh_cmp", thresh_cmp));
}

/* print_settings: what each name, and some codes, leave in the registers. */
TOOL(print_settings)
{
	FILE *table = open_table();
	char name[64];
	uint64_t code;

	while (fscanf(table, "%63s %lx", name, &code) == 2) {
		if (access(MODULE_DIR, F_OK))
			print_settings(name, sampling(PERF_TYPE_RAW, code, 0));
		else if (read_text(PMU_DIR "/events/%s", name))
			print_settings(name, named(name, 0));
		else
			printf("%s withheld\n", name);
	}
	print_settings("mem-loads", named("mem-loads", PERF_SAMPLE_WEIGHT));
	print_settings("mem-stores", named("mem-stores", PERF_SAMPLE_WEIGHT));

	for (uint64_t mode = 0; mode < 32; mode++)
		print_code(PM_MRK_INST_CMPL | mode << 24, 0);
	for (uint64_t stage = 1; stage < 16; stage++) {
		print_code(0x30200401e0 | stage << 32, 0);
		print_code(0x04200401e0 | stage << 36, 0);
	}
	for (uint64_t cycles = 1; cycles < (is_power10() ? 1 << 18 : 128); cycles = cycles * 3 + 1)
		print_code(0x67340101ec, cycles);
	return 0;
}

/* Sets the term to 0, to each single bit and to all ones, in place of what @code has there. */
static void print_term_values(uint64_t code, const char *term)
{
	const char *format = read_text(PMU_DIR "/format/%s", term);
	unsigned int low, high;
	uint64_t all_ones;

	if (sscanf(format, "%*[^:]:%u-%u", &low, &high) == 1)
		high = low;
	all_ones = (2ULL << (high - low)) - 1;
	code &= ~with_term(sampling(PERF_TYPE_RAW, 0, 0), term, all_ones).config;

	for (uint64_t bit = 0; bit <= all_ones + 1; bit = bit ? 2 * bit : 1) {
		const uint64_t value = bit > all_ones ? all_ones : bit;
		struct perf_event_attr attr = sampling(PERF_TYPE_RAW, code, 0);
		char name[64];

		set_term(&attr, term, value);
		/* Some of these codes count cycles in the emulator. */
		attr.sample_period = 1 << 30;
		snprintf(name, sizeof(name), "r%lx,%s=%#lx", code, term, value);
		print_settings(name, attr);
	}
}

/* print_term_settings: what each format term leaves in the registers, on several kinds of code. */
TOOL(print_term_settings)
{
	static const uint64_t codes[] = {
		PM_MRK_INST_CMPL, PM_LD_MISS_L1,
		0x46880, 0x46080, 0x16080,	/* the L2 unit, with and without a combine bit */
		0x1c040,			/* the unit that MMCR3 qualifies */
		0x67340401e0,			/* with a threshold */
		0x30156,			/* POWER8's PM_MRK_FAB_RSP_MATCH */
		0x1d15c, 0x1c05a,		/* on POWER9's blacklist */
		0x500fa,			/* on a fixed counter */
	};
	glob_t terms;

	CHECK(!glob(PMU_DIR "/format/*", 0, NULL, &terms));
	for (size_t i = 0; i < terms.gl_pathc; i++) {
		const char *term = basename(terms.gl_pathv[i]);

		if (!strcmp(term, "event") || !strncmp(read_text(terms.gl_pathv[i]), "config2", 7))
			continue;
		for (size_t j = 0; j < ARRAY_SIZE(codes); j++)
			print_term_values(codes[j], term);
	}
	return 0;
}
