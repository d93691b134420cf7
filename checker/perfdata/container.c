// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "perfdata/container.h"
#include "perfdata/foreign.h"
#include "perfdata/header.h"
#include "perfdata/intel-evt.h"
#include "perfdata/records.h"

#define MAGIC			0x32454c4946524550ULL	/* "PERFILE2" if little-endian */
#define PIPE_HEADER_SIZE	16
#define FILE_HEADER_SIZE	104
#define SECTION_SIZE		16
#define FEATURE_WORDS		4
#define FEATURE_DIR_FORMAT	24

struct section {
	u64 offset, size;
};

struct file {
	struct recording *recording;
	struct stream stream;
	u64 size;
	bool has_threads;	/* its samples are in data.0, data.1 and so on, beside it */
};

static struct section take_section(struct cursor *cursor)
{
	struct section section;

	section.offset = take64(cursor);
	section.size = take64(cursor);
	return section;
}

static bool holds(struct file *file, struct section section, const char *what)
{
	if (section.offset <= file->size && section.size <= file->size - section.offset)
		return true;
	file->recording->position.offset = smaller(section.offset, file->size);
	return recording_fail_cut(file->recording, &file->stream, what);
}

/* As much of @section as a window holds, until the next look. */
static bool look_at(struct file *file, struct section section, const char *what,
		    struct cursor *view)
{
	size_t size = smaller(section.size, STREAM_WINDOW);

	if (!holds(file, section, what))
		return false;
	file->recording->position.offset = section.offset;
	stream_seek(&file->stream, section.offset);
	*view = cursor_over(stream_peek(&file->stream, size), size, file->recording->swapped);
	return view->at || recording_fail_cut(file->recording, &file->stream, what);
}

static bool read_ids(struct file *file, struct section ids)
{
	struct cursor view;

	while (ids.size) {
		if (!look_at(file, ids, "an event's ids", &view) ||
		    !header_add_ids(file->recording, view))
			return false;
		ids.offset += view.left;
		ids.size -= view.left;
	}
	return true;
}

static bool read_events(struct file *file, struct section attrs, u64 entry_size)
{
	struct section entry = { attrs.offset, entry_size };
	u64 id_room = file->size;

	if (entry_size < PERF_ATTR_SIZE_VER0 + SECTION_SIZE || entry_size > 4 * KIB ||
	    !attrs.size || attrs.size % entry_size)
		return recording_fail(file->recording, "damaged: %llu bytes of events, %llu each",
				      attrs.size, entry_size);

	for (u64 left = attrs.size / entry_size; left; left--, entry.offset += entry_size) {
		struct section ids;
		struct cursor view;

		if (!look_at(file, entry, "the list of events", &view) ||
		    !header_add_event(file->recording,
				      take_items(&view, 1, entry_size - SECTION_SIZE)))
			return false;
		ids = take_section(&view);
		if (!read_ids(file, ids))
			return false;
		/* Else every event could have the whole file read over again. */
		if (__builtin_sub_overflow(id_room, ids.size, &id_room))
			return recording_fail(file->recording, "damaged: the events' ids overlap");
	}
	return true;
}

/* A table after the data has a section for each bit that is set. */
static bool read_features(struct file *file, const u64 *present, u64 table)
{
	for (unsigned int feature = 0; feature < 64 * FEATURE_WORDS; feature++) {
		struct section entry = { table, SECTION_SIZE }, section;
		struct cursor view;

		if (!(present[feature / 64] & BIT_ULL(feature % 64)))
			continue;
		if (!look_at(file, entry, "the table of header features", &view))
			return false;
		table += SECTION_SIZE;
		section = take_section(&view);
		if (!holds(file, section, "the header features"))
			return false;
		if (header_wants_feature(feature) &&
		    (!look_at(file, section, "the header features", &view) ||
		     !header_add_feature(file->recording, feature, view)))
			return false;
	}
	return true;
}

