/* SPDX-License-Identifier: GPL-2.0 */
/* The data_src values that each release of the module writes. */
#ifndef ANALYSIS_RELEASE_ENCODINGS_H
#define ANALYSIS_RELEASE_ENCODINGS_H

#include "analysis/data-src.h"
#include "analysis/release.h"

/* As mem_src_encode() and mem_src_encode_translation() in @release, which is not RELEASE_NONE. */
u64 release_encode_source(enum module_release release, enum mem_source source,
			  enum mem_src_onchip onchip);
u64 release_encode_translation(enum module_release release, enum mem_translation translation);

#endif
