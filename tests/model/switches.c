// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "switches.h"

static const char *const texts[SETTINGS] = {
	[MARKING_SOME] = "marking=some",
	[MARKING_ALL] = "marking=all",
	[MARKING_WITHHELD] = "marking=withheld",
	[MEMORY_MIXED] = "memory=mixed",
	[MEMORY_PLAIN] = "memory=plain",
	[DISTANCE_DOCUMENTED] = "distance=documented",
	[DISTANCE_SWAPPED] = "distance=swapped",
	[L4_DOCUMENTED] = "l4=documented",
	[L4_PAIRED] = "l4=paired",
	[TRANSLATION_DOCUMENTED] = "translation=documented",
	[TRANSLATION_SWAPPED] = "translation=swapped",
	[TRANSLATION_ABSENT] = "translation=absent",
	[MODE1_MISSES] = "mode1=misses",
	[MODE1_ACCESSES] = "mode1=accesses",
	[ELIGIBILITY1_ACCESSES] = "eligibility1=accesses",
	[ELIGIBILITY1_NOTHING] = "eligibility1=nothing",
	[ELIGIBILITY1_ALL] = "eligibility1=all",
	[ELIGIBILITY57_NOTHING] = "eligibility57=nothing",
	[ELIGIBILITY57_WORKS] = "eligibility57=works",
	[ELIGIBILITY57_ALL] = "eligibility57=all",
	[COUNTER_COUNTS] = "counter=counts",
	[COUNTER_DEAD] = "counter=dead",
	[PAIR67_RELOAD] = "pair67=reload",
	[PAIR67_DEAD] = "pair67=dead",
	[COMPARE_ABOVE] = "compare=above",
	[COMPARE_AT_LEAST] = "compare=at-least",
	[THRESH_MET_VALID] = "thresh_met=valid",
	[THRESH_MET_NO_ADDRESS] = "thresh_met=no-address",
	[THRESH_MET_NO_SOURCE] = "thresh_met=no-source",
	[FINISH_OWN] = "finish=own",
	[FINISH_WAITS] = "finish=waits",
	[COMPAT_OPEN] = "compat=open",
	[COMPAT_CLOSED] = "compat=closed",
	[LAYOUT_CHIP] = "layout=chip",
	[LAYOUT_MODE] = "layout=mode",
	[FLAW_NONE] = "flaw=none",
	[FLAW_SWAPPED_CACHES] = "flaw=swapped-caches",
	[FLAW_FLAT_LATENCY] = "flaw=flat-latency",
	[FLAW_WRONG_ADDRESS] = "flaw=wrong-address",
	[FLAW_MIXED_KINDS] = "flaw=mixed-kinds",
	[FLAW_NO_FILTER] = "flaw=no-filter",
	[FLAW_ONE_CHIP] = "flaw=one-chip",
	[FLAW_NO_THRESHOLD] = "flaw=no-threshold",
	[FLAW_NO_TRANSLATION] = "flaw=no-translation",
	[FLAW_KERNEL_SDAR] = "flaw=kernel-sdar",
};

bool chosen[SETTINGS];

static bool of_one_switch(enum setting one, enum setting other)
{
	return !strncmp(texts[one], texts[other], strcspn(texts[one], "=") + 1);
}

void switches_reset(void)
{
	for (enum setting each = 0; each < SETTINGS; each++)
		chosen[each] = !each || !of_one_switch(each, each - 1);
}

bool switches_set(const char *text)
{
	enum setting wanted = 0;

	if (!strcmp(text, "reset")) {
		switches_reset();
		return true;
	}
	while (strcmp(text, texts[wanted]))
		if (++wanted == SETTINGS)
			return false;

	for (enum setting each = 0; each < SETTINGS; each++)
		if (of_one_switch(each, wanted))
			chosen[each] = each == wanted;
	return true;
}
