// SPDX-License-Identifier: GPL-2.0
/*
 * What differs between kernels, as code that compiles against one form only.
 * Vendors backport, so a version number says nothing.  probe.sh runs these.
 *
 * Each fact is one question, so that half a backport is only another set of
 * answers.  Only declarations decide, never a warning or the optimizer, so all
 * compilers agree.  An enumerator is absent if it can be declared, and a member
 * is absent if it can be given the name of another in the same structure.
 */
#define ASSERT(condition)	extern char holds[(condition) ? 1 : -1]
#define ASSERT_TYPE(what, type)	ASSERT(__builtin_types_compatible_p(typeof(what), type))

/* The control: if this fails, so would every other probe, for no reason of its own. */
#ifdef PROBE_KERNEL__SUITABLE
#include <linux/kprobes.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#if !defined(CONFIG_PPC_BOOK3S_64) || !defined(CONFIG_PPC_PERF_CTRS)
#error "book3s-pmu-ext needs a 64-bit POWER kernel with CONFIG_PERF_EVENTS"
#endif
#if (defined(CONFIG_PREEMPTION) || defined(CONFIG_PREEMPT)) && !defined(CONFIG_TASKS_RCU)
#error "to unload safely, a preemptible kernel needs CONFIG_TASKS_RCU (BPF and kprobes select it)"
#endif
#endif

/* Linux 5.11, "perf/core: Add PERF_SAMPLE_DATA_PAGE_SIZE" */
#ifdef PROBE_DATA_PAGE_SIZE__NATIVE
#include <uapi/linux/perf_event.h>
ASSERT(PERF_SAMPLE_DATA_PAGE_SIZE == 1 << 22);
#endif
#ifdef PROBE_DATA_PAGE_SIZE__MISSING
#include <uapi/linux/perf_event.h>
enum { PERF_SAMPLE_DATA_PAGE_SIZE };
#endif

/* Linux 5.11, "perf/core: Add support for PERF_SAMPLE_CODE_PAGE_SIZE" */
#ifdef PROBE_CODE_PAGE_SIZE__NATIVE
#include <uapi/linux/perf_event.h>
ASSERT(PERF_SAMPLE_CODE_PAGE_SIZE == 1 << 23);
#endif
#ifdef PROBE_CODE_PAGE_SIZE__MISSING
#include <uapi/linux/perf_event.h>
enum { PERF_SAMPLE_CODE_PAGE_SIZE };
#endif

/* Linux 5.12, "perf/core: Add PERF_SAMPLE_WEIGHT_STRUCT" */
#ifdef PROBE_WEIGHT_STRUCT__NATIVE
#include <uapi/linux/perf_event.h>
ASSERT(PERF_SAMPLE_WEIGHT_STRUCT == 1 << 24);
#endif
#ifdef PROBE_WEIGHT_STRUCT__MISSING
#include <uapi/linux/perf_event.h>
enum { PERF_SAMPLE_WEIGHT_STRUCT };
#endif

/* The same change, but a vendor may keep the member's type for the sake of its ABI. */
#ifdef PROBE_WEIGHT_FIELD__UNION
#include <linux/perf_event.h>
struct perf_sample_data data;
ASSERT_TYPE(data.weight.full, u64);
#endif
#ifdef PROBE_WEIGHT_FIELD__PLAIN
#include <linux/perf_event.h>
struct perf_sample_data data;
ASSERT_TYPE(data.weight, u64);
#endif

/* Linux 5.13, "perf: Add support for SIGTRAP on perf events" */
#ifdef PROBE_SIGTRAP__NATIVE
#include <uapi/linux/perf_event.h>
struct perf_event_attr attr = { .sigtrap = 1 };
#endif
#ifdef PROBE_SIGTRAP__MISSING
#define sigtrap disabled
#include <uapi/linux/perf_event.h>
#endif

/* Linux 6.1, "perf: Add sample_flags to indicate the PMU-filled sample data" */
#ifdef PROBE_SAMPLE_FIELDS__FLAGGED
#include <linux/perf_event.h>
struct perf_sample_data data;
ASSERT_TYPE(data.sample_flags, u64);
#endif
#ifdef PROBE_SAMPLE_FIELDS__UNFLAGGED
#define sample_flags stack_user_size
#include <linux/perf_event.h>
/* This came later and needs the flags, which would then only have been renamed. */
enum { perf_prepare_header };
#endif

/* Linux 5.10, "perf: Reduce stack usage of perf_output_begin()" */
#ifdef PROBE_OUTPUT_BEGIN__WITH_DATA
#include <linux/perf_event.h>
ASSERT_TYPE(perf_output_begin_forward, int (struct perf_output_handle *, struct perf_sample_data *,
					    struct perf_event *, unsigned int));
#endif
#ifdef PROBE_OUTPUT_BEGIN__WITHOUT_DATA
#include <linux/perf_event.h>
ASSERT_TYPE(perf_output_begin_forward, int (struct perf_output_handle *, struct perf_event *,
					    unsigned int));
#endif

/*
 * Linux 4.19, "bpf/error-inject/kprobes: Clear current_kprobe and enable preempt in kprobe".
 * The same series removed what was left of jprobes, which is what can be seen here.
 */
#ifdef PROBE_KPROBE_JUMP__ENDED_BY_KERNEL
#define break_handler post_handler
#include <linux/kprobes.h>
#endif
#ifdef PROBE_KPROBE_JUMP__ENDED_BY_HANDLER
#include <linux/kprobes.h>
struct kprobe probe;
ASSERT_TYPE(probe.break_handler, kprobe_break_handler_t);
#endif

/* Linux 6.14, "module: Constify 'struct module_attribute'" */
#ifdef PROBE_MODULE_ATTR__CONST
#include <linux/module.h>
struct module_attribute attr;
ASSERT_TYPE(attr.show,
	    ssize_t (*)(const struct module_attribute *, struct module_kobject *, char *));
#endif
#ifdef PROBE_MODULE_ATTR__MUTABLE
#include <linux/module.h>
struct module_attribute attr;
ASSERT_TYPE(attr.show, ssize_t (*)(struct module_attribute *, struct module_kobject *, char *));
#endif

/*
 * Linux 5.18, "powerpc/64s/hash: Make hash faults work in NMI context", which changes this
 * function's type.  Before 5.12 there is neither the function nor its header.
 */
#ifdef PROBE_NMI_HASH_FAULT__SERVED
#include <asm/interrupt.h>
ASSERT_TYPE(do_hash_fault, void (struct pt_regs *));
#endif
#ifdef PROBE_NMI_HASH_FAULT__FATAL
#include <linux/ptrace.h>
#if __has_include("asm/interrupt.h")
#include <asm/interrupt.h>
#endif
typeof(long (struct pt_regs *)) do_hash_fault;
#endif
