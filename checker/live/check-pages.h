/* SPDX-License-Identifier: GPL-2.0 */
/* pmuext check: sampled page sizes against /proc/self/smaps. */
#ifndef LIVE_CHECK_PAGES_H
#define LIVE_CHECK_PAGES_H

#include "live/check-context.h"

void check_page_sizes(struct check *check);

#endif
