// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

#include "include/mem-src.h"
#include "perfdata/sample.h"

/* Newer than the oldest headers that this builds with. */
#define FORMAT_LOST	BIT_ULL(4)
#define BRANCH_HW_INDEX	BIT_ULL(17)
#define BRANCH_COUNTERS	BIT_ULL(19)
#define REGS_ABI_SIMD	BIT_ULL(2)

#define WORD		sizeof(u64)

#define ATTR_EXCLUDE_KERNEL	5
#define ATTR_FREQ		10

/* A big-endian compiler lays out bit-fields from the top. */
static bool has_flag(struct cursor flags, unsigned int flag)
{
	return take64(&flags) & BIT_ULL(cursor_is_big_endian(&flags) ? 63 - flag : flag);
}

void event_desc_parse(struct event_desc *event, struct cursor attr)
{
	/* An older attr ends early, and the fields that it lacks read as 0. */
	event->type = take32(&attr);
	take32(&attr);				/* size */
	event->config = take64(&attr);
	take64(&attr);				/* sample_period */
	event->sample_type = take64(&attr);
	event->read_format = take64(&attr);
	event->exclude_kernel = has_flag(attr, ATTR_EXCLUDE_KERNEL);
	event->freq = has_flag(attr, ATTR_FREQ);
	take_items(&attr, 3, WORD);		/* the flags, up to config1 */
	event->config2 = take64(&attr);
	event->branch_sample_type = take64(&attr);
	event->regs_user = take64(&attr);
	take64(&attr);				/* sample_stack_user, clockid */
	event->regs_intr = take64(&attr);
	snprintf(event->name, sizeof(event->name), "%u:0x%llx", event->type, event->config);
}

bool event_is_core(const struct event_desc *event)
{
	return event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE ||
	       event->type == PERF_TYPE_RAW;
}

bool event_is_marked(const struct event_desc *event)
{
	return event->type == PERF_TYPE_RAW && MEM_SRC_EVENT_MARKED(event->config);
}

bool event_sets_threshold(const struct event_desc *event)
{
	return MEM_SRC_EVENT_THRESH_SEL(event->config) && MEM_SRC_EVENT_THRESH_CTL(event->config);
}

int event_id_position(const struct event_desc *event)
{
	u64 before = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;

	if (event->sample_type & PERF_SAMPLE_IDENTIFIER)
		return 0;
	if (event->sample_type & PERF_SAMPLE_ID)
		return __builtin_popcountll(event->sample_type & before);
	return -1;
}

static inline u64 take_if(struct cursor *body, u64 present)
{
	return present ? take64(body) : 0;
}

static inline void skip_counts(struct cursor *body, u64 format)
{
	u64 members = format & PERF_FORMAT_GROUP ? take64(body) : 1;

	take_if(body, format & PERF_FORMAT_TOTAL_TIME_ENABLED);
	take_if(body, format & PERF_FORMAT_TOTAL_TIME_RUNNING);
	take_items(body, members,
		   WORD * (1 + !!(format & PERF_FORMAT_ID) + !!(format & FORMAT_LOST)));
}

/*
 * Kernels leave out the counters of a stack that has none, and older ones the
 * index of an empty stack.  Only the record's length tells, hence @sparse.
 */
static inline void skip_branches(struct cursor *body, u64 type, bool sparse)
{
	u64 branches = take64(body);

	take_if(body, type & BRANCH_HW_INDEX && (branches || !sparse));
	take_items(body, branches, 3 * WORD);
	if (type & BRANCH_COUNTERS && !sparse)
		take_items(body, branches, WORD);
}

static inline struct cursor take_registers(struct cursor *body, u64 mask)
{
	u64 abi = take64(body);
	struct cursor registers = take_items(body, abi ? __builtin_popcountll(mask) : 0, WORD);

	if (abi & REGS_ABI_SIMD) {
		struct cursor shapes = take_items(body, 4, WORD);

		while (shapes.left) {
			u64 count = take64(&shapes);

			take_items(body, count, WORD * smaller(take64(&shapes), body->left + 1));
		}
	}
	return registers;
}

