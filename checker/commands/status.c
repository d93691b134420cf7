// SPDX-License-Identifier: GPL-2.0
/* pmuext status: the machine, and who provides each feature on it, and what perf can do. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "live/feature-support.h"
#include "live/perf-commands.h"
#include "util/json.h"

static void print_text(enum pmuext_feature feature, const struct support *support)
{
	static const char *const providers[] = {
		[NATIVE]	= "native",
		[FROM_MODULE]	= "supplied by the module",
		[MISSING]	= "missing",
	};

	printf("%-14s %s%s%s\n", pmuext_feature_name(feature), providers[support->provider],
	       *support->reason.text ? ": " : "", support->reason.text);
}

static void print_json(enum pmuext_feature feature, const struct support *support)
{
	static const char *const providers[] = {
		[NATIVE]	= "native",
		[FROM_MODULE]	= "module",
		[MISSING]	= "missing",
	};

	json_open(pmuext_feature_name(feature), '{');
	json_string("state", providers[support->provider]);
	json_string("reason", support->reason.text);
	json_string("remedy", support->remedy.text);
	json_close('}');
}

/* Each once, though it may cure several features. */
static void print_remedies(const struct support *supports)
{
	const char *gap = "\n";

	for (enum pmuext_feature feature = 0; feature < PMUEXT_NR_FEATURES; feature++) {
		const char *remedy = supports[feature].remedy.text;
		enum pmuext_feature first = 0;

		while (strcmp(supports[first].remedy.text, remedy) != 0)
			first++;
		if (*remedy && first == feature) {
			printf("%sRemedy: %s%s\n", gap, remedy,
			       supports[feature].is_command && geteuid() ? "  # as root" : "");
			gap = "";
		}
	}
}

/* The module has a line for each reason: a count of names, and the reason in words. */
static void print_withheld(bool json)
{
	FILE *file = fopen(MODULE_IN_SYSFS "/withheld", "re");
	struct phrase line;

	if (json)
		json_open("withheld", '[');
	while (file && fgets(line.text, sizeof(line.text), file)) {
		char *rest = line.text;
		u64 names = strtoull(strsep(&rest, " "), NULL, 10);
		const char *reason = strsep(&rest, "\n");

		if (!reason)
			continue;
		if (json) {
			json_open(NULL, '{');
			json_number("names", names);
			json_string("reason", reason);
			json_close('}');
		} else {
			printf("Withheld    %llu name%s: %s\n", names, names == 1 ? "" : "s",
			       reason);
		}
	}
	if (json)
		json_close(']');
	if (file)
		fclose(file);
}

static void print_commands(const struct perf_commands *commands, bool json)
{
	if (json) {
		json_string("caveat", commands->caveat.text);
		json_open("commands", '[');
		for (size_t i = 0; i < commands->count; i++)
			json_string(NULL, commands->lines[i].text);
		json_close(']');
		return;
	}
	if (*commands->caveat.text)
		printf("\nNote: %s\n", commands->caveat.text);
	printf("\n%s\n", commands->count ? "These work for this user:" :
					   "No perf command works for this user.");
	for (size_t i = 0; i < commands->count; i++)
		printf("  %s\n", commands->lines[i].text);
}

static enum exit_status print_features(const struct machine *machine, const struct trial *trial,
				       bool json)
{
	enum exit_status status = EXIT_RIGHT;
	struct support supports[PMUEXT_NR_FEATURES];

	if (json)
		json_open("features", '{');
	else
		putchar('\n');

	for (enum pmuext_feature feature = 0; feature < PMUEXT_NR_FEATURES; feature++) {
		supports[feature] = support_of(feature, machine, trial);
		(json ? print_json : print_text)(feature, &supports[feature]);
		if (supports[feature].provider == MISSING)
			status = EXIT_WRONG;
	}

	if (json)
		json_close('}');
	else
		print_remedies(supports);
	return status;
}

enum exit_status run_status(const struct options *options)
{
	enum exit_status status = EXIT_CANNOT_RUN;
	struct machine machine;
	bool served;

	machine_read(&machine);
	served = machine_is_served(&machine);
	if (options->json)
		json_open(NULL, '{');
	machine_print(&machine, "", options->json);
	if (served) {
		struct perf_commands commands;
		struct trial trial;

		support_try(&trial, &machine);
		perf_commands(&commands, &machine, &trial);
		print_withheld(options->json);
		status = print_features(&machine, &trial, options->json);
		print_commands(&commands, options->json);
	}
	if (options->json)
		json_close('}');
	return status;
}
