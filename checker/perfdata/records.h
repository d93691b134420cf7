/* SPDX-License-Identifier: GPL-2.0 */
/* The run of records that is the body of every recording. */
#ifndef PERFDATA_RECORDS_H
#define PERFDATA_RECORDS_H

#include "perfdata/recording.h"

/* Reads records up to the offset @end, or for as long as there are any. */
#define TO_THE_END (~0ULL)
bool records_read(struct recording *recording, struct stream *stream, u64 end);

#endif
