/* SPDX-License-Identifier: GPL-2.0 */
/* A JSON document, read into a tree. */
#ifndef UTIL_JSON_READER_H
#define UTIL_JSON_READER_H

#include "util/text.h"

enum json_kind {
	JSON_NULL,
	JSON_BOOL,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT,
};

struct json {
	enum json_kind kind;
	unsigned int line;
	const char *key;	/* within an object */
	const char *text;	/* of a string */
	double number;
	struct json *first, *next;
};

/*
 * Strings are decoded within @text, which has a NUL after its @size bytes.  What a mailer adds
 * between values is passed over.  Returns NULL and sets @error if it is not JSON.
 */
struct json *json_parse(char *text, size_t size, struct phrase *error);
void json_free(struct json *value);

#endif
