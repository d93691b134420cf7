/* SPDX-License-Identifier: GPL-2.0 */
/* The small text files of /sys and /proc. */
#ifndef UTIL_SYSFS_H
#define UTIL_SYSFS_H

#include <glob.h>

#include "util/text.h"

/* The first line that starts with @prefix, without its newline; empty if there is none. */
struct phrase find_line(const char *path, const char *prefix);

/* The first line of the file at the formatted path; empty if it cannot be read. */
__printf(1, 2) struct phrase sysfs_read(const char *format, ...);

/* The paths that match the formatted pattern, sorted; for globfree(). */
__printf(1, 2) glob_t sysfs_find(const char *format, ...);

/* What follows the colon on the first line of @path that starts with @key. */
struct phrase proc_field(const char *path, const char *key);

#endif
