// SPDX-License-Identifier: GPL-2.0
/* A sample record as mainline lays it out.  One word too many or too few fails the case. */
#include "sampler.h"

struct cursor {
	const uint64_t *next, *end;
	uint64_t sample_type;
};

/* Returns the last of them. */
static uint64_t take(struct cursor *cursor, uint64_t words)
{
	CHECK(words <= (uint64_t)(cursor->end - cursor->next));
	cursor->next += words;
	return words ? cursor->next[-1] : 0;
}

static uint64_t field(struct cursor *cursor, uint64_t types)
{
	return take(cursor, !!(cursor->sample_type & types));
}

static uint32_t first_half(uint64_t word)
{
	uint32_t half;

	memcpy(&half, &word, sizeof(half));
	return half;
}

static void skip_read(struct cursor *cursor, uint64_t format)
{
	uint64_t members = format & PERF_FORMAT_GROUP ? take(cursor, 1) : 1;

	take(cursor, !!(format & PERF_FORMAT_TOTAL_TIME_ENABLED) +
		     !!(format & PERF_FORMAT_TOTAL_TIME_RUNNING) +
		     members * (1 + !!(format & PERF_FORMAT_ID)));
}

static uint64_t registers(struct cursor *cursor, uint64_t type, uint64_t mask,
			  const uint64_t **values)
{
	uint64_t abi = field(cursor, type);

	CHECK(abi <= PERF_SAMPLE_REGS_ABI_64);
	*values = abi ? cursor->next : NULL;
	return take(cursor, abi ? __builtin_popcountll(mask) : 0);
}

static void check_page_size(uint64_t size)
{
	CHECK(!size || (size >= 4096 && size <= 1ULL << 34 && !(size & (size - 1))));
}

struct sample parse_sample(const struct perf_event_attr *attr,
			   const struct perf_event_header *header)
{
	const uint64_t *words = (const uint64_t *)header;
	struct cursor at = { words + 1, words + header->size / 8, attr->sample_type };
	struct sample sample = { .size = header->size };
	uint64_t frames;

	field(&at, PERF_SAMPLE_IDENTIFIER);
	sample.ip = field(&at, PERF_SAMPLE_IP);
	sample.pid = first_half(field(&at, PERF_SAMPLE_TID));
	field(&at, PERF_SAMPLE_TIME);
	sample.addr = field(&at, PERF_SAMPLE_ADDR);
	field(&at, PERF_SAMPLE_ID);
	field(&at, PERF_SAMPLE_STREAM_ID);
	field(&at, PERF_SAMPLE_CPU);
	sample.period = field(&at, PERF_SAMPLE_PERIOD);
	if (at.sample_type & PERF_SAMPLE_READ)
		skip_read(&at, attr->read_format);
	frames = field(&at, PERF_SAMPLE_CALLCHAIN);
	take(&at, frames);
	take(&at, first_half(field(&at, PERF_SAMPLE_RAW)) / 8);
	take(&at, 3 * field(&at, PERF_SAMPLE_BRANCH_STACK));
	sample.last_register = registers(&at, PERF_SAMPLE_REGS_USER, attr->sample_regs_user,
					 &sample.user_registers);
	sample.stack_size = field(&at, PERF_SAMPLE_STACK_USER);
	if (sample.stack_size)
		CHECK(take(&at, sample.stack_size / 8 + 1) <= sample.stack_size);
	sample.weight = field(&at, PERF_SAMPLE_WEIGHT_TYPE);
	sample.data_src = field(&at, PERF_SAMPLE_DATA_SRC);
	sample.transaction = field(&at, PERF_SAMPLE_TRANSACTION);
	if (at.sample_type & PERF_SAMPLE_REGS_INTR)
		sample.last_register = registers(&at, PERF_SAMPLE_REGS_INTR,
						 attr->sample_regs_intr, &sample.intr_registers);
	sample.phys_addr = field(&at, PERF_SAMPLE_PHYS_ADDR);
	field(&at, PERF_SAMPLE_CGROUP);
	sample.data_page_size = field(&at, PERF_SAMPLE_DATA_PAGE_SIZE);
	sample.code_page_size = field(&at, PERF_SAMPLE_CODE_PAGE_SIZE);
	sample.aux_size = field(&at, PERF_SAMPLE_AUX);

	EQUAL(at.end - at.next, 0);
	EQUAL(sample.aux_size, 0);
	EQUAL(sample.transaction, 0);
	check_page_size(sample.data_page_size);
	check_page_size(sample.code_page_size);
	sample.fixed_size = sample.size - 8 * frames - sample.stack_size;
	return sample;
}
