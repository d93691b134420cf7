/* SPDX-License-Identifier: GPL-2.0 */
/* perf.data in all its forms: a file, a pipe or a directory. */
#ifndef PERFDATA_CONTAINER_H
#define PERFDATA_CONTAINER_H

#include "perfdata/recording.h"

/* Shows @visitor every sample of @path, or of standard input for "-".  False on an error. */
bool recording_read(struct recording *recording, const char *path, struct visitor *visitor);

#endif
