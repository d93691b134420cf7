/* SPDX-License-Identifier: GPL-2.0 */
/* The tests of latencies, and of the filters that go by them. */
#ifndef EVIDENCE_TEST_LATENCY_H
#define EVIDENCE_TEST_LATENCY_H

#include "evidence/suite.h"

/* The default of mem-loads-slow: well above an L1 hit, and below any load from memory. */
#define SLOW_CYCLES	64
#define LDLAT_LOADS	"mem-loads,ldlat=64"

/* With @event, on the chases from L1 to memory. */
struct verdict judge_latency_by_level(struct suite *suite, const char *event);

void test_latency(struct suite *suite);

#endif
