/* SPDX-License-Identifier: GPL-2.0 */
/* The fields of a data_src value, their words, and what no value may hold. */
#ifndef ANALYSIS_DATA_SRC_H
#define ANALYSIS_DATA_SRC_H

#include "include/mem-src.h"
#include "util/text.h"

enum data_src_field {
	FIELD_OP,
	FIELD_LVL,
	FIELD_SNOOP,
	FIELD_LOCK,
	FIELD_DTLB,
	FIELD_LVL_NUM,
	FIELD_REMOTE,
	FIELD_SNOOPX,
	FIELD_BLK,
	FIELD_HOPS,
	FIELD_REGION,
	FIELD_RESERVED,
	FIELD_COUNT
};

/* A set of enum mem_source. */
#define SOURCE(name) (1U << MEM_SOURCE_##name)

u64 data_src_field(u64 value, enum data_src_field field);
u64 data_src_mask(enum data_src_field field);
/* @value without mem_op, mem_lock and mem_dtlb, as mem_src_encode() returns it. */
u64 data_src_get_source_bits(u64 value);
const char *data_src_field_name(enum data_src_field field);
struct phrase data_src_field_in_words(u64 value, enum data_src_field field,
				      enum mem_src_onchip onchip);

struct phrase flags_in_words(u64 flags, enum data_src_field field, const char *separator);
/* The level as perf would read it. */
struct phrase data_src_level_in_words(u64 value, enum mem_src_onchip onchip);
/* As perf has it, such as "L2 miss"; empty if mem_dtlb says nothing. */
struct phrase data_src_tlb_in_words(u64 value);

/* These return NULL, or what is wrong. */
const char *data_src_undefined(u64 value);
const char *data_src_contradiction(u64 value);

const char *source_name(enum mem_source source);
const char *translation_name(enum mem_translation translation);
struct phrase sources_in_words(u32 sources);

#endif
