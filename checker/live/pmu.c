// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "include/perf-abi.h"
#include "live/pmu.h"

/* Spreads @value over the bits that @format names, as in "config1:0-7,32". */
static bool deposit(const char *format, u64 value, struct event_code *code)
{
	unsigned long word;
	char *end;

	if (strncmp(format, "config", strlen("config")) != 0)
		return false;
	word = strtoul(format + strlen("config"), &end, 10);
	if (word >= ARRAY_SIZE(code->config) || *end != ':')
		return false;

	do {
		unsigned long low = strtoul(end + 1, &end, 10);
		unsigned long high = *end == '-' ? strtoul(end + 1, &end, 10) : low;

		if (high > 63)
			return false;
		for (; low <= high; low++, value >>= 1)
			code->config[word] |= (value & 1) << low;
	} while (*end == ',');
	return !*end && !value;
}

bool pmu_add_terms(const char *pmu, const char *terms, struct event_code *code)
{
	struct phrase copy = phrase("%s", terms);
	char *rest = copy.text;

	while (rest) {
		char *number = strsep(&rest, ","), *end = NULL;
		const char *name = strsep(&number, "=");
		u64 value = number ? strtoull(number, &end, 0) : 1;

		if (number && (end == number || *end))
			return false;
		if (!deposit(sysfs_read("%s/format/%s", pmu, name).text, value, code))
			return false;
	}
	return true;
}

bool pmu_find_event(const char *pmu, const char *name, struct event_code *code)
{
	*code = (struct event_code){ .type = strtoul(sysfs_read("%s/type", pmu).text, NULL, 10) };
	return pmu_add_terms(pmu, sysfs_read("%s/events/%s", pmu, name).text, code);
}

bool pmu_parse_event(const char *pmu, const char *text, struct event_code *code)
{
	struct phrase name = phrase("%s", text);
	char *terms = name.text, *end;

	strsep(&terms, ",");
	*code = (struct event_code){ PERF_TYPE_RAW, { strtoull(name.text + 1, &end, 16) } };
	if ((*name.text != 'r' || *end) && !pmu_find_event(pmu, name.text, code))
		return false;
	return !terms || pmu_add_terms(pmu, terms, code);
}

glob_t pmu_list_events(const char *pmu, const char *pattern)
{
	return sysfs_find("%s/events/%s", pmu, pattern);
}
