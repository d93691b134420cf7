/* SPDX-License-Identifier: GPL-2.0 */
/* A suite's results, in TAP or in JSON. */
#ifndef EVIDENCE_TAP_H
#define EVIDENCE_TAP_H

#include "evidence/suite.h"

/* As each comes.  An experiment is a comment, since neither of its outcomes is a failure. */
void tap_print_result(const struct suite *suite, const struct result *result);
void tap_print_summary(const struct suite *suite);

/* As members of an object. */
void tap_print_json(const struct suite *suite);

#endif
