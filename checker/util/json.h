/* SPDX-License-Identifier: GPL-2.0 */
/* One JSON document on standard output.  @key is NULL at the top and within an array. */
#ifndef UTIL_JSON_H
#define UTIL_JSON_H

#include <stdio.h>

#include "util/base.h"

/* Sends the next documents to @stream instead, or back if that is NULL. */
void json_to(FILE *stream);

void json_open(const char *key, char bracket);
void json_close(char bracket);

/* NULL and "" both give null. */
void json_string(const char *key, const char *text);
void json_number(const char *key, u64 value);
void json_bool(const char *key, bool value);

/* An array, on one line. */
void json_numbers(const char *key, const u64 *numbers, size_t count);

/* As a string, since many readers round a number to 53 bits. */
void json_hex(const char *key, u64 value);

/* Writes printable @text as a string, in at most twice its length and 2; returns the end. */
char *json_quote(char *out, const char *text);

#endif
