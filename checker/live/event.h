/* SPDX-License-Identifier: GPL-2.0 */
/* A perf event on the calling thread's user-mode work, and its ring buffer. */
#ifndef LIVE_EVENT_H
#define LIVE_EVENT_H

#include "live/pmu.h"
#include "perfdata/sample.h"

struct event {
	struct perf_event_attr attr;
	int fd;
	struct perf_event_mmap_page *mmap_buffer;
	size_t mmap_size;
	struct event_desc desc;
	u64 lost;
};

/* Disabled.  A @period of 0 makes an event that only counts. */
void event_init(struct event *event, const struct event_code *code, u64 period, u64 fields);
void event_add_register(struct event *event, enum power_register name);

/* These return 0 or an errno.  event_close() is due either way. */
int event_open(struct event *event);
int event_map(struct event *event);
void event_close(struct event *event);

/* Opens an event and closes it again. */
int event_try(const struct event_code *code, u64 period, u64 fields);

void event_enable(const struct event *event);
void event_disable(const struct event *event);
u64 event_count(const struct event *event);

/* Shows @visitor the samples in the ring, and gives their room back to the kernel. */
void event_drain(struct event *event, struct visitor *visitor);

#endif
