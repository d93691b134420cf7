// SPDX-License-Identifier: GPL-2.0
/* model SETTING...: sets the model's switches, from within a guest. */
#include <err.h>

#include "ask.h"

int main(int argc, char **argv)
{
	while (*++argv) {
		enum answer answer = model_request(*argv);

		if (answer == UNHEARD)
			errx(2, "this guest was booted without --model");
		if (answer == UNKNOWN)
			errx(2, "no such setting as '%s'; see docs/model.md", *argv);
	}
	return 0;
}
