// SPDX-License-Identifier: GPL-2.0
/*
 * Recordings by earlier releases must always verify, so their values are literals that do not
 * depend on mem-src.c.  Never edit a column.  Before a value in mem-src.c changes, add a
 * release to enum module_release, and a column for the outgoing one to each table.
 */
#include "analysis/release-encodings.h"

#define FROZEN_RELEASE_COUNT (RELEASE_CURRENT - RELEASE_0_1)

/* The data_src of a load that hit in the ERAT, in 0.1 and in 0.2. */
static const u64 frozen_loads[MEM_SOURCE_COUNT][FROZEN_RELEASE_COUNT] = {
	[MEM_SOURCE_UNKNOWN]		= { 0x11e05080022, 0x11e29080022 },
	[MEM_SOURCE_L1]			= { 0x10205100142, 0x10229100142 },
	[MEM_SOURCE_L2]			= { 0x10405100442, 0x10429100442 },
	[MEM_SOURCE_L3]			= { 0x10605100842, 0x10629100842 },
	[MEM_SOURCE_MEMORY]		= { 0x11a05100042, 0x11a29100042 },
	[MEM_SOURCE_LOCAL_MEMORY]	= { 0x11a05101042, 0x11a29101042 },
	[MEM_SOURCE_REMOTE_MEMORY]	= { 0x193a05102042, 0x193a29102042 },
	[MEM_SOURCE_DISTANT_MEMORY]	= { 0x213a05104042, 0x213a29104042 },
	[MEM_SOURCE_LOCAL_ATTACHED]	= { 0x11c05101042, 0x11c29101042 },
	[MEM_SOURCE_REMOTE_ATTACHED]	= { 0x193c05102042, 0x193c29102042 },
	[MEM_SOURCE_DISTANT_ATTACHED]	= { 0x213c05104042, 0x213c29104042 },
	[MEM_SOURCE_ONCHIP_L2_SHARED]	= { 0x90405200842, 0x90429200842 },
	[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= { 0x90405800842, 0x90429800842 },
	[MEM_SOURCE_ONCHIP_L3_SHARED]	= { 0x90605200842, 0x90629200842 },
	[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= { 0x90605800842, 0x90629800842 },
	[MEM_SOURCE_ONCHIP_CACHE]	= { 0x91605080842, 0x91629080842 },
	[MEM_SOURCE_REMOTE_SHARED]	= { 0x191605208042, 0x191629208042 },
	[MEM_SOURCE_REMOTE_MODIFIED]	= { 0x191605808042, 0x191629808042 },
	[MEM_SOURCE_DISTANT_SHARED]	= { 0x211605210042, 0x211629210042 },
	[MEM_SOURCE_DISTANT_MODIFIED]	= { 0x211605810042, 0x211629810042 },
	[MEM_SOURCE_OFFCHIP_CACHE]	= { 0x11e05090042, 0x11e29090042 },
	[MEM_SOURCE_L1_MISS]		= { 0x10205080182, 0x10029080182 },
};

/* The values that replace those of frozen_loads with onchip=lvlnum. */
static const u64 frozen_lvlnum_loads[MEM_SOURCE_COUNT][FROZEN_RELEASE_COUNT] = {
	[MEM_SOURCE_ONCHIP_L2_SHARED]	= { 0x10a05200042, 0x10a29200042 },
	[MEM_SOURCE_ONCHIP_L2_MODIFIED]	= { 0x10a05800042, 0x10a29800042 },
	[MEM_SOURCE_ONCHIP_L3_SHARED]	= { 0x10c05200042, 0x10c29200042 },
	[MEM_SOURCE_ONCHIP_L3_MODIFIED]	= { 0x10c05800042, 0x10c29800042 },
};

/* mem_dtlb, which is always N/A in 0.1. */
static const u64 frozen_translations[MEM_TRANSLATION_COUNT][FROZEN_RELEASE_COUNT] = {
	[MEM_TRANSLATION_ERAT_HIT]	= { 0x4000000, 0x28000000 },
	[MEM_TRANSLATION_TLB_HIT]	= { 0x4000000, 0x48000000 },
	[MEM_TRANSLATION_TABLE_WALK]	= { 0x4000000, 0x50000000 },
	[MEM_TRANSLATION_ERAT_MISS]	= { 0x4000000, 0x30000000 },
};

u64 release_encode_source(enum module_release release, enum mem_source source,
			  enum mem_src_onchip onchip)
{
	u64 load = 0;

	if (release == RELEASE_CURRENT)
		return mem_src_encode(source, onchip);
	if (onchip == MEM_SRC_ONCHIP_LVLNUM)
		load = frozen_lvlnum_loads[source][release - RELEASE_0_1];
	return data_src_get_source_bits(load ?: frozen_loads[source][release - RELEASE_0_1]);
}

u64 release_encode_translation(enum module_release release, enum mem_translation translation)
{
	if (release == RELEASE_CURRENT)
		return mem_src_encode_translation(translation);
	return frozen_translations[translation][release - RELEASE_0_1];
}
