/* SPDX-License-Identifier: GPL-2.0 */
/* What a report says of the machine. */
#ifndef LIVE_MACHINE_FACTS_H
#define LIVE_MACHINE_FACTS_H

#include "evidence/report.h"
#include "live/machine.h"

/* @cpu is the one that was sampled. */
void machine_facts(struct phrase facts[FACTS], const struct machine *machine, int cpu);

#endif
