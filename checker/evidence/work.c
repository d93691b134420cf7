// SPDX-License-Identifier: GPL-2.0
#include "analysis/event-names.h"
#include "evidence/work.h"

/* The names are part of the report's format. */
static const struct {
	const char *name;
	u32 yields;
} works[WORKS] = {
	[WORK_L1]		= { "l1", SOURCE(L1) },
	[WORK_L2]		= { "l2", SOURCE(L2) },
	[WORK_L3]		= { "l3", SOURCE(L3) },
	[WORK_MEMORY]		= { "memory", SOURCE(LOCAL_MEMORY) | SOURCE(LOCAL_ATTACHED) },
	[WORK_CORE_WROTE_L2]	= { "core-wrote-l2", SOURCE(ONCHIP_L2_MODIFIED) },
	[WORK_CORE_WROTE_L3]	= { "core-wrote-l3", SOURCE(ONCHIP_L3_MODIFIED) },
	[WORK_CORE_READ_L2]	= { "core-read-l2", SOURCE(ONCHIP_L2_SHARED) },
	[WORK_CORE_READ_L3]	= { "core-read-l3", SOURCE(ONCHIP_L3_SHARED) },
	[WORK_NEAR_CHIP_WROTE]	= { "near-chip-wrote", SOURCE(REMOTE_MODIFIED) },
	[WORK_NEAR_CHIP_READ]	= { "near-chip-read", SOURCE(REMOTE_SHARED) },
	[WORK_NEAR_CHIP_MEMORY]	= { "near-chip-memory",
				    SOURCE(REMOTE_MEMORY) | SOURCE(REMOTE_ATTACHED) },
	[WORK_FAR_CHIP_WROTE]	= { "far-chip-wrote", SOURCE(DISTANT_MODIFIED) },
	[WORK_FAR_CHIP_READ]	= { "far-chip-read", SOURCE(DISTANT_SHARED) },
	[WORK_FAR_CHIP_MEMORY]	= { "far-chip-memory",
				    SOURCE(DISTANT_MEMORY) | SOURCE(DISTANT_ATTACHED) },
	[WORK_FEW_SLOW]		= { "few-slow" },
	[WORK_PAST_ERAT]	= { "past-erat" },
	[WORK_PAST_TLB]		= { "past-tlb" },
	[WORK_STORES]		= { "stores" },
	[WORK_UPDATES]		= { "updates" },
	[WORK_KERNEL]		= { "kernel" },
};

const char *work_name(enum work work)
{
	return works[work].name;
}

enum work work_for_named_event(const char *event)
{
	u32 sources = sources_named_by(event);
	enum work work = 0;

	while (work < WORKS && !(works[work].yields & sources))
		work++;
	return work;
}
