/* SPDX-License-Identifier: GPL-2.0 */
/* The file of pmuext check --report, which docs/report.md describes. */
#ifndef EVIDENCE_REPORT_H
#define EVIDENCE_REPORT_H

#include "evidence/suite.h"

#define REPORT_FORMAT	"pmuext-report"
#define REPORT_VERSION	1

/* What ran.  None of it may tell whose machine it is. */
enum fact {
	FACT_PMUEXT,
	FACT_MODULE,
	FACT_KERNEL,
	FACT_ARCH,
	FACT_PVR,
	FACT_MODE,
	FACT_DRIVER,
	FACT_DRIVER_NAME,
	FACT_FIRMWARE,
	FACT_SMT,
	FACT_PARTITION,
	FACT_MMU,
	FACTS
};

/* That of a machine with no hardware behind it. */
#define PARTITION_EMULATOR "emulator"

/* A row of a histogram has the fields of SIER, and then these. */
enum column {
	COLUMN_ADDRESS = SIER_FIELDS,
	COLUMN_PAGE_SIZE,
	COLUMN_LATENCY,
	COLUMN_FINISH,
	COLUMN_SAMPLES,
	COLUMNS
};

struct report {
	struct suite suite;
	struct phrase facts[FACTS];	/* empty if unknown */
};

const char *fact_name(enum fact fact);
const char *column_name(unsigned int column);

/* As one member of an object. */
void report_print_facts(const struct report *report);

/* Whole or not at all.  Complains if it fails. */
bool report_write(const struct report *report, const char *path);

#endif
