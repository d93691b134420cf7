/* SPDX-License-Identifier: GPL-2.0 */
/* The tests of pmuext check that need no marked event to count. */
#ifndef LIVE_CHECK_BASICS_H
#define LIVE_CHECK_BASICS_H

#include "live/check-context.h"

void check_basics(struct check *check);

#endif
