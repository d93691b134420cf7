/* SPDX-License-Identifier: GPL-2.0 */
/* What a recording says about itself: its events and the machine that it was made on. */
#ifndef PERFDATA_HEADER_H
#define PERFDATA_HEADER_H

#include "perfdata/recording.h"

bool header_add_event(struct recording *recording, struct cursor attr);
bool header_add_ids(struct recording *recording, struct cursor ids);
bool header_wants_feature(u64 feature);
bool header_add_feature(struct recording *recording, u64 feature, struct cursor data);
void header_update_event(struct recording *recording, struct cursor update);

#endif
