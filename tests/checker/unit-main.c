// SPDX-License-Identifier: GPL-2.0
/* To be run in an empty directory. */
#include <stdio.h>
#include <sys/stat.h>

#include "unit.h"

static struct CMUnitTest cases[128];
static size_t count;

void add_case(const char *name, void (*test)(void **state))
{
	cases[count++] = (struct CMUnitTest){ name, test };
}

void assert_contains(const char *text, const char *part)
{
	if (!text || !strstr(text, part))
		assert_string_equal(text ?: "", part);
}

void make_file(const char *text, const char *path, ...)
{
	char name[256];
	va_list args;
	FILE *file;

	va_start(args, path);
	vsnprintf(name, sizeof(name), path, args);
	va_end(args);
	for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
		mkdir(phrase("%.*s", (int)(slash - name), name).text, 0777);

	file = fopen(name, "w");
	assert_non_null(file);
	fprintf(file, "%s\n", text);
	fclose(file);
}

int main(void)
{
	return _cmocka_run_group_tests("checker", cases, count, NULL, NULL);
}
