/* SPDX-License-Identifier: GPL-2.0 */
/* What only hardware can settle: an experiment for each fact that is inferred or unconfirmed. */
#ifndef EVIDENCE_EXPERIMENTS_H
#define EVIDENCE_EXPERIMENTS_H

#include "evidence/suite.h"

/* Each only opens an event that any user may open, on the program's own user-mode work. */
void run_experiments(struct suite *suite);

#endif
