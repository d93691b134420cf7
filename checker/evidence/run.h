/* SPDX-License-Identifier: GPL-2.0 */
/* The samples that one event took of one workload, as a histogram. */
#ifndef EVIDENCE_RUN_H
#define EVIDENCE_RUN_H

#include "evidence/verdict.h"
#include "evidence/work.h"

/* Those bits of SIER that a bin keeps. */
enum sier_field {
	SIER_FIELD_TYPE,
	SIER_FIELD_LDST,
	SIER_FIELD_SUB_INDEX,
	SIER_FIELD_TRANSLATION,
	SIER_FIELD_ERAT_MISS,
	SIER_FIELD_SDAR_VALID,
	SIER_FIELD_SIAR_VALID,
	SIER_FIELDS
};

extern const struct sier_bits {
	const char *name;
	u8 low, width;
} sier_fields[SIER_FIELDS];

/* The numbers are part of the report's format. */
enum address {
	ADDRESS_NONE,
	ADDRESS_IN_BUFFER,
	ADDRESS_ELSEWHERE,
};

/* Samples that are alike. */
struct bin {
	u64 sier, data_src, page_size;
	u64 latency, finish;	/* in cycles, rounded down to three significant bits */
	enum address address;
	u64 samples;

	u32 sources;		/* what data_src may stand for; 0 if perf c2c would misread it */
	u64 first_mmcra, first_address;
};

struct run {
	struct phrase event;
	enum work work;
	u64 config[3], period;
	u64 buffer_size, page_size;	/* the latter by smaps, and 0 if samples carry none */

	struct verdict obstacle;	/* SKIPPED if the run could not be made */
	int error;			/* with which the kernel refused the event */
	struct phrase fault, fault_example;	/* the first that verify would find, if any */

	u64 counted, samples, lost, skids, sdars;
	struct bin *bins;
	size_t bin_count;
};

/* A bin has to fit every member that is not 0. */
struct match {
	u8 types, translations;		/* a bit for each value of that field of SIER */
	bool erat_miss, has_address, in_buffer;
	u32 sources;			/* it can stand for no other */
	u64 op, dtlb;			/* in their places in data_src */
	u64 least_weight, least_latency;
};

/* The load's own: where there are finish cycles, the weight includes other instructions'. */
static inline u64 bin_latency(const struct bin *bin)
{
	return bin->finish ?: bin->latency;
}

static inline const struct bin *end_of_bins(const struct run *run)
{
	return run->bin_count ? run->bins + run->bin_count : run->bins;
}

struct run *run_new(void);
void run_free(struct run *run);
void run_add(struct run *run, struct bin bin);

bool bin_matches(const struct bin *bin, const struct match *match);
u64 run_count(const struct run *run, const struct match *match);

/* Of the weights, or of the finish cycles, of the samples that match; 0 if none does. */
u64 run_median(const struct run *run, const struct match *match, bool of_finish);

#endif
