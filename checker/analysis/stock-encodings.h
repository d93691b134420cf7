/* SPDX-License-Identifier: GPL-2.0 */
/* How POWER kernels without the module, from 4.19 to 7.3, spell each source. */
#ifndef ANALYSIS_STOCK_ENCODINGS_H
#define ANALYSIS_STOCK_ENCODINGS_H

#include "analysis/data-src.h"

/* What such a kernel may mean by @value, and how perf c2c gets that wrong; 0 if it has no such. */
u32 stock_sources(u64 value, const char **misleads);

#endif
