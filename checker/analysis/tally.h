/* SPDX-License-Identifier: GPL-2.0 */
/* Samples counted by source, TLB, page size and latency, in a fixed amount of memory. */
#ifndef ANALYSIS_TALLY_H
#define ANALYSIS_TALLY_H

#include "analysis/meaning.h"
#include "perfdata/sample.h"
#include "util/map.h"

#define MAX_TALLIED_VALUES	2048
#define RECENT_ROW_BITS		10

/* Row 0 is for 0, row N for what has N bits, and the last for a size that is no power of 2. */
#define SIZE_ROWS 66

enum table_kind {
	TABLE_SOURCES,
	TABLE_TLB,
	TABLE_DATA_PAGES,
	TABLE_CODE_PAGES,
	TABLE_LATENCIES,
	TABLE_KINDS
};

struct tally {
	struct map row_by_data_src;
	u16 recent_rows[1 << RECENT_ROW_BITS];	/* guesses, which spare most look-ups */
	struct {
		u64 data_src, samples, latency;
	} sources[MAX_TALLIED_VALUES + 1];	/* the last takes all that did not fit */
	u64 by_size[TABLE_KINDS][SIZE_ROWS];
};

struct row {
	struct phrase label;
	u64 samples;
	u64 latency;	/* the sum, in a table that goes by data_src */
};

struct table {
	struct row *rows;	/* for free() */
	size_t count;
	u64 samples;
};

static inline bool goes_by_data_src(enum table_kind kind)
{
	return kind == TABLE_SOURCES || kind == TABLE_TLB;
}

void tally_sample(struct tally *tally, const struct sample *sample);
struct table tally_table(const struct tally *tally, enum table_kind kind,
			 enum mem_src_onchip onchip);
void tally_free(struct tally *tally);

#endif
