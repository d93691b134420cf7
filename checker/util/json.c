// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "util/json.h"
#include "util/text.h"

static unsigned int depth;
static bool has_members;
static FILE *chosen;

void json_to(FILE *stream)
{
	chosen = stream;
}

static FILE *output(void)
{
	return chosen ?: stdout;
}

static void begin_member(const char *key)
{
	if (depth)
		fprintf(output(), "%s\n%*s", has_members ? "," : "", (int)(2 * depth), "");
	if (key)
		fprintf(output(), "\"%s\": ", key);
	has_members = true;
}

void json_open(const char *key, char bracket)
{
	begin_member(key);
	fputc(bracket, output());
	depth++;
	has_members = false;
}

void json_close(char bracket)
{
	depth--;
	if (has_members)
		fprintf(output(), "\n%*s", (int)(2 * depth), "");
	fprintf(output(), "%c%s", bracket, depth ? "" : "\n");
	has_members = true;
}

char *json_quote(char *out, const char *text)
{
	*out++ = '"';
	for (; *text; text++) {
		if (*text == '"' || *text == '\\')
			*out++ = '\\';
		*out++ = *text;
	}
	*out++ = '"';
	return out;
}

void json_string(const char *key, const char *text)
{
	char safe[PATH_MAX], quoted[2 * PATH_MAX];

	begin_member(key);
	if (!text || !*text) {
		fputs("null", output());
		return;
	}
	text_escape(safe, sizeof(safe), text, strlen(text));
	fwrite(quoted, 1, json_quote(quoted, safe) - quoted, output());
}

void json_number(const char *key, u64 value)
{
	begin_member(key);
	fprintf(output(), "%llu", value);
}

void json_numbers(const char *key, const u64 *numbers, size_t count)
{
	begin_member(key);
	fputc('[', output());
	for (size_t i = 0; i < count; i++)
		fprintf(output(), "%s%llu", i ? "," : "", numbers[i]);
	fputc(']', output());
}

void json_bool(const char *key, bool value)
{
	begin_member(key);
	fputs(value ? "true" : "false", output());
}

void json_hex(const char *key, u64 value)
{
	begin_member(key);
	fprintf(output(), "\"0x%llx\"", value);
}
