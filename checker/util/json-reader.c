// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"
#include "util/json-reader.h"

#define MAX_DEPTH	16
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"
#define NO_BREAK_SPACE	"\xc2\xa0"

struct parser {
	char *at;
	const char *end;
	unsigned int line;
	struct phrase *error;
};

static bool wanted(struct parser *parser, const char *what)
{
	if (parser->at == parser->end)
		*parser->error = phrase("cut short at line %u", parser->line);
	else
		*parser->error = phrase("line %u: expected %s, not '%.*s'", parser->line, what,
					(int)smaller(20, strcspn(parser->at, "\r\n")), parser->at);
	return false;
}

static bool take(struct parser *parser, const char *word)
{
	if (strncmp(parser->at, word, strlen(word)) != 0)
		return false;
	parser->at += strlen(word);
	return true;
}

static bool take_line_end(struct parser *parser)
{
	if (!take(parser, "\r\n") && !take(parser, "\n") && !take(parser, "\r"))
		return false;
	parser->line++;
	return true;
}

/* Mailers indent with no-break spaces, and quote with ">". */
static void skip_blanks(struct parser *parser)
{
	do {
		parser->at += strspn(parser->at, " \t>");
	} while (take_line_end(parser) || take(parser, NO_BREAK_SPACE));
}

static bool take_mark(struct parser *parser, const char *mark)
{
	skip_blanks(parser);
	return take(parser, mark);
}

/* Nothing that is read goes by characters beyond ASCII, so an escaped one becomes "?". */
static bool take_escape(struct parser *parser, char *letter)
{
	static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
	const char *simple = *parser->at ? strchr(written, *parser->at) : NULL;
	unsigned long code;

	if (simple) {
		*letter = meant[simple - written];
		parser->at++;
		return true;
	}
	if (!take(parser, "u") || strspn(parser->at, "0123456789abcdefABCDEF") < 4)
		return wanted(parser, "an escape");
	code = strtoul(phrase("%.4s", parser->at).text, NULL, 16);
	*letter = (char)(code && code < 0x80 ? code : '?');
	parser->at += 4;
	return true;
}

static bool take_string(struct parser *parser, const char **text)
{
	char *out;

	if (!take_mark(parser, "\""))
		return wanted(parser, "a name in quotes");
	out = parser->at;
	*text = out;
	for (; !take(parser, "\""); out++) {
		if (!*parser->at)
			return wanted(parser, "the end of a string");
		/* A mailer may have wrapped the line at a space. */
		if (take_line_end(parser))
			*out = ' ';
		else if (!take(parser, "\\"))
			*out = *parser->at++;
		else if (!take_escape(parser, out))
			return false;
	}
	*out = '\0';
	return true;
}

static bool take_scalar(struct parser *parser, struct json *value)
{
	char *end;

	if (*parser->at == '"') {
		value->kind = JSON_STRING;
		return take_string(parser, &value->text);
	}
	if (take(parser, "null"))
		return true;
	if (take(parser, "true") || take(parser, "false")) {
		value->kind = JSON_BOOL;
		return true;
	}
	value->kind = JSON_NUMBER;
	value->number = strtod(parser->at, &end);
	if (end == parser->at)
		return wanted(parser, "a value");
	parser->at = end;
	return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static bool take_value(struct parser *parser, struct json *value, unsigned int depth)
{
	struct json **link = &value->first;
	const char *closing;

	skip_blanks(parser);
	value->line = parser->line;
	if (*parser->at != '[' && *parser->at != '{')
		return take_scalar(parser, value);
	if (depth == MAX_DEPTH)
		return wanted(parser, "no deeper nesting");

	value->kind = *parser->at++ == '[' ? JSON_ARRAY : JSON_OBJECT;
	closing = value->kind == JSON_ARRAY ? "]" : "}";
	if (take_mark(parser, closing))
		return true;
	do {
		struct json *item = allocate(1, sizeof(*item));

		*link = item;
		link = &item->next;
		if (value->kind == JSON_OBJECT && !take_string(parser, &item->key))
			return false;
		if (value->kind == JSON_OBJECT && !take_mark(parser, ":"))
			return wanted(parser, "':'");
		if (!take_value(parser, item, depth + 1))
			return false;
	} while (take_mark(parser, ","));
	return take_mark(parser, closing) || wanted(parser, phrase("',' or '%s'", closing).text);
}

struct json *json_parse(char *text, size_t size, struct phrase *error)
{
	struct parser parser = { text, text + size, 1, error };
	struct json *root = allocate(1, sizeof(*root));

	take(&parser, BYTE_ORDER_MARK);
	if (take_value(&parser, root, 0)) {
		skip_blanks(&parser);
		if (parser.at == parser.end)
			return root;
		wanted(&parser, "the end");
	}
	json_free(root);
	return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
void json_free(struct json *value)
{
	while (value) {
		struct json *next = value->next;

		json_free(value->first);
		free(value);
		value = next;
	}
}
