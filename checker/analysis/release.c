// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <string.h>

#include "analysis/release.h"

enum module_release parse_module_release(const char *version)
{
	static const char *const first_versions[RELEASE_COUNT] = {
		[RELEASE_0_1] = "0.1", [RELEASE_0_2] = "0.2", [RELEASE_0_3] = "0.3",
	};
	enum module_release release = RELEASE_CURRENT;

	if (!isdigit((unsigned char)*version))
		return RELEASE_NONE;
	while (release != RELEASE_NONE && strverscmp(version, first_versions[release]) < 0)
		release--;
	return release;
}
