/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a report, and decodes its registers by today's tables. */
#ifndef EVIDENCE_REPORT_READER_H
#define EVIDENCE_REPORT_READER_H

#include "evidence/report.h"

#define MAX_REPORT_SIZE (16 * MIB)

/* By the first bytes of a file.  True of a damaged report too, so that it gets the right error. */
bool looks_like_report(const char *start, size_t size);

/*
 * @text has a NUL after its @size bytes, and is overwritten.  A CPU that the suite has already
 * overrides the report's.  suite_clear() is due whether or not this sets @error.
 */
bool report_parse(struct report *report, char *text, size_t size, struct phrase *error);

#endif
