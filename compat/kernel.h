/* SPDX-License-Identifier: GPL-2.0 */
/* Lets the rest of the module be written for today's kernel. */
#ifndef PMUEXT_COMPAT_KERNEL_H
#define PMUEXT_COMPAT_KERNEL_H

#include <linux/perf_event.h>
#include <asm/cputable.h>
#include <asm/reg.h>

#include "../include/perf-abi.h"
#include "compat/probed.h"

#ifndef SPRN_SIER2
#define SPRN_SIER2	752
#define SPRN_MMCR3	754
#endif

/* Enumerators from Linux 5.16, which these hide with the same values. */
#define PERF_REG_POWERPC_SDAR	57
#define PERF_REG_POWERPC_SIAR	58

/* Linux 4.17, "perf/core: Fix sibling iteration" */
#ifndef for_each_sibling_event
#define for_each_sibling_event(sibling, leader) \
	list_for_each_entry(sibling, &(leader)->sibling_list, group_entry)
#endif

/* A kernel that does not know ISA 3.1 never runs in it. */
#ifndef CPU_FTR_ARCH_31
#define pmuext_has_isa_3_1()	false
#else
#define pmuext_has_isa_3_1()	cpu_has_feature(CPU_FTR_ARCH_31)
#endif

#ifdef PROBED_MODULE_ATTR_CONST
#define pmuext_module_attribute	const struct module_attribute
#else
#define pmuext_module_attribute	struct module_attribute
#endif

/* Keeps perf_prepare_sample() from overwriting these fields with defaults. */
static inline void pmuext_mark_filled(struct perf_sample_data *data, u64 fields)
{
#ifdef PROBED_SAMPLE_FIELDS_FLAGGED
	data->sample_flags |= fields;
#endif
}

static inline void pmuext_mark_unfilled(struct perf_sample_data *data, u64 fields)
{
#ifdef PROBED_SAMPLE_FIELDS_FLAGGED
	data->sample_flags &= ~fields;
#endif
}

#ifdef PROBED_WEIGHT_FIELD_UNION
#define pmuext_weight(data)	((data)->weight.full)
#else
#define pmuext_weight(data)	((data)->weight)
#endif

static inline bool pmuext_sends_sigtrap(const struct perf_event *event)
{
#ifdef PROBED_SIGTRAP_NATIVE
	return event->attr.sigtrap;
#else
	return false;
#endif
}

#define PMUEXT_DRIVER_FILLS_WEIGHT_STRUCT	__is_defined(PROBED_WEIGHT_STRUCT_NATIVE)

/* "perf record --filter" tests the fields that are flagged as filled, before our handler runs. */
#define PMUEXT_BPF_READS_DATA_SRC		__is_defined(PROBED_SAMPLE_FIELDS_FLAGGED)

#endif
