/* SPDX-License-Identifier: GPL-2.0 */
/* The monotonic clock. */
#ifndef UTIL_CLOCK_H
#define UTIL_CLOCK_H

#include <time.h>

#include "util/base.h"

#define NS_PER_MS	1000000ULL

static inline u64 now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (u64)now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

#endif
