// SPDX-License-Identifier: GPL-2.0
#include "analysis/stock-encodings.h"

#define HIT(level)	(PERF_MEM_LVL_HIT | PERF_MEM_LVL_##level)
#define CLEAN		PERF_MEM_SNOOP_HIT
#define DIRTY		PERF_MEM_SNOOP_HITM

#define AS_REMOTE	"perf c2c counts this on-chip hit as a remote one"
#define AS_OWN_L2	"perf c2c counts another core's L2 as the core's own"
#define AS_NO_HITM	"perf c2c 6.1 and 6.12 see no HITM in it, and 5.10 a remote one"
#define AS_DRAM		"perf c2c 5.10 counts this cache hit as remote DRAM too"
#define AS_NOTHING	"perf c2c does not count it as DRAM"

/*
 * Releases differ in mem_lvl_num and mem_hops, but these three fields always
 * tell the source.  The first row that fits decides; a snoop of 0 fits any.
 */
static const struct {
	u16 lvl;
	bool remote;
	u8 snoop;
	u32 sources;
	const char *misleads;
} spellings[] = {
	{ HIT(L1),	 false, 0,	SOURCE(L1) },
	{ HIT(L2),	 false, 0,	SOURCE(L2) },
	{ HIT(L3),	 false, 0,	SOURCE(L3) },
	{ HIT(LOC_RAM),	 false, 0,	SOURCE(LOCAL_MEMORY) },
	{ HIT(REM_RAM1), false, 0,	SOURCE(REMOTE_MEMORY) },
	{ HIT(REM_RAM1), true,	0,	SOURCE(REMOTE_MEMORY) },
	{ HIT(REM_RAM2), false, 0,	SOURCE(DISTANT_MEMORY) },
	{ HIT(REM_RAM2), true,	0,	SOURCE(DISTANT_MEMORY) },
	{ HIT(HIT),	 false, CLEAN,	SOURCE(LOCAL_ATTACHED), AS_NOTHING },
	{ HIT(HIT),	 true,	CLEAN,	SOURCE(REMOTE_ATTACHED) | SOURCE(DISTANT_ATTACHED) },

	{ HIT(L2),	 true,	CLEAN,	SOURCE(ONCHIP_L2_SHARED), AS_OWN_L2 },
	{ HIT(L2),	 true,	DIRTY,	SOURCE(ONCHIP_L2_MODIFIED), AS_NO_HITM },
	{ HIT(L3),	 true,	CLEAN,	SOURCE(ONCHIP_L3_SHARED), AS_DRAM },
	{ HIT(L3),	 true,	DIRTY,	SOURCE(ONCHIP_L3_MODIFIED), AS_DRAM },
	{ HIT(REM_CCE1), false, CLEAN,	SOURCE(ONCHIP_L2_SHARED) | SOURCE(ONCHIP_L3_SHARED),
	  AS_REMOTE },
	{ HIT(REM_CCE1), false, DIRTY,	SOURCE(ONCHIP_L2_MODIFIED) | SOURCE(ONCHIP_L3_MODIFIED),
	  AS_REMOTE },
	{ HIT(REM_CCE1), false, 0,	SOURCE(ONCHIP_CACHE) },

	{ HIT(REM_CCE1), true,	CLEAN,	SOURCE(REMOTE_SHARED), AS_DRAM },
	{ HIT(REM_CCE1), true,	DIRTY,	SOURCE(REMOTE_MODIFIED), AS_DRAM },
	{ HIT(REM_CCE2), true,	CLEAN,	SOURCE(DISTANT_SHARED), AS_DRAM },
	{ HIT(REM_CCE2), true,	DIRTY,	SOURCE(DISTANT_MODIFIED), AS_DRAM },
	{ HIT(REM_CCE2), false, CLEAN,	SOURCE(REMOTE_SHARED) | SOURCE(DISTANT_SHARED) },
	{ HIT(REM_CCE2), false, DIRTY,	SOURCE(REMOTE_MODIFIED) | SOURCE(DISTANT_MODIFIED) },
	{ HIT(REM_CCE2), false, 0,	SOURCE(OFFCHIP_CACHE) },

	{ PERF_MEM_LVL_MISS | PERF_MEM_LVL_L1, false, 0, SOURCE(L1_MISS) },
	{ 0,		 false, CLEAN,	SOURCE(MEMORY) },
	{ PERF_MEM_LVL_NA, false, 0,	SOURCE(UNKNOWN) | SOURCE(ONCHIP_CACHE) |
					SOURCE(OFFCHIP_CACHE) },
};

u32 stock_sources(u64 value, const char **misleads)
{
	u64 snoop = data_src_field(value, FIELD_SNOOP);

	for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
		if (spellings[i].lvl == data_src_field(value, FIELD_LVL) &&
		    spellings[i].remote == data_src_field(value, FIELD_REMOTE) &&
		    (!spellings[i].snoop || spellings[i].snoop == snoop)) {
			*misleads = spellings[i].misleads;
			return spellings[i].sources;
		}
	}
	return 0;
}
