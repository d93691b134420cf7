/* SPDX-License-Identifier: GPL-2.0 */
/* The features, as the module's log line and "supplied" file and pmuext name them. */
#ifndef PMUEXT_FEATURE_NAMES_H
#define PMUEXT_FEATURE_NAMES_H

enum pmuext_feature {
	PMUEXT_MARKED_EVENTS,
	PMUEXT_MEM_EVENTS,
	PMUEXT_LDLAT,
	PMUEXT_DATA_SRC,
	PMUEXT_PAGE_SIZES,
	PMUEXT_WEIGHT_STRUCT,
	PMUEXT_NR_FEATURES
};

static inline const char *pmuext_feature_name(enum pmuext_feature feature)
{
	static const char * const names[PMUEXT_NR_FEATURES] = {
		[PMUEXT_MARKED_EVENTS]	= "marked-events",
		[PMUEXT_MEM_EVENTS]	= "mem-events",
		[PMUEXT_LDLAT]		= "ldlat",
		[PMUEXT_DATA_SRC]	= "data-src",
		[PMUEXT_PAGE_SIZES]	= "page-sizes",
		[PMUEXT_WEIGHT_STRUCT]	= "weight-struct",
	};

	return names[feature];
}

#endif
