/* SPDX-License-Identifier: GPL-2.0 */
/* Each unit-*.c file adds its cases to one cmocka program. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "../expected/data-src.h"
#include "util/text.h"

void add_case(const char *name, void (*test)(void **state));

#define CASE(name)							\
	static void test_##name(void **state);				\
	static void __attribute__((constructor)) add_##name(void)	\
	{								\
		add_case(#name, test_##name);				\
	}								\
	static void test_##name(void **state)

void assert_contains(const char *text, const char *part);

/* Writes a file below the current directory, making the directories on its way. */
__printf(2, 3) void make_file(const char *text, const char *path, ...);

#endif
