// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "util/alloc.h"
#include "util/pasted.h"

#define NO_NUMBER	"give a number in hexadecimal, or a line of perf's that has it"

/* "perf script -F data_src" gives its value no label, but follows it with this. */
#define DECODED_BY_PERF	" |OP "

/* Blanks and quotes, with those that mail programs, editors and browsers put in their place. */
static const char *skip_padding(const char *text, const char *punctuation)
{
	static const char *const padding[] = {
		" ", "\t", "\"", "'", "`", "\u00a0", "\u200b", "\u202f", "\ufeff",
		"\u2018", "\u2019", "\u201c", "\u201d",
	};
	const char *start;

	do {
		start = text;
		text += strspn(text, punctuation);
		for (size_t i = 0; i < ARRAY_SIZE(padding); i++)
			if (!strncmp(text, padding[i], strlen(padding[i])))
				text += strlen(padding[i]);
	} while (text != start);
	return text;
}

static bool is_in_word(char letter)
{
	return isalnum((u8)letter) || letter == '_';
}

/* Not at the start of "12g", nor of "1,234" or "1.5e10", which a spreadsheet has been at. */
static bool ends_number(const char *end)
{
	if (*end == '.' || *end == ',')
		return !isdigit((u8)end[1]);
	return skip_padding(end, "") != end || (isascii(*end) && !is_in_word(*end));
}

static const char *take_number(struct pasted *pasted, const char **text)
{
	char *end;
	u64 value;

	errno = 0;
	value = strtoull(*text, &end, 16);
	if (!isxdigit((u8)**text) || !ends_number(end))
		return NO_NUMBER;
	if (errno)
		return "it has more than 64 bits";

	pasted->looks_decimal |= value > 9 && *text + strspn(*text, "0123456789") == end &&
				 strncmp(end, DECODED_BY_PERF, strlen(DECODED_BY_PERF)) != 0;
	pasted->values = reallocate(pasted->values, pasted->count + 1, sizeof(value));
	pasted->values[pasted->count++] = value;
	*text = end;
	return NULL;
}

/* Where the value starts, if the word at @word is its label or is itself known for one. */
static const char *labelled_at(const char *word, size_t length, const char *name)
{
	const char *next = skip_padding(word + length, ":=");

	/* In a heading or a sentence, no value follows. */
	if (length == strlen(name) && !strncasecmp(word, name, length))
		return isdigit((u8)*next) || (isxdigit((u8)*next) && word[length] != ' ') ?
		       next : NULL;
	if (!strcmp(name, "data_src") &&
	    !strncmp(word + length, DECODED_BY_PERF, strlen(DECODED_BY_PERF)))
		return word;
	return NULL;
}

static const char *take_labelled(struct pasted *pasted, const char *text, const char *name)
{
	const char *flaw = NULL;

	while (*text && !flaw) {
		const char *value;
		size_t length = 0;

		while (is_in_word(text[length]))
			length++;
		value = length ? labelled_at(text, length, name) : NULL;
		if (value)
			flaw = take_number(pasted, &value);
		text = value ?: text + larger(length, 1);
	}
	return flaw;
}

static const char *take_lines(struct pasted *pasted, const char *text)
{
	text = skip_padding(text, "\r\n([>");
	do {
		const char *flaw = take_number(pasted, &text);

		if (flaw)
			return flaw;
		text = skip_padding(text, ",;.:)]");
		if (strcspn(text, "\r\n"))
			return NO_NUMBER;
		text = skip_padding(text, "\r\n([>");
	} while (*text);
	return NULL;
}

const char *pasted_add(struct pasted *pasted, const char *text, const char *name)
{
	size_t before = pasted->count;
	const char *flaw = take_labelled(pasted, text, name);

	if (!flaw && pasted->count == before)
		flaw = take_lines(pasted, text);
	if (flaw)
		pasted->count = before;
	return flaw;
}
