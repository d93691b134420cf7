/* SPDX-License-Identifier: GPL-2.0 */
/* The releases of the module whose samples differ. */
#ifndef ANALYSIS_RELEASE_H
#define ANALYSIS_RELEASE_H

enum module_release {
	RELEASE_NONE,	/* a stock kernel, or no evidence of the module */
	RELEASE_0_1,
	RELEASE_0_2,
	RELEASE_0_3,	/* and every later version */
	RELEASE_COUNT
};

#define RELEASE_CURRENT (RELEASE_COUNT - 1)

/* @version is MAJOR.MINOR.PATCH.  Returns RELEASE_NONE if it is empty or no version number. */
enum module_release parse_module_release(const char *version);

#endif
