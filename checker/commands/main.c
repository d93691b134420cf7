// SPDX-License-Identifier: GPL-2.0
/* The command line. */
#include <getopt.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/verify-report.h"
#include "util/text.h"

static const struct option long_options[] = {
	{ "onchip",	required_argument,	NULL, 'o' },
	{ "cpu",	required_argument,	NULL, 'c' },
	{ "sier",	required_argument,	NULL, 's' },
	{ "mmcra",	required_argument,	NULL, 'm' },
	{ "list",	no_argument,		NULL, 'l' },
	{ "cpus",	required_argument,	NULL, 'C' },
	{ "report",	required_argument,	NULL, 'r' },
	{ "json",	no_argument,		NULL, 'j' },
	{ "help",	no_argument,		NULL, 'h' },
	{ "version",	no_argument,		NULL, 'V' },
	{}
};

/* In the order of long_options. */
static const char *const option_help[] = {
	"--onchip=lvlnum  mem_lvl_num 5 and 6 mean on-chip L2 and L3 (default: hops)",
	"--cpu=CPU        ",
	"--sier=VALUE     explain this SIER value; needs --cpu",
	"--mmcra=VALUE    with this MMCRA value, which holds the latency",
	"--list           name the tests, and run none",
	"--cpus=LIST      use only these CPUs, as in 0-7,16",
	"--report=FILE    run the experiments too, and write all that was seen to FILE",
	"--json           print JSON",
	"-h, --help       print this help",
	"-V, --version    print the version",
};

static enum exit_status verify_either(const struct options *options)
{
	return is_report(options->operands[0]) ? verify_report(options) : run_verify(options);
}

static const struct command {
	const char *name, *operands, *summary;
	const char *options;	/* their letters in long_options */
	int least_operands, most_operands;
	enum exit_status (*run)(const struct options *options);
} commands[] = {
	{ "status", "", "say which features this machine has, and why any is missing",
	  "jhV", 0, 0, run_status },
	{ "check", " [TEST]...", "sample workloads whose answers are known, and print TAP",
	  "lCrjhV", 0, INT_MAX, run_check },
	{ "verify", " FILE|-", "look for wrong samples in a recording, or in a report of check",
	  "ocjhV", 1, 1, verify_either },
	{ "dump", " FILE|-", "print a line for each sample of a recording",
	  "ojhV", 1, 1, run_dump },
	{ "decode", " VALUE...", "explain a data_src or SIER value, given in hexadecimal",
	  "ocsmjhV", 0, INT_MAX, run_decode },
};

/* What holds until a command is named. */
static const struct command no_command = {
	"COMMAND", " [FILE|VALUE]", "check memory samples from the POWER PMU", "jhV"
};

static enum exit_status print_help(const struct command *command)
{
	printf("Usage: pmuext %s [OPTION]...%s\n  %s\n", command->name, command->operands,
	       command->summary);
	if (command == &no_command) {
		puts("\nCommands, each with its own --help:");
		for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
			printf("  %-8s %s\n", commands[i].name, commands[i].summary);
	}
	puts("\nOptions:");
	for (size_t i = 0; i < ARRAY_SIZE(option_help); i++)
		if (strchr(command->options, long_options[i].val))
			printf("  %s%s\n", option_help[i],
			       long_options[i].val == 'c' ? cpu_option_values().text : "");
	puts("\nExit status: 0 right, 1 something is wrong, 2 could not run or bad input,\n"
	     "4 nothing was shown about memory sampling, as no marked event counts.");
	return EXIT_RIGHT;
}

static const struct command *find_command(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(name, commands[i].name))
			return &commands[i];
	return NULL;
}

static enum exit_status set_option(struct options *options, int letter, const char *value)
{
	switch (letter) {
	case 'o':
		if (!strcmp(value, "lvlnum"))
			options->onchip = MEM_SRC_ONCHIP_LVLNUM;
		else if (!strcmp(value, "hops"))
			options->onchip = MEM_SRC_ONCHIP_HOPS;
		else
			return complain("--onchip is hops or lvlnum, not '%s'", value);
		break;
	case 'c':
		options->cpu = cpu_by_name(value);
		if (!options->cpu)
			return complain("--cpu is %s, not '%s'", cpu_option_values().text, value);
		break;
	case 's':
		options->sier = value;
		break;
	case 'm':
		options->mmcra = value;
		break;
	case 'l':
		options->list = true;
		break;
	case 'C':
		options->cpus = value;
		break;
	case 'r':
		options->report = value;
		break;
	case 'j':
		options->json = true;
		break;
	default:
		break;
	}
	return EXIT_RIGHT;
}

static enum exit_status run(int argc, char **argv)
{
	bool given[ARRAY_SIZE(long_options)] = {}, help = false;
	const struct command *command = &no_command;
	struct options options = {};
	int letter, index;

	while ((letter = getopt_long(argc, argv, ":hV", long_options, &index)) != -1) {
		if (letter == ':')
			return complain("%s needs a value", argv[optind - 1]);
		if (letter == '?')
			return complain("unknown option '%s'; try --help",
					optopt && strncmp(argv[optind - 1], "--", 2) != 0 ?
					phrase("-%c", optopt).text : argv[optind - 1]);
		if (letter == 'V') {
			puts("pmuext " VERSION);
			return EXIT_RIGHT;
		}
		if (letter == 'h')
			help = true;
		else
			given[index] = true;
		if (set_option(&options, letter, optarg))
			return EXIT_CANNOT_RUN;
	}

	if (optind < argc)
		command = find_command(argv[optind++]);
	if (!command)
		return complain("unknown command '%s'; try --help", argv[optind - 1]);
	if (help)
		return print_help(command);
	if (command == &no_command)
		return complain("give a command (status, check, verify, dump or decode) or --help");

	for (size_t i = 0; i < ARRAY_SIZE(given); i++)
		if (given[i] && !strchr(command->options, long_options[i].val))
			return complain("%s takes no --%s", command->name, long_options[i].name);
	options.operands = argv + optind;
	options.operand_count = argc - optind;
	if (options.operand_count < command->least_operands)
		return complain("%s needs a recording, or - for standard input", command->name);
	if (options.operand_count > command->most_operands)
		return complain("%s: unexpected '%s'", command->name,
				options.operands[command->most_operands]);
	return command->run(&options);
}

int main(int argc, char **argv)
{
	enum exit_status status;

	/* Not the user's locale: JSON has to be UTF-8 wherever it is made. */
	setlocale(LC_CTYPE, "C.UTF-8");
	status = run(argc, argv);
	if (fflush(stdout) || ferror(stdout))
		return complain("cannot write the output: %m");
	return status;
}
