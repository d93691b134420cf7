/* SPDX-License-Identifier: GPL-2.0 */
/* Files that are often taken for a recording. */
#ifndef PERFDATA_FOREIGN_H
#define PERFDATA_FOREIGN_H

#include "util/base.h"

/* As many of a file's first bytes as tell what it is. */
#define FOREIGN_MAGIC_SIZE 512

/* Why a file that starts so cannot be read, and what to do about it. */
const char *foreign_file_advice(const u8 *start, size_t size);

#endif
