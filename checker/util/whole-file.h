/* SPDX-License-Identifier: GPL-2.0 */
/* A file that is written whole or not at all. */
#ifndef UTIL_WHOLE_FILE_H
#define UTIL_WHOLE_FILE_H

#include "util/base.h"

/* These complain if they fail. */

/* Tries beforehand, and leaves nothing behind. */
bool whole_file_can_be_written(const char *path);
bool whole_file_write(const char *path, const char *bytes, size_t size);

#endif
