/* SPDX-License-Identifier: GPL-2.0 */
/* What the names of the PM_MRK_DATA_FROM_* events promise. */
#ifndef ANALYSIS_EVENT_NAMES_H
#define ANALYSIS_EVENT_NAMES_H

#include "analysis/data-src.h"

#define DATA_FROM "PM_MRK_DATA_FROM_"

#define FROM_ONCHIP_L2	(SOURCE(ONCHIP_L2_SHARED) | SOURCE(ONCHIP_L2_MODIFIED))
#define FROM_ONCHIP_L3	(SOURCE(ONCHIP_L3_SHARED) | SOURCE(ONCHIP_L3_MODIFIED))
#define FROM_ONCHIP	(FROM_ONCHIP_L2 | FROM_ONCHIP_L3 | SOURCE(ONCHIP_CACHE))
#define FROM_REMOTE	(SOURCE(REMOTE_SHARED) | SOURCE(REMOTE_MODIFIED))
#define FROM_DISTANT	(SOURCE(DISTANT_SHARED) | SOURCE(DISTANT_MODIFIED))
#define FROM_OFFCHIP	(FROM_REMOTE | FROM_DISTANT | SOURCE(OFFCHIP_CACHE))
#define FROM_MEMORY	(SOURCE(MEMORY) | SOURCE(LOCAL_MEMORY) | SOURCE(REMOTE_MEMORY) |	\
			 SOURCE(DISTANT_MEMORY) | SOURCE(LOCAL_ATTACHED) |			\
			 SOURCE(REMOTE_ATTACHED) | SOURCE(DISTANT_ATTACHED))
#define FROM_MODIFIED	(SOURCE(ONCHIP_L2_MODIFIED) | SOURCE(ONCHIP_L3_MODIFIED) |		\
			 SOURCE(REMOTE_MODIFIED) | SOURCE(DISTANT_MODIFIED))
#define FROM_SHARED	(SOURCE(ONCHIP_L2_SHARED) | SOURCE(ONCHIP_L3_SHARED) |			\
			 SOURCE(REMOTE_SHARED) | SOURCE(DISTANT_SHARED))

/* The sources that a load counted by the event may have; 0 if the name is not understood. */
u32 sources_named_by(const char *event);

/* Such an event counts the wait for a load, and may overflow before the load has a source. */
bool counts_cycles(const char *event);

#endif
