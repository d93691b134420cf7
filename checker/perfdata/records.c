// SPDX-License-Identifier: GPL-2.0
#include "perfdata/header.h"
#include "perfdata/records.h"

enum tool_record {
	RECORD_ATTR		= 64,
	RECORD_TRACING_DATA	= 66,
	RECORD_FINISHED_ROUND	= 68,
	RECORD_ID_INDEX		= 69,
	RECORD_AUXTRACE		= 71,
	RECORD_EVENT_UPDATE	= 78,
	RECORD_FEATURE		= 80,
	RECORD_COMPRESSED	= 81,
	RECORD_COMPRESSED2	= 83,
	RECORD_LAST		= 86,
};

#define MISC_LOST_TO_FILTER	BIT_ULL(15)
#define PROGRESS_STEP		(4 * MIB)

/* perf fills a compressed record to within a few bytes of the 64 KiB that one can hold. */
#define FULL_RECORD		(64 * KIB - 64)

/* The fixed part of each of the kernel's records, by type. */
static const u8 least_body[] = {
	[PERF_RECORD_MMAP] = 32,	[PERF_RECORD_LOST] = 16,	[PERF_RECORD_COMM] = 8,
	[PERF_RECORD_EXIT] = 24,	[PERF_RECORD_THROTTLE] = 24,	[PERF_RECORD_FORK] = 24,
	[PERF_RECORD_UNTHROTTLE] = 24,	[PERF_RECORD_READ] = 16,	[PERF_RECORD_MMAP2] = 64,
	[PERF_RECORD_AUX] = 24,		[PERF_RECORD_LOST_SAMPLES] = 8,
	[22] = 16,			/* CALLCHAIN_DEFERRED, the last in Linux 7.3 */
};

static bool is_known(u32 type)
{
	return (type && type < ARRAY_SIZE(least_body)) ||
	       (type >= RECORD_ATTR && type <= RECORD_LAST);
}

static const struct event_desc *event_of(const struct recording *recording,
					 const struct record *record)
{
	struct cursor body = cursor_over(record->body.at, record->body.left, recording->swapped);
	int position, index;
	u64 id;

	if (recording->event_count < 2)
		return recording->event_count ? recording->events : NULL;

	/* perf sees to it that all events have the id in the same place. */
	position = event_id_position(recording->events);
	if (position < 0)
		return NULL;
	take_items(&body, position, sizeof(u64));
	id = take64(&body);

	/* What perf makes up itself has id 0, and goes by the first event. */
	index = id ? map_find(&recording->event_by_id, id) : 0;
	return index < 0 ? NULL : &recording->events[index];
}

static void visit_sample(struct recording *recording, const struct record *record)
{
	const struct event_desc *event = event_of(recording, record);
	const char *flaw = "the sample belongs to none of the recording's events";
	struct sample sample;

	if (event)
		flaw = sample_parse(&sample, event, record);
	if (flaw) {
		recording->visitor->malformed(recording->visitor, flaw);
		return;
	}
	recording->samples++;
	recording->visitor->sample(recording->visitor, &sample);
}

static bool add_attr(struct recording *recording, struct cursor body)
{
	struct cursor start = body;

	take32(&start);
	return header_add_event(recording, take_items(&body, 1, take32(&start))) &&
	       header_add_ids(recording, body);
}

/* An entry is an id, the index of its ring buffer, a CPU and a thread. */
static void count_rings(struct recording *recording, struct cursor body)
{
	struct cursor entries = take_items(&body, take64(&body), 4 * sizeof(u64));

	while (entries.left) {
		take64(&entries);
		recording->last_ring = larger(recording->last_ring, take64(&entries));
		take_items(&entries, 2, sizeof(u64));
	}
}

/* Any record that needs nothing from beyond its own end. */
static bool visit(struct recording *recording, const struct record *record)
{
	struct cursor body = record->body;
	u64 feature;

	if (record->type < ARRAY_SIZE(least_body) && body.left < least_body[record->type]) {
		recording->visitor->malformed(recording->visitor,
					      "the record is too short for its type");
		return true;
	}

	switch (record->type) {
	case PERF_RECORD_SAMPLE:
		visit_sample(recording, record);
		return true;
	case PERF_RECORD_LOST:
		take64(&body);
		recording->lost_records += take64(&body);
		return true;
	case PERF_RECORD_LOST_SAMPLES:
		if (!(record->misc & MISC_LOST_TO_FILTER))
			recording->lost_samples += take64(&body);
		return true;
	case RECORD_FINISHED_ROUND:
		recording->has_rounds = true;
		recording->samples_in_rounds = recording->samples;
		return true;
	case RECORD_ID_INDEX:
		count_rings(recording, body);
		return true;
	case RECORD_ATTR:
		recording->header_records++;
		return add_attr(recording, body);
	case RECORD_EVENT_UPDATE:
		header_update_event(recording, body);
		return true;
	case RECORD_FEATURE:
		recording->header_records++;
		feature = take64(&body);
		return header_add_feature(recording, feature, body);
	default:
		recording->unknown_records += !is_known(record->type);
		return true;
	}
}

