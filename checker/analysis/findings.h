/* SPDX-License-Identifier: GPL-2.0 */
/* What can be told of a sample without knowing what the program did. */
#ifndef ANALYSIS_FINDINGS_H
#define ANALYSIS_FINDINGS_H

#include "analysis/meaning.h"
#include "perfdata/recording.h"

/* A fault makes a recording wrong.  A note is about something that a stock kernel may do. */
enum finding_kind {
	FAULT_MALFORMED,
	FAULT_UNDEFINED,
	FAULT_CONTRADICTORY,
	FAULT_PAGE_SIZE,
	FAULT_KERNEL_ADDRESS,
	FAULT_KERNEL_REGISTER,
	FAULT_SOURCE_MISMATCH,
	FAULT_WEIGHT_MISMATCH,
	FAULT_INVALID_ADDRESS,
	FAULT_WRONG_ACCESS,
	FAULT_WRONG_SOURCE,
	FAULT_TOO_FAST,
	FAULT_EVD_COUNT,
	NOTE_MISLEADING,
	NOTE_WRONG_TABLE,
	NOTE_PROPOSED,
	NOTE_SKID,
	NOTE_KERNEL_TOUCHED,
	NOTE_KERNEL_REGISTER,
	NOTE_UNKNOWN_CPU,
	FINDING_KINDS
};

#define FIRST_NOTE NOTE_MISLEADING

struct finding {
	u64 count;
	struct position first;
	char example[384];
};

struct findings {
	struct finding kinds[FINDING_KINDS];
	u64 decoded_again;	/* samples that were held against their registers */

	const struct position *position;
	struct meanings meanings;
	const struct pmuext_cpu *cpu;
	bool is_power;
	u64 page_sizes, kernel_bits;
	struct mem_src_decoder decoders[2];	/* by enum mem_src_onchip */

	/*
	 * The oldest release that can have written the samples so far.  The caller may set it
	 * before the first.  The last may still raise it, so leaks are counted for each release.
	 */
	enum module_release oldest_release;
	struct {
		struct finding fault, note;
	} register_leaks[RELEASE_COUNT];
};

/* @position is looked at whenever something is found.  The result is for free(). */
struct findings *findings_new(const struct position *position, enum mem_src_onchip onchip);

/* Before the first sample. */
void findings_set_platform(struct findings *findings, const struct platform *platform);

void inspect_sample(struct findings *findings, const struct sample *sample,
		    const struct power_registers *registers);
void inspect_malformed(struct findings *findings, const char *flaw);
/* Counts one more of @kind.  The first is kept as the example. */
__printf(3, 4) void found(struct findings *findings, enum finding_kind kind,
			  const char *format, ...);

/* After the last sample: sets FAULT_KERNEL_REGISTER and NOTE_KERNEL_REGISTER. */
void classify_register_leaks(struct findings *findings);

u64 count_faults(const struct findings *findings);

const char *finding_id(enum finding_kind kind);
const char *finding_title(enum finding_kind kind);

#endif
