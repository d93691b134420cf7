// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "perfdata/platform.h"

const struct pmuext_cpu *cpu_by_name(const char *name)
{
	for (const struct pmuext_cpu *cpu = pmuext_cpus; cpu->name; cpu++)
		if (!strcasecmp(name, cpu->name))
			return cpu;
	return NULL;
}

struct phrase cpu_names(void)
{
	struct phrase names = {};

	for (const struct pmuext_cpu *cpu = pmuext_cpus; cpu->name; cpu++)
		phrase_add(&names, cpu[1].name ? ", " : " or ", cpu->name);
	return names;
}

struct phrase cpu_option_values(void)
{
	struct phrase names = cpu_names();

	for (char *letter = names.text; *letter; letter++)
		*letter = tolower(*letter);
	return names;
}

static bool is_arch(const struct platform *platform, const char *prefix)
{
	return !strncmp(platform->arch, prefix, strlen(prefix));
}

bool platform_is_power(const struct platform *platform)
{
	return platform->cpu || is_arch(platform, "ppc64");
}

u64 platform_page_sizes(const struct platform *platform)
{
	if (platform->cpu)
		return 4 * KIB | 64 * KIB | 2 * MIB | 16 * MIB | GIB | 16 * GIB;
	if (is_arch(platform, "x86_64"))
		return 4 * KIB | 2 * MIB | GIB;
	return BIT_ULL(49) - 4 * KIB;
}

u64 platform_kernel_bits(const struct platform *platform)
{
	if (platform_is_power(platform))
		return 0xcULL << 60;
	/* A user pointer may carry a tag in its top byte. */
	if (is_arch(platform, "aarch64"))
		return BIT_ULL(55);
	if (is_arch(platform, "x86_64") || is_arch(platform, "riscv64"))
		return 0xffULL << 56;
	return 0;
}
