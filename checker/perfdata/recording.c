// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "perfdata/recording.h"

bool recording_fail(struct recording *recording, const char *format, ...)
{
	va_list args;

	if (*recording->error.text)
		return false;
	va_start(args, format);
	vsnprintf(recording->error.text, sizeof(recording->error.text), format, args);
	va_end(args);
	recording->error_position = recording->position;
	return false;
}

bool recording_fail_cut(struct recording *recording, const struct stream *stream,
			const char *what)
{
	if (stream->error)
		return recording_fail(recording, "%s", strerror(stream->error));
	return recording_fail(recording, "cut short: the input ends within %s", what);
}

void recording_free(struct recording *recording)
{
	map_free(&recording->event_by_id);
	free(recording->events);
}

struct phrase position_in_words(const struct position *position)
{
	return phrase("offset 0x%llx%s%s%s", position->offset, *position->file ? " of " : "",
		      position->file, position->compressed ? " (compressed)" : "");
}

enum exit_status recording_complain(const struct recording *recording, const char *path)
{
	const char *name = strcmp(path, "-") ? path : "standard input";

	if (!recording->is_perf_data)
		return complain("%s: %s", name, recording->error.text);
	return complain("%s: %s, at %s; %llu samples were read", name, recording->error.text,
			position_in_words(&recording->error_position).text, recording->samples);
}