static bool read_sections(struct file *file)
{
	struct section whole = { 0, FILE_HEADER_SIZE }, attrs, data;
	struct recording *recording = file->recording;
	u64 features[FEATURE_WORDS], entry_size, end;
	struct cursor header;
	bool has_features = true;

	if (!look_at(file, whole, "the header", &header))
		return false;
	take_items(&header, 1, PIPE_HEADER_SIZE);
	entry_size = take64(&header);
	attrs = take_section(&header);
	data = take_section(&header);
	take_section(&header);
	for (size_t i = 0; i < FEATURE_WORDS; i++)
		features[i] = take64(&header);
	file->has_threads = features[0] & BIT_ULL(FEATURE_DIR_FORMAT);

	if (data.offset < FILE_HEADER_SIZE || __builtin_add_overflow(data.offset, data.size, &end))
		return recording_fail(recording, "damaged: the header misplaces the data");
	if (!read_events(file, attrs, entry_size) ||
	    !holds(file, (struct section){ data.offset }, "the header"))
		return false;

	/* They lie behind the data, and tell how to judge it.  Without them it can be read. */
	if (data.size && end <= file->size)
		has_features = read_features(file, features, end);

	stream_seek(&file->stream, data.offset);
	if (!records_read(recording, &file->stream, data.size ? end : TO_THE_END))
		return false;
	if (data.size)
		return has_features;
	recording->position.offset = file->size;
	return recording_fail(recording, "cut short: perf record did not finish it");
}

static bool read_file(struct file *file)
{
	struct stat status;
	int spool = -1;
	bool whole;

	if (fstat(file->stream.fd, &status) || !S_ISREG(status.st_mode)) {
		/* Parts that are needed first come last, so it cannot be read as it flows. */
		spool = stream_spool(&file->stream);
		if (spool < 0 || fstat(spool, &status))
			return recording_fail(file->recording,
					      "cannot copy it to $TMPDIR or /var/tmp: %m");
	}
	file->size = status.st_size;
	whole = read_sections(file);
	if (spool >= 0)
		close(spool);
	return whole;
}

static bool refuse_foreign(struct file *file)
{
	size_t size;

	stream_peek(&file->stream, FOREIGN_MAGIC_SIZE);
	size = stream_buffered(&file->stream);
	return recording_fail(file->recording, "%s",
			      foreign_file_advice(stream_peek(&file->stream, size), size));
}

/*
 * A pipe has no length, but perf record closes each batch of samples with a round.
 * "perf inject" sends all rounds before the first sample, or none if it decodes a trace.
 */
static bool pipe_ends_within_a_round(const struct recording *recording)
{
	/* One that names no version is too old to have rounds. */
	if (!*recording->perf_version || recording->samples == recording->samples_in_rounds)
		return false;
	for (size_t i = 0; i < recording->event_count; i++)
		if (recording->events[i].type == PERF_TYPE_SYNTH)
			return false;
	return recording->samples_in_rounds || !recording->has_rounds;
}

static bool read_pipe(struct file *file)
{
	struct recording *recording = file->recording;

	stream_advance(&file->stream, PIPE_HEADER_SIZE);
	if (!records_read(recording, &file->stream, TO_THE_END))
		return false;
	if (!recording->event_count)
		return recording_fail(recording, "cut short: the input ends before any event");
	if (recording->records == recording->header_records)
		return recording_fail(recording, "cut short: the input ends with its header");
	if (pipe_ends_within_a_round(recording))
		return recording_fail(recording, "cut short: perf record did not finish it");
	return true;
}

