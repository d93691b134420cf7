/* SPDX-License-Identifier: GPL-2.0 */
/* The tests of what marked loads and stores say, where the workload decides the answer. */
#ifndef EVIDENCE_TEST_SOURCES_H
#define EVIDENCE_TEST_SOURCES_H

#include "evidence/suite.h"

void test_sources(struct suite *suite);

#endif
