/* SPDX-License-Identifier: GPL-2.0 */
/* Hexadecimal values in text that was copied from perf, from pmuext or from a mail. */
#ifndef UTIL_PASTED_H
#define UTIL_PASTED_H

#include "util/base.h"

/* Zeroed, it is empty. */
struct pasted {
	u64 *values;	/* for free() */
	size_t count;
	bool looks_decimal;	/* one of them, and nothing beside it says otherwise */
};

/*
 * Adds the values that @text gives the label @name, or else those that stand alone on
 * each of its lines.  Returns NULL, or what is wrong; then it has added none.
 */
const char *pasted_add(struct pasted *pasted, const char *text, const char *name);

#endif
