// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "util/sysfs.h"

struct phrase find_line(const char *path, const char *prefix)
{
	FILE *file = fopen(path, "re");
	struct phrase line, found = {};

	if (!file)
		return found;
	while (fgets(line.text, sizeof(line.text), file)) {
		if (!strncmp(line.text, prefix, strlen(prefix))) {
			found = phrase("%.*s", (int)strcspn(line.text, "\n"), line.text);
			break;
		}
	}
	fclose(file);
	return found;
}

struct phrase sysfs_read(const char *format, ...)
{
	char path[PATH_MAX];
	va_list args;

	va_start(args, format);
	vsnprintf(path, sizeof(path), format, args);
	va_end(args);
	return find_line(path, "");
}

glob_t sysfs_find(const char *format, ...)
{
	char pattern[PATH_MAX];
	glob_t found = {};
	va_list args;

	va_start(args, format);
	vsnprintf(pattern, sizeof(pattern), format, args);
	va_end(args);
	glob(pattern, 0, NULL, &found);
	return found;
}

struct phrase proc_field(const char *path, const char *key)
{
	struct phrase line = find_line(path, key);
	const char *colon = strchrnul(line.text, ':');

	return phrase("%s", colon + strspn(colon, ": \t"));
}
