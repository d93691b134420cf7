/* SPDX-License-Identifier: GPL-2.0 */
/* What a data_src value means, whichever kernel and architecture wrote it. */
#ifndef ANALYSIS_MEANING_H
#define ANALYSIS_MEANING_H

#include "analysis/data-src.h"
#include "analysis/release.h"

struct meaning {
	u64 value;
	const char *undefined, *contradiction;	/* NULL if there is none */
	char words[96];
	char tlb[64];		/* empty if mem_dtlb says nothing */

	/* These hold for a value from a POWER kernel. */
	bool from_module;
	enum module_release oldest_release, newest_release;	/* that write this value */
	bool proposed;		/* written with onchip=lvlnum */
	u32 sources;		/* those that it may stand for */
	const char *misleads;	/* how perf c2c gets it wrong, if it does */
};

#define RECENT_MEANING_BITS 10

/* A recording repeats a few values millions of times. */
struct meanings {
	enum mem_src_onchip onchip;
	struct meaning recent[1 << RECENT_MEANING_BITS];
};

/* @onchip only decides what mem_lvl_num 5 and 6 are called. */
void data_src_explain(struct meaning *meaning, u64 value, enum mem_src_onchip onchip);

/*
 * Whether @value has one of the levels to which the module adds PERF_MEM_LVL_NA, so that the
 * source gets its own row in perf mem.  Beside any other level that bit is a contradiction.
 */
bool data_src_has_row_separator(u64 value);

/* What misleads, and what the module says instead. */
struct phrase data_src_advice(const struct meaning *meaning);

static inline const struct meaning *meaning_of(struct meanings *known, u64 value)
{
	struct meaning *meaning = &known->recent[quick_hash(value, RECENT_MEANING_BITS)];

	if (meaning->value != value || !*meaning->words)
		data_src_explain(meaning, value, known->onchip);
	return meaning;
}

#endif
