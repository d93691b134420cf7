/* SPDX-License-Identifier: GPL-2.0 */
/* Work whose memory accesses are known beforehand.  It is done in steps of a few ms at most. */
#ifndef LIVE_WORKLOAD_H
#define LIVE_WORKLOAD_H

#include <pthread.h>

#include "live/topology.h"
#include "live/workload-memory.h"

/* What another CPU does with the buffer of a pointer chase. */
enum peer_role {
	PEER_NONE,
	PEER_OWNS,	/* touches it first, so that it is in that CPU's memory */
	PEER_WRITES,	/* before each lap */
	PEER_READS,
};

struct chase_plan {
	enum level level;
	enum peer_role role;
	enum place place;
};

enum turn {
	TURN_OURS,
	TURN_PEERS,
	TURN_OVER,
};

struct workload {
	void (*prepare)(struct workload *workload);	/* before each step, unsampled; or NULL */
	void (*step)(struct workload *workload);
	size_t accesses;	/* in a step, roughly */
	struct buffer buffer, scratch;

	void *descriptor[3];	/* what a function pointer leads to in the ELFv1 ABI */
	void **position;
	size_t stride, offset;
	int zero_fd;

	enum peer_role role;
	int peer_cpu;
	bool has_peer;
	pthread_t peer;
	enum turn turn;
};

/* These return 0 or an errno.  workload_end() is due either way. */

/* Writes to each page of fresh memory, and so faults on it. */
int workload_touch(struct workload *workload, size_t size, enum page_kind kind);

/* Follows workload_touch(): faults again, from code that lies in that buffer. */
int workload_run_from_buffer(struct workload *workload);

/* Loads that each depend on the last, round a random cycle through the buffer's lines. */
int workload_chase(struct workload *workload, const struct chase_plan *plan,
		   const struct topology *topology);

/* A chase through memory, with loads that hit in L1 and need not wait for it in between. */
int workload_few_slow(struct workload *workload, const struct topology *topology);

/* A load from each of @pages base pages in turn.  They take no memory. */
int workload_walk_pages(struct workload *workload, size_t pages);

int workload_store(struct workload *workload);

/* As many loads as stores, and more instructions that are neither. */
int workload_update(struct workload *workload);

/* Has the kernel work on its own memory and on ours, between accesses in user mode. */
int workload_call_kernel(struct workload *workload);

void workload_end(struct workload *workload);

#endif
