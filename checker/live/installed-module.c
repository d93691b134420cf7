// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/klog.h>

#include "live/installed-module.h"
#include "util/alloc.h"

#define SYSLOG_ACTION_READ_ALL	3
#define LOG_SIZE		(4 * MIB)
#define VERMAGIC		"vermagic="

char *read_kernel_log(void)
{
	char *log = allocate(LOG_SIZE + 1, 1);

	klogctl(SYSLOG_ACTION_READ_ALL, log, LOG_SIZE);
	return log;
}

static struct phrase first_word(const char *text, const char *ends)
{
	struct phrase word;

	text_escape(word.text, sizeof(word.text), text, strcspn(text, ends));
	return word;
}

/* Shows @pick each piece of a file, up to a @delimiter, until it makes something of one. */
static struct phrase search(const char *path, int delimiter, struct phrase (*pick)(const char *))
{
	FILE *file = fopen(path, "re");
	struct phrase found = {};
	char *piece = NULL;
	size_t room = 0;

	if (!file)
		return found;
	while (!*found.text && getdelim(&piece, &room, delimiter, file) > 0)
		found = pick(piece);
	free(piece);
	fclose(file);
	return found;
}

/* From a line of modules.dep, such as "weak-updates/book3s_pmu_ext.ko.xz:". */
static struct phrase pick_path(const char *line)
{
	struct phrase path = first_word(line, ":");

	if (strncmp(basename(path.text), MODULE_NAME ".ko", strlen(MODULE_NAME ".ko")) != 0)
		*path.text = '\0';
	return path;
}

static struct phrase pick_release(const char *string)
{
	if (strncmp(string, VERMAGIC, strlen(VERMAGIC)) != 0)
		return (struct phrase){};
	return first_word(string + strlen(VERMAGIC), " ");
}

/* A compressed module hides its vermagic, but a weak update links into its own kernel's tree. */
static struct phrase linked_release(const char *root, const char *path, const char *release)
{
	char tree[PATH_MAX], target[PATH_MAX];
	struct phrase other = {};

	if (realpath(root, tree) && realpath(path, target) && !strncmp(target, tree, strlen(tree)))
		other = first_word(target + strlen(tree) + 1, "/");
	if (!strcmp(other.text, release))
		*other.text = '\0';
	return other;
}

/* The last that the module itself, or the kernel before it, has logged. */
static struct phrase refused_release(const char *log)
{
	static const char *const refusals[] = { "built for ", "version magic '" };
	struct phrase release = {};

	while ((log = strstr(log, MODULE_NAME ": "))) {
		log += strlen(MODULE_NAME ": ");
		for (size_t i = 0; i < ARRAY_SIZE(refusals); i++)
			if (!strncmp(log, refusals[i], strlen(refusals[i])))
				release = first_word(log + strlen(refusals[i]), ",\n ");
		/* A right one has been loaded since. */
		if (strstr(first_word(log, "\n").text, "supplying"))
			*release.text = '\0';
	}
	return release;
}

struct installed_module installed_module(const char *root, const char *release, const char *log)
{
	struct phrase index = phrase("%s/%s/modules.dep", root, release);
	struct phrase name = search(index.text, '\n', pick_path);
	struct phrase path = phrase("%s/%s/%s", root, release, name.text);
	struct installed_module module = { .found = *name.text };

	if (module.found)
		module.built_for = search(path.text, '\0', pick_release);
	if (module.found && !*module.built_for.text)
		module.built_for = linked_release(root, path.text, release);
	if (!*module.built_for.text)
		module.built_for = refused_release(log);
	return module;
}
