/* SPDX-License-Identifier: GPL-2.0 */
/* pmuext check: a program that profiles itself hears of no discarded sample. */
#ifndef LIVE_CHECK_SIGNALS_H
#define LIVE_CHECK_SIGNALS_H

#include "live/check-context.h"

void check_signals(struct check *check);

#endif
