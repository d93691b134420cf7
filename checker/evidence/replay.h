/* SPDX-License-Identifier: GPL-2.0 */
/* Repeats the tests and experiments on a report's runs. */
#ifndef EVIDENCE_REPLAY_H
#define EVIDENCE_REPLAY_H

#include "evidence/suite.h"

/* Replaces each result of a report that its runs can decide again, and adds any new one. */
void judge_again(struct suite *suite);

#endif
