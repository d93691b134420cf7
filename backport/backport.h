/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What old kernels get: page sizes, WEIGHT_STRUCT, physical addresses that harm no page,
 * and a module that stays mapped in an NMI.
 */
#ifndef PMUEXT_BACKPORT_BACKPORT_H
#define PMUEXT_BACKPORT_BACKPORT_H

#include "../compat/kernel.h"
#include "../include/feature-names.h"

/* Of the sample types that can be added, those that this kernel rejects. */
#define BACKPORT_LACKED_SIZES								\
	(__is_defined(PROBED_DATA_PAGE_SIZE_MISSING) * PERF_SAMPLE_DATA_PAGE_SIZE |	\
	 __is_defined(PROBED_CODE_PAGE_SIZE_MISSING) * PERF_SAMPLE_CODE_PAGE_SIZE)
#define BACKPORT_LACKED_WEIGHT \
	(__is_defined(PROBED_WEIGHT_STRUCT_MISSING) * PERF_SAMPLE_WEIGHT_STRUCT)
#define BACKPORT_LACKED_TYPES (BACKPORT_LACKED_SIZES | BACKPORT_LACKED_WEIGHT)

#define BACKPORT_LACKED_FEATURES					\
	((BACKPORT_LACKED_SIZES ? BIT(PMUEXT_PAGE_SIZES) : 0) |		\
	 (BACKPORT_LACKED_WEIGHT ? BIT(PMUEXT_WEIGHT_STRUCT) : 0))

/* Kbuild chooses the objects by the same answers, and calls to the others are compiled out. */
#define BACKPORT_ADDS_TYPES	(IS_ENABLED(CONFIG_KPROBES) && BACKPORT_LACKED_TYPES)

/*
 * Also for the fault in physical addresses that record.c describes, which no header shows.
 * A kernel is trusted to have the fix if it has perf's changes from both before and after it.
 */
#define BACKPORT_WRITES_RECORDS	(IS_ENABLED(CONFIG_KPROBES) &&			\
				 (BACKPORT_LACKED_TYPES ||			\
				  __is_defined(PROBED_SIGTRAP_MISSING) ||	\
				  __is_defined(PROBED_SAMPLE_FIELDS_UNFLAGGED)))

#define BACKPORT_BOLTS_PAGES	(__is_defined(PROBED_NMI_HASH_FAULT_FATAL) && !radix_enabled())

/* hash-bolt.c */
int backport_hash_bolt(void);
void backport_hash_unbolt(void);

/* open.c */
int backport_open_init(void);
void backport_open_start(bool (*is_hooked)(u32 type));
void backport_open_exit(void);
int backport_open_restore_types(struct perf_event *event);

/* trampoline.S: calls the function in r8 on behalf of a caller in the kernel's text. */
extern const u32 backport_trampoline[];

/* record.c */
int backport_record_init(void);
void backport_write_record(struct perf_event *event, struct perf_sample_data *data,
			   struct pt_regs *regs);

/* The overflow handler for every PMU but the CPU's. */
void backport_software_overflow(struct perf_event *event, struct perf_sample_data *data,
				struct pt_regs *regs);

/* Keeps the module's pages mapped for NMIs, until backport_unpin_module(). */
static inline int backport_pin_module(void)
{
	return BACKPORT_BOLTS_PAGES ? backport_hash_bolt() : 0;
}

static inline void backport_unpin_module(void)
{
	if (BACKPORT_BOLTS_PAGES)
		backport_hash_unbolt();
}

/* For the sample types and physical addresses: does all that can fail. */
static inline int backport_init(void)
{
	int err = BACKPORT_WRITES_RECORDS ? backport_record_init() : 0;

	if (err || !BACKPORT_ADDS_TYPES)
		return err;
	return backport_open_init();
}

/* From now on the new types are accepted, for the PMUs whose event_init() is hooked. */
static inline void backport_start(bool (*is_hooked)(u32 type))
{
	if (BACKPORT_ADDS_TYPES)
		backport_open_start(is_hooked);
}

static inline void backport_exit(void)
{
	if (BACKPORT_ADDS_TYPES)
		backport_open_exit();
}

/* Gives a new event the sample types that were hidden from the kernel, or refuses it. */
static inline int backport_restore_types(struct perf_event *event)
{
	return BACKPORT_ADDS_TYPES ? backport_open_restore_types(event) : 0;
}

static inline bool backport_adds_sizes(const struct perf_event *event)
{
	return BACKPORT_ADDS_TYPES && (event->attr.sample_type & BACKPORT_LACKED_SIZES);
}

/* Whether the event's samples must go through backport_write_record(). */
static inline bool backport_writes_record(const struct perf_event *event)
{
	return BACKPORT_WRITES_RECORDS &&
	       (event->attr.sample_type & (BACKPORT_LACKED_SIZES | PERF_SAMPLE_PHYS_ADDR));
}

/* An old driver does not know that a page size needs the address. */
static inline bool backport_needs_sdar(const struct perf_event *event)
{
	const u64 fields = PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE;

	return BACKPORT_WRITES_RECORDS &&
	       (event->attr.sample_type & fields) == PERF_SAMPLE_DATA_PAGE_SIZE;
}

#endif
