// SPDX-License-Identifier: GPL-2.0
/*
 * IBM has published no list for Power12, and its driver shows that codes have moved.  These
 * are in the architected range, and have had the same name and code from POWER8 to Power11.
 */
#include "include/cpu.h"

const struct pmuext_event pmuext_power12_events[] = {
	{ "PM_MRK_BR_MPRED_CMPL", 0x301e4 },
	{ "PM_MRK_BR_TAKEN_CMPL", 0x101e2 },
	{ "PM_MRK_DATA_FROM_L3MISS", 0x201e4 },
	{ "PM_MRK_DERAT_MISS", 0x301e6 },
	{ "PM_MRK_DTLB_MISS", 0x401e4 },
	{ "PM_MRK_INST_CMPL", 0x401e0 },
	{ "PM_MRK_INST_DISP", 0x101e0 },
	{ "PM_MRK_INST_FROM_L3MISS", 0x401e6 },
	{ "PM_MRK_L1_ICACHE_MISS", 0x101e4 },
	{ "PM_MRK_L1_RELOAD_VALID", 0x101ea },
	{ "PM_MRK_LD_MISS_L1", 0x201e2 },
	{ "PM_MRK_ST_CMPL", 0x301e2 },
	{}
};
