// SPDX-License-Identifier: GPL-2.0
#include "live/perf-commands.h"

/* What perf c2c record asks for, but for physical addresses and the kernel's accesses. */
#define C2C_BY_HAND "perf record -d -W --sample-cpu -e cpu/mem-loads/u,cpu/mem-stores/u"

/* Without snoop among the sort keys, perf joins different sources in one row. */
#define MEM_REPORT "perf mem report -s mem,snoop,symbol,symbol_daddr"

static void add(struct perf_commands *commands, const char *record, const char *report)
{
	commands->lines[commands->count++] = phrase("%s PROGRAM && %s", record, report);
}

static void add_memory_commands(struct perf_commands *commands, const struct machine *machine,
				const struct trial *trial)
{
	add(commands, "perf mem record --", MEM_REPORT);
	add(commands, trial->gives_physical_addresses ? "perf c2c record --" : C2C_BY_HAND " --",
	    "perf c2c report");
	if (trial->has_slow_loads)
		add(commands, "perf record -d -W -e cpu/mem-loads-slow/u --", MEM_REPORT);

	if (!trial->gives_physical_addresses)
		commands->caveat = phrase("perf c2c record is refused physical addresses%s",
					  machine->paranoid < 2 ? "" :
					  "; to allow it: sysctl kernel.perf_event_paranoid=1");
}

void perf_commands(struct perf_commands *commands, const struct machine *machine,
		   const struct trial *trial)
{
	const char *why = why_no_marking(machine, trial);

	*commands = (struct perf_commands){};
	if (trial->refusal)
		return;
	if (why)
		commands->caveat = phrase("perf mem and perf c2c are of no use, since %s", why);
	else if (trial->works[PMUEXT_MEM_EVENTS])
		add_memory_commands(commands, machine, trial);

	if (trial->works[PMUEXT_PAGE_SIZES])
		add(commands, "perf record -d --data-page-size -e page-faults:u --",
		    "perf script -F addr,data_page_size  # perf 5.11 or later");
	else
		add(commands, "perf record -d -e page-faults:u --", "perf script -F addr");
}
