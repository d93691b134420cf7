// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

#include "util/clock.h"
#include "util/text.h"

#define PROGRESS_INTERVAL_NS	(250 * NS_PER_MS)

static bool progress_shown;

struct phrase phrase(const char *format, ...)
{
	struct phrase result;
	va_list args;

	va_start(args, format);
	vsnprintf(result.text, sizeof(result.text), format, args);
	va_end(args);
	return result;
}

void phrase_add(struct phrase *list, const char *separator, const char *word)
{
	*list = phrase("%s%s%s", list->text, *list->text ? separator : "", word);
}

struct phrase size_in_words(u64 bytes)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
	unsigned int unit = 0;

	for (; bytes && bytes % KIB == 0; bytes /= KIB)
		unit++;
	return phrase("%llu %s", bytes, units[unit]);
}

/* The C library calls these printable, but they reorder the text around them, or hide in it. */
static bool is_invisible(wchar_t letter)
{
	static const struct {
		wchar_t first, last;
	} ranges[] = {
		{ 0x00ad, 0x00ad }, { 0x034f, 0x034f }, { 0x061c, 0x061c }, { 0x115f, 0x1160 },
		{ 0x17b4, 0x17b5 }, { 0x180b, 0x180f }, { 0x200b, 0x200f }, { 0x2028, 0x202e },
		{ 0x2060, 0x206f }, { 0x3164, 0x3164 }, { 0xfe00, 0xfe0f }, { 0xfeff, 0xfeff },
		{ 0xffa0, 0xffa0 }, { 0xfff0, 0xfffb }, { 0x1bca0, 0x1bca3 }, { 0x1d173, 0x1d17a },
		{ 0xe0000, 0xe0fff },
	};

	for (size_t i = 0; i < ARRAY_SIZE(ranges) && letter >= ranges[i].first; i++)
		if (letter <= ranges[i].last)
			return true;
	return false;
}

/* The bytes in the first character, or 0 if it is not fit to print. */
static size_t printable_length(const char *text, size_t length)
{
	mbstate_t state = {};
	wchar_t letter;
	size_t used = mbrtowc(&letter, text, length, &state);

	return used <= length && iswprint(letter) && !is_invisible(letter) ? used : 0;
}

void text_escape(char *out, size_t size, const char *text, size_t length)
{
	const char *end = text + strnlen(text, length);
	size_t filled = 0;

	while (text < end && filled + sizeof("\\xNN") <= size) {
		size_t used = printable_length(text, end - text);

		if (used) {
			memcpy(out + filled, text, used);
			filled += used;
			text += used;
		} else {
			filled += snprintf(out + filled, size - filled, "\\x%02x", (u8)*text++);
		}
	}
	out[filled] = '\0';
}

static __printf(2, 0) void say(const char *ending, const char *format, va_list args)
{
	char raw[PATH_MAX + 512], safe[sizeof(raw)];

	vsnprintf(raw, sizeof(raw), format, args);
	text_escape(safe, sizeof(safe), raw, sizeof(raw));
	progress_clear();
	fflush(stdout);
	fprintf(stderr, "pmuext: %s%s", safe, ending);
}

enum exit_status complain(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say("\n", format, args);
	va_end(args);
	return EXIT_CANNOT_RUN;
}

void progress(const char *format, ...)
{
	static u64 last;
	u64 now = now_ns();
	va_list args;

	if (!last)
		last = now;
	if (now - last < PROGRESS_INTERVAL_NS)
		return;
	last = now;
	if (!isatty(STDERR_FILENO))
		return;

	va_start(args, format);
	say("", format, args);
	va_end(args);
	progress_shown = true;
}

bool output_may_reach_terminal(void)
{
	struct stat status;

	return isatty(STDOUT_FILENO) ||
	       (!fstat(STDOUT_FILENO, &status) && S_ISFIFO(status.st_mode));
}

void progress_clear(void)
{
	if (progress_shown)
		fputs("\r\033[K", stderr);
	progress_shown = false;
}
