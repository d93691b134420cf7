/* SPDX-License-Identifier: GPL-2.0 */
/* What is known of a recording while it is read, and why reading stopped. */
#ifndef PERFDATA_RECORDING_H
#define PERFDATA_RECORDING_H

#include "perfdata/platform.h"
#include "perfdata/sample.h"
#include "util/map.h"
#include "util/stream.h"
#include "util/text.h"

#define MAX_EVENTS	4096
#define MAX_EVENT_IDS	524288

struct position {
	char file[32];		/* within a directory, else empty */
	u64 offset;
	bool compressed;	/* the offset is that of the compressed record around it */
};

struct recording {
	/* What the headers say; all printable.  A CPU that the caller has set is kept. */
	struct platform platform;
	char kernel[128], perf_version[128];
	char module_version[32];	/* empty unless the CPU PMU's caps have it */
	bool swapped;
	struct event_desc *events;
	size_t event_count;

	/* What has been read so far. */
	struct position position;
	u64 records, samples, unknown_records, lost_records, lost_samples;
	u64 header_records;	/* those that stand for a header in a pipe */
	u64 samples_in_rounds;	/* before the last round that perf has closed */
	bool has_rounds;
	u64 last_ring;		/* the highest index of a ring buffer, if perf tells */
	bool unflushed;		/* perf kept back the end of its compressed data */

	/* The first reason for which the recording could not be read to its end. */
	struct phrase error;
	struct position error_position;
	bool is_perf_data;

	bool shows_progress;	/* for the caller to set */
	struct map event_by_id;
	struct visitor *visitor;
};

void recording_free(struct recording *recording);

/* Tells the user of the error. */
enum exit_status recording_complain(const struct recording *recording, const char *path);
struct phrase position_in_words(const struct position *position);

/* Notes an error at the current position, and returns false. */
__printf(2, 3) bool recording_fail(struct recording *recording, const char *format, ...);

/* The same for a stream that ended, or failed, within @what. */
bool recording_fail_cut(struct recording *recording, const struct stream *stream,
			const char *what);

#endif
