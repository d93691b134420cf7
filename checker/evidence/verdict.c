// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>

#include "evidence/verdict.h"

struct verdict verdict(enum outcome outcome, const char *format, ...)
{
	struct verdict result = { outcome };
	va_list args;

	va_start(args, format);
	vsnprintf(result.why.text, sizeof(result.why.text), format, args);
	va_end(args);
	return result;
}

const char *outcome_name(enum outcome outcome, bool of_experiment)
{
	static const char *const names[][OUTCOMES] = {
		{ "passed", "failed", "skipped" },
		{ "confirmed", "refuted", "undecided" },
	};

	return names[of_experiment][outcome];
}