/*
 * False if the stream holds no whole record, and also after an error.  The body's
 * byte order is set once by the caller: doing so here costs a quarter of all the time.
 */
static __always_inline bool next_record(struct recording *recording, struct stream *stream,
					struct record *record, bool *damaged)
{
	const u8 *bytes = stream_peek(stream, RECORD_HEADER_SIZE);
	struct cursor header = cursor_over(bytes, RECORD_HEADER_SIZE, recording->swapped);

	if (!bytes)
		return false;
	record_take_header(record, &header);
	if (record->size < RECORD_HEADER_SIZE ||
	    (record->size % sizeof(u64) && !is_known(record->type))) {
		*damaged = true;
		return recording_fail(recording, "damaged: no record has type %u and size %u",
				      record->type, record->size);
	}

	bytes = stream_peek(stream, record->size);
	if (!bytes)
		return false;
	record->body.at = bytes + RECORD_HEADER_SIZE;
	record->body.left = record->size - RECORD_HEADER_SIZE;
	stream_advance(stream, record->size);
	recording->records++;
	return true;
}

/* All compressed records of a file are one zstd stream, and a record may span two of them. */
static bool visit_compressed(struct recording *recording, struct stream *unpacked,
			     const struct record *outer)
{
	struct record record = { .body.swapped = recording->swapped };
	struct cursor body = outer->body;
	bool damaged = false;

	unpacked->packed = outer->type == RECORD_COMPRESSED ? body :
			   take_items(&body, take64(&body), 1);
	if (body.overrun)
		return recording_fail(recording, "damaged: compressed data outgrows its record");

	recording->position.compressed = true;
	while (!damaged && next_record(recording, unpacked, &record, &damaged))
		damaged = !visit(recording, &record);
	recording->position.compressed = false;

	if (unpacked->unpack_error)
		return recording_fail(recording, "cannot decompress: %s", unpacked->unpack_error);
	return !damaged;
}

/* The bytes that follow a record without being counted in its size. */
static u64 payload_size(struct record record)
{
	if (record.type == RECORD_AUXTRACE)
		return take64(&record.body);
	return record.type == RECORD_TRACING_DATA ? take32(&record.body) : 0;
}

static void show_progress(const struct recording *recording, u64 offset, u64 end)
{
	if (!recording->shows_progress)
		return;
	if (end == TO_THE_END)
		progress("%llu samples, %llu MiB", recording->samples, offset / MIB);
	else
		progress("%llu samples, %llu of %llu MiB", recording->samples, offset / MIB,
			 end / MIB);
}

static bool read_all(struct recording *recording, struct stream *stream, u64 end,
		     struct stream *unpacked)
{
	struct record record = { .body.swapped = recording->swapped };
	u64 next_progress = 0, packed_size = 0;
	bool damaged = false;

	while (stream->offset < end) {
		recording->position.offset = stream->offset;
		if (!next_record(recording, stream, &record, &damaged)) {
			if (damaged)
				return false;
			if (end == TO_THE_END && !stream_buffered(stream) && !stream->error)
				break;
			return recording_fail_cut(recording, stream, "a record");
		}
		if (stream->offset > end)
			return recording_fail(recording, "damaged: a record outgrows the data");

		if (record.type == PERF_RECORD_SAMPLE) {
			visit_sample(recording, &record);
		} else if (record.type == RECORD_COMPRESSED || record.type == RECORD_COMPRESSED2) {
			packed_size = record.size;
			if (!visit_compressed(recording, unpacked, &record))
				return false;
		} else if (!visit(recording, &record)) {
			return false;
		} else if (!stream_skip(stream, payload_size(record)) || stream->offset > end) {
			return recording_fail_cut(recording, stream, "a record's payload");
		}

		if (stream->offset + unpacked->offset >= next_progress) {
			next_progress = stream->offset + unpacked->offset + PROGRESS_STEP;
			show_progress(recording, stream->offset, end);
		}
	}

	if (!stream_buffered(unpacked))
		return true;
	/* perf never flushes what did not fit into its last compressed record. */
	if (packed_size < FULL_RECORD)
		return recording_fail(recording, "cut short: compressed data ends within a record");
	recording->unflushed = true;
	return true;
}

bool records_read(struct recording *recording, struct stream *stream, u64 end)
{
	struct stream unpacked;
	bool whole;

	stream_init(&unpacked, -1);
	whole = read_all(recording, stream, end, &unpacked);
	stream_free(&unpacked);
	return whole;
}
