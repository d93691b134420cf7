/* SPDX-License-Identifier: GPL-2.0 */
/* Words for people: foreign text made harmless, sizes, and messages on standard error. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include "util/base.h"

/* Returned by value, so that a call can stand among printf()'s arguments. */
struct phrase {
	char text[256];
};

__printf(1, 2) struct phrase phrase(const char *format, ...);

/* Adds @word, after @separator unless it is the first. */
void phrase_add(struct phrase *list, const char *separator, const char *word);

struct phrase size_in_words(u64 bytes);

/* Copies at most @length bytes of @text, with whatever is not printable UTF-8 as \xNN. */
void text_escape(char *out, size_t size, const char *text, size_t length);

/* Prints a line on standard error. */
__printf(1, 2) enum exit_status complain(const char *format, ...);

/* Shows, on a terminal and after a moment, what is going on. */
__printf(1, 2) void progress(const char *format, ...);
void progress_clear(void);

/* If so, whatever is printed there shows the progress, and a progress line would garble it. */
bool output_may_reach_terminal(void);

#endif
