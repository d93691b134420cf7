// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "analysis/event-names.h"

#define BEYOND_L3 (FROM_ONCHIP | FROM_OFFCHIP | FROM_MEMORY)

/* L4 is a buffer in front of a chip's memory, and has no source of its own. */
static const struct {
	const char *words;
	u32 sources;
} places[] = {
	{ "L1MISS",		BEYOND_L3 | SOURCE(L3) | SOURCE(L2) | SOURCE(L1_MISS) },
	{ "L2MISS",		BEYOND_L3 | SOURCE(L3) },
	{ "L3MISS",		BEYOND_L3 },
	{ "L2",			SOURCE(L2) },
	{ "L3",			SOURCE(L3) },
	{ "L21",		FROM_ONCHIP_L2 },
	{ "L31",		FROM_ONCHIP_L3 },
	{ "REGENT_L2L3",	FROM_ONCHIP },
	{ "NON_REGENT_L2L3",	FROM_ONCHIP },
	{ "ON_CHIP_CACHE",	FROM_ONCHIP },
	{ "ONCHIP_CACHE",	FROM_ONCHIP },
	{ "RL2",		FROM_REMOTE },
	{ "RL3",		FROM_REMOTE },
	{ "RL2L3",		FROM_REMOTE },
	{ "DL2",		FROM_DISTANT },
	{ "DL3",		FROM_DISTANT },
	{ "DL2L3",		FROM_DISTANT },
	{ "OFF_CHIP_CACHE",	FROM_OFFCHIP },
	{ "OFFCHIP_CACHE",	FROM_OFFCHIP },
	{ "LMEM",		SOURCE(LOCAL_MEMORY) },
	{ "LL4",		SOURCE(LOCAL_MEMORY) },
	{ "RMEM",		SOURCE(REMOTE_MEMORY) },
	{ "RL4",		SOURCE(REMOTE_MEMORY) },
	{ "DMEM",		SOURCE(DISTANT_MEMORY) },
	{ "DL4",		SOURCE(DISTANT_MEMORY) },
	{ "L_OC",		SOURCE(LOCAL_ATTACHED) },
	{ "R_OC",		SOURCE(REMOTE_ATTACHED) },
	{ "D_OC",		SOURCE(DISTANT_ATTACHED) },
	{ "MEM",		FROM_MEMORY },
	{ "MEMORY",		FROM_MEMORY },
	{ "ANY_MEMORY",		FROM_MEMORY },
};

static bool starts_with(const char *text, const char *words)
{
	size_t length = strlen(words);

	return !strncmp(text, words, length) && (!text[length] || text[length] == '_');
}

static bool has_word(const char *text, const char *word)
{
	for (text = strchr(text, '_'); text; text = strchr(text + 1, '_'))
		if (starts_with(text + 1, word))
			return true;
	return false;
}

u32 sources_named_by(const char *event)
{
	u32 state = ~0U;

	if (strncmp(event, DATA_FROM, strlen(DATA_FROM)) != 0)
		return 0;
	if (has_word(event, "MOD"))
		state = FROM_MODIFIED;
	else if (has_word(event, "SHR"))
		state = FROM_SHARED;

	for (size_t i = 0; i < ARRAY_SIZE(places); i++)
		if (starts_with(event + strlen(DATA_FROM), places[i].words))
			return places[i].sources & state;
	return 0;
}

bool counts_cycles(const char *event)
{
	return has_word(event, "CYC");
}