static const char *parse(struct sample *sample, const struct record *record, bool sparse)
{
	/* Member by member: one wide load of what has just been stored would stall. */
	struct cursor body = cursor_over(record->body.at, record->body.left, record->body.swapped);
	const struct event_desc *event = sample->event;
	u64 type = event->sample_type;

	take_if(&body, type & PERF_SAMPLE_IDENTIFIER);
	sample->ip = take_if(&body, type & PERF_SAMPLE_IP);
	sample->pid = type & PERF_SAMPLE_TID ? take32(&body) : 0;
	sample->tid = type & PERF_SAMPLE_TID ? take32(&body) : 0;
	sample->time = take_if(&body, type & PERF_SAMPLE_TIME);
	sample->addr = take_if(&body, type & PERF_SAMPLE_ADDR);
	take_if(&body, type & PERF_SAMPLE_ID);
	take_if(&body, type & PERF_SAMPLE_STREAM_ID);
	sample->cpu = 0;
	if (type & PERF_SAMPLE_CPU) {
		sample->cpu = take32(&body);
		take32(&body);
	}
	sample->period = take_if(&body, type & PERF_SAMPLE_PERIOD);
	if (type & PERF_SAMPLE_READ)
		skip_counts(&body, event->read_format);
	sample->callchain_depth = take_if(&body, type & PERF_SAMPLE_CALLCHAIN);
	take_items(&body, sample->callchain_depth, WORD);
	sample->raw = (struct cursor){};
	if (type & PERF_SAMPLE_RAW)
		sample->raw = take_items(&body, take32(&body), 1);
	if (type & PERF_SAMPLE_BRANCH_STACK)
		skip_branches(&body, event->branch_sample_type, sparse);
	sample->regs_user = (struct cursor){};
	if (type & PERF_SAMPLE_REGS_USER)
		sample->regs_user = take_registers(&body, event->regs_user);
	if (type & PERF_SAMPLE_STACK_USER) {
		u64 room = take64(&body);

		take_items(&body, room, 1);
		if (take_if(&body, room) > room)
			return "the user stack is longer than the room for it";
	}
	sample->weight = take_if(&body, type & SAMPLE_ANY_WEIGHT);
	sample->data_src = take_if(&body, type & PERF_SAMPLE_DATA_SRC);
	take_if(&body, type & PERF_SAMPLE_TRANSACTION);
	sample->regs_intr = (struct cursor){};
	if (type & PERF_SAMPLE_REGS_INTR)
		sample->regs_intr = take_registers(&body, event->regs_intr);
	sample->phys_addr = take_if(&body, type & PERF_SAMPLE_PHYS_ADDR);
	take_if(&body, type & PERF_SAMPLE_CGROUP);
	sample->data_page_size = take_if(&body, type & PERF_SAMPLE_DATA_PAGE_SIZE);
	sample->code_page_size = take_if(&body, type & PERF_SAMPLE_CODE_PAGE_SIZE);
	if (type & PERF_SAMPLE_AUX)
		take_items(&body, take64(&body), 1);

	if (body.overrun)
		return "the sample is shorter than its fields";
	return body.left ? "the sample is longer than its fields" : NULL;
}

const char *sample_parse(struct sample *sample, const struct event_desc *event,
			 const struct record *record)
{
	const char *flaw;

	if (record->size % WORD)
		return "the sample's size is not a multiple of 8";

	sample->event = event;
	sample->cpumode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
	flaw = parse(sample, record, false);
	if (flaw && sample_has(sample, PERF_SAMPLE_BRANCH_STACK))
		flaw = parse(sample, record, true);
	return flaw;
}

static bool read_from(struct cursor registers, u64 mask, enum power_register name, u64 *value)
{
	if (!(mask & BIT_ULL(name)) || !registers.left)
		return false;
	take_items(&registers, __builtin_popcountll(mask & (BIT_ULL(name) - 1)), WORD);
	*value = take64(&registers);
	return true;
}

static bool read_register(const struct sample *sample, enum power_register name, u64 *value)
{
	return read_from(sample->regs_intr, sample->event->regs_intr, name, value);
}

u64 sample_register(const struct sample *sample, enum power_register name)
{
	u64 value = 0;

	if (!read_register(sample, name, &value))
		read_from(sample->regs_user, sample->event->regs_user, name, &value);
	return value;
}

u64 sample_read_register_set(const struct sample *sample, enum register_set set,
			     u64 values[POWER_REG_COUNT])
{
	struct cursor registers = set == REGISTER_SET_INTR ? sample->regs_intr : sample->regs_user;
	u64 mask = set == REGISTER_SET_INTR ? sample->event->regs_intr : sample->event->regs_user;

	memset(values, 0, POWER_REG_COUNT * sizeof(*values));
	if (!registers.left)
		return 0;
	for (u64 unread = mask; unread; unread &= unread - 1)
		values[__builtin_ctzll(unread)] = take64(&registers);
	return mask;
}

struct power_registers sample_power_registers(const struct sample *sample)
{
	struct power_registers found = {};

	if (!sample->regs_intr.left || !event_is_core(sample->event))
		return found;

	found.present = (read_register(sample, POWER_REG_SIER, &found.sier) ||
			 read_register(sample, POWER_REG_DAR, &found.sier)) &&
			(read_register(sample, POWER_REG_MMCRA, &found.mmcra) ||
			 read_register(sample, POWER_REG_DSISR, &found.mmcra));
	found.has_sier2 = read_register(sample, POWER_REG_SIER2, &found.sier2);
	return found;
}
