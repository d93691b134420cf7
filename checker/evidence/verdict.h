/* SPDX-License-Identifier: GPL-2.0 */
/* What came of a test or an experiment, and why. */
#ifndef EVIDENCE_VERDICT_H
#define EVIDENCE_VERDICT_H

#include "util/text.h"

/* For an experiment these are confirmed, refuted and undecided. */
enum outcome {
	PASSED,
	FAILED,
	SKIPPED,
	OUTCOMES
};

struct verdict {
	enum outcome outcome;
	bool unsampled;			/* skipped since no marked event could be had at all */
	struct phrase why;
	struct phrase evidence[4];	/* the unused ones are empty */
};

__printf(2, 3) struct verdict verdict(enum outcome outcome, const char *format, ...);

const char *outcome_name(enum outcome outcome, bool of_experiment);

#endif
