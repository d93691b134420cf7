/* SPDX-License-Identifier: GPL-2.0 */
/* Loops whose every instruction is known, to be sampled under the model. */
#ifndef ACCESSES_H
#define ACCESSES_H

#include "sampler.h"

#define LINE		128
#define COLD_SIZE	(4 << 20)	/* well beyond the model's caches */
#define LOADS_PER_SLOW	30

typedef void loop_t(size_t rounds);

/* What the loops touch: a line that stays in L1, and lines that are never in a cache. */
extern char hot_line[LINE], *cold_lines;

/* Pins to CPU 0, maps cold_lines, and gives the model its defaults but for @setting. */
void begin_under_model(const char *setting);
void set_model(const char *setting);
bool is_cold(uint64_t address);

/* A round is the instruction named, and a branch. */
void add_numbers(size_t rounds);
void load_hot(size_t rounds);
void store_hot(size_t rounds);
void load_cold(size_t rounds);
/* A round is a cold load, and then hot ones up to LOADS_PER_SLOW. */
void load_mostly_hot(size_t rounds);

/* The event is left disabled. */
struct sampler sample_loop(struct perf_event_attr attr, uint64_t period, loop_t *loop,
			   size_t rounds);

#endif
