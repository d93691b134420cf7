/* SPDX-License-Identifier: GPL-2.0 */
/* The commands, and what the command line tells them. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "perfdata/platform.h"

struct options {
	bool json, list;
	enum mem_src_onchip onchip;
	const struct pmuext_cpu *cpu;
	const char *sier, *mmcra, *cpus, *report;
	char *const *operands;
	int operand_count;
};

enum exit_status run_status(const struct options *options);
enum exit_status run_check(const struct options *options);
enum exit_status run_verify(const struct options *options);
enum exit_status run_dump(const struct options *options);
enum exit_status run_decode(const struct options *options);

#endif