static bool read_any(struct file *file)
{
	const u8 *start = stream_peek(&file->stream, sizeof(u64));
	struct cursor header = cursor_over(start, start ? sizeof(u64) : 0, false);
	struct recording *recording = file->recording;
	u64 magic = take64(&header), size;

	if (file->stream.error)
		return recording_fail_cut(recording, &file->stream, "the header");
	if (!stream_buffered(&file->stream))
		return recording_fail(recording, "it is empty");
	if (magic != MAGIC && magic != bswap_64(MAGIC))
		return refuse_foreign(file);
	recording->is_perf_data = true;
	recording->swapped = magic != MAGIC;

	start = stream_peek(&file->stream, PIPE_HEADER_SIZE);
	if (!start)
		return recording_fail_cut(recording, &file->stream, "the header");
	header = cursor_over(start + sizeof(magic), sizeof(size), recording->swapped);
	size = take64(&header);
	if (size == FILE_HEADER_SIZE)
		return read_file(file);
	if (size != PIPE_HEADER_SIZE)
		return recording_fail(recording, "damaged: no header has size %llu", size);
	return read_pipe(file);
}

static bool read_bare_records(struct file *file)
{
	struct stat status;

	if (fstat(file->stream.fd, &status) || !S_ISREG(status.st_mode))
		return recording_fail(file->recording, "one of its parts is not a regular file");
	return records_read(file->recording, &file->stream, TO_THE_END);
}

static bool read_fd(struct file *file, int fd, bool (*reader)(struct file *file))
{
	bool whole;

	stream_init(&file->stream, fd);
	whole = reader(file);
	stream_free(&file->stream);
	return whole;
}

static bool read_member(struct file *file, int directory, const char *name,
			bool (*reader)(struct file *file))
{
	struct position *position = &file->recording->position;
	/* Without O_NONBLOCK a stray FIFO would be waited for. */
	int fd = openat(directory, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	bool whole;

	if (fd < 0)
		return recording_fail(file->recording, "cannot open its file '%s': %m", name);
	*position = (struct position){};
	text_escape(position->file, sizeof(position->file), name, strlen(name));
	whole = read_fd(file, fd, reader);
	close(fd);
	return whole;
}

static int is_thread_file(const struct dirent *entry)
{
	const char *number = entry->d_name + strlen("data.");

	return !strncmp(entry->d_name, "data.", strlen("data.")) && *number &&
	       !number[strspn(number, "0123456789")];
}

static bool is_numbered(const struct dirent *entry, u64 number)
{
	return !strcmp(entry->d_name, phrase("data.%llu", number).text);
}

/* There is a file for each ring buffer, from data.0 on.  Those that are there are read anyway. */
static bool read_directory(struct file *file, int directory)
{
	bool whole = read_member(file, directory, "data", read_any);
	struct recording *recording = file->recording;
	struct dirent **names;
	int count, in_order = 0;

	if (!file->has_threads || !recording->event_count)
		return whole;

	count = scandirat(directory, ".", &names, is_thread_file, versionsort);
	if (count < 0)
		return recording_fail(recording, "cannot list it: %m");
	for (int i = 0; i < count; i++) {
		whole &= read_member(file, directory, names[i]->d_name, read_bare_records);
		in_order += is_numbered(names[i], in_order);
		free(names[i]);
	}
	free(names);
	if (in_order == count && (u64)count > recording->last_ring)
		return whole;

	recording->position = (struct position){};
	snprintf(recording->position.file, sizeof(recording->position.file), "data.%d", in_order);
	return recording_fail(recording, "cut short: %s is missing", recording->position.file);
}

bool recording_read(struct recording *recording, const char *path, struct visitor *visitor)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
	struct file file = { .recording = recording };
	struct stat status;
	bool whole;

	recording->visitor = visitor;
	if (fd < 0)
		return recording_fail(recording, "%m");

	if (isatty(fd))
		whole = recording_fail(recording, "it is a terminal, not a recording");
	else if (!fstat(fd, &status) && S_ISDIR(status.st_mode))
		whole = read_directory(&file, fd);
	else
		whole = read_fd(&file, fd, read_any) &&
			(!file.has_threads ||
			 recording_fail(recording, "part of a recording: name its directory"));
	close(fd);
	progress_clear();
	return whole;
}
