/* SPDX-License-Identifier: GPL-2.0 */
/* The one reader of perf's records, whether they come from a file or from a ring buffer. */
#ifndef PERFDATA_SAMPLE_H
#define PERFDATA_SAMPLE_H

#include "include/perf-abi.h"
#include "util/cursor.h"

#define RECORD_HEADER_SIZE	sizeof(struct perf_event_header)
#define SAMPLE_ANY_WEIGHT	(PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT)
#define SAMPLE_KNOWN_FIELDS	(2 * PERF_SAMPLE_WEIGHT_STRUCT - 1)

/* Bits of sample_regs_intr.  In a PMU interrupt, DAR holds SIER and DSISR holds MMCRA. */
enum power_register {
	POWER_REG_R1	= 1,
	POWER_REG_R2	= 2,
	POWER_REG_R13	= 13,
	POWER_REG_R31	= 31,
	POWER_REG_NIP	= 32,
	POWER_REG_MSR	= 33,
	POWER_REG_ORIG_R3 = 34,
	POWER_REG_CTR	= 35,
	POWER_REG_LINK	= 36,
	POWER_REG_XER	= 37,
	POWER_REG_CCR	= 38,
	POWER_REG_SOFTE	= 39,
	POWER_REG_DAR	= 41,
	POWER_REG_DSISR	= 42,
	POWER_REG_SIER	= 43,
	POWER_REG_MMCRA	= 44,
	POWER_REG_SIER2	= 49,
	POWER_REG_SDAR	= 57,
	POWER_REG_SIAR	= 58,
	POWER_REG_COUNT	= 64,	/* the width of the mask */
};

enum register_set {
	REGISTER_SET_INTR,
	REGISTER_SET_USER,
	REGISTER_SET_COUNT
};

/* The part of an event's attr that a reader needs, in the host's byte order. */
struct event_desc {
	u32 type;
	u64 config, config2, sample_type, read_format, branch_sample_type, regs_user, regs_intr;
	bool exclude_kernel, freq;
	char name[128];		/* printable */
};

struct record {
	u32 type;
	u16 misc, size;
	struct cursor body;
};

/* A field that the event did not ask for is 0. */
struct sample {
	const struct event_desc *event;
	u64 ip, time, addr, period, callchain_depth, weight, data_src, phys_addr;
	u64 data_page_size, code_page_size;
	struct cursor raw, regs_user, regs_intr;	/* these last only as long as the record */
	u32 pid, tid, cpu;
	u16 cpumode;
};

/* Whoever wants the samples.  It is the first member of that one's own struct. */
struct visitor {
	void (*sample)(struct visitor *visitor, const struct sample *sample);
	void (*malformed)(struct visitor *visitor, const char *flaw);
};

struct power_registers {
	u64 sier, mmcra, sier2;
	bool present, has_sier2;
};

/* Reads a record's header.  The body is the caller's to set. */
static inline void record_take_header(struct record *record, struct cursor *bytes)
{
	record->type = take32(bytes);
	record->misc = take16(bytes);
	record->size = take16(bytes);
}

void event_desc_parse(struct event_desc *event, struct cursor attr);

/* Whether POWER's core PMU counts it, and whether it does so for marked instructions only. */
bool event_is_core(const struct event_desc *event);
bool event_is_marked(const struct event_desc *event);
/* Whether its code itself sets up the threshold counter, so that no other event can. */
bool event_sets_threshold(const struct event_desc *event);

/* How many words precede the id in a sample, or -1 if there is no id. */
int event_id_position(const struct event_desc *event);

/* Returns NULL, or what is wrong with the record. */
const char *sample_parse(struct sample *sample, const struct event_desc *event,
			 const struct record *record);

/* Meaningful only for a sample that was taken on POWER. */
struct power_registers sample_power_registers(const struct sample *sample);
/* From those of the interrupt, or else from the user's; 0 if it was not recorded. */
u64 sample_register(const struct sample *sample, enum power_register name);
/* Returns the mask of the registers that @set has.  The others are 0 in @values. */
u64 sample_read_register_set(const struct sample *sample, enum register_set set,
			     u64 values[POWER_REG_COUNT]);

static inline bool sample_has(const struct sample *sample, u64 fields)
{
	return sample->event->sample_type & fields;
}

static inline u64 sample_latency(const struct sample *sample)
{
	return sample_has(sample, PERF_SAMPLE_WEIGHT_STRUCT) ? (u32)sample->weight : sample->weight;
}

/* From POWER10 on; else 0. */
static inline u64 sample_finish_cycles(const struct sample *sample)
{
	return sample_has(sample, PERF_SAMPLE_WEIGHT_STRUCT) ? (u16)(sample->weight >> 32) : 0;
}

/* The module says 0 for an address that is not valid, and stock POWER kernels say ~0. */
static inline bool sample_has_address(const struct sample *sample)
{
	return sample->addr && sample->addr != ~0ULL;
}

#endif
