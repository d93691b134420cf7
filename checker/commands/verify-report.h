/* SPDX-License-Identifier: GPL-2.0 */
/* The part of pmuext verify that reads reports. */
#ifndef COMMANDS_VERIFY_REPORT_H
#define COMMANDS_VERIFY_REPORT_H

#include "commands/commands.h"

bool is_report(const char *path);
enum exit_status verify_report(const struct options *options);

#endif
