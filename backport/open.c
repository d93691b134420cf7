// SPDX-License-Identifier: GPL-2.0
/*
 * Makes perf_event_open() accept the sample types that the kernel rejects.
 *
 * A kprobe diverts the calls that carry them.  The real system call then runs on
 * a copy of the attr without them, so every check of the kernel's is made, and
 * the hook on the event's PMU puts them back.  The kprobe is the only step that
 * can be switched off, and without it the call fails as it always did.
 */
#include <linux/kprobes.h>
#include <linux/mm.h>
#include <linux/mman.h>
#include <linux/module.h>
#include <linux/syscalls.h>
#include <linux/uaccess.h>

#include "backport.h"
#include "kprobe-jump.h"
#include "symbols.h"

/* An attr's one-bit fields share a word, which has no name. */
#define FLAGS_OFFSET	offsetofend(struct perf_event_attr, read_format)

/*
 * ksymbol and bpf_event, from Linux 5.1.  perf always sets them, and takes a kernel
 * that has our sample types to have these too, so it would no longer retry without
 * them.  They only ask for records that such a kernel never writes, and are dropped.
 */
#define BPF_FLAGS	(3ULL << (IS_ENABLED(CONFIG_CPU_BIG_ENDIAN) ? 33 : 29))
#define MISSING_FLAGS	(PERF_RECORD_MAX - PERF_RECORD_NAMESPACES > 1 ? 0 : BPF_FLAGS)

/* A diverted call, on its task's stack. */
struct open_call {
	struct list_head link;
	const struct task_struct *task;
	u64 hidden_types;
};

static LIST_HEAD(open_calls);
static DEFINE_RAW_SPINLOCK(open_calls_lock);

static BACKPORT_POINTER(sys_perf_event_open) kernel_sys_perf_event_open __read_mostly;

/* NULL until the PMUs are hooked. */
static bool (*type_is_hooked)(u32 type);
static bool probe_fired;

static const struct open_call *current_call(void)
{
	const struct open_call *call, *found = NULL;

	/* Only this task adds its own entry, so an unlocked look cannot miss it. */
	if (list_empty(&open_calls))
		return NULL;

	raw_spin_lock(&open_calls_lock);
	list_for_each_entry(call, &open_calls, link)
		if (call->task == current)
			found = call;
	raw_spin_unlock(&open_calls_lock);
	return found;
}

/* Records that bypass the overflow handler, or end in AUX data, cannot be extended. */
static bool can_extend_records(const struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (attr->type == PERF_TYPE_SOFTWARE && attr->config == PERF_COUNT_SW_BPF_OUTPUT)
		return false;
	return !(attr->sample_type & PERF_SAMPLE_AUX) || !has_aux(event->group_leader);
}

int backport_open_restore_types(struct perf_event *event)
{
	const struct open_call *call = current_call();

	if (!call)
		return 0;
	if ((call->hidden_types & BACKPORT_LACKED_SIZES) && !can_extend_records(event))
		return -EOPNOTSUPP;

	event->attr.sample_type |= call->hidden_types;
	return 0;
}

static u64 *flags_of(struct perf_event_attr *attr)
{
	return (void *)attr + FLAGS_OFFSET;
}

/* Whether @uattr, which the kernel has called invalid, may be so only for what we supply. */
static bool copy_rejected_attr(struct perf_event_attr *attr,
			       const struct perf_event_attr __user *uattr)
{
	u32 size;

	if (get_user(size, &uattr->size))
		return false;
	size = size ?: PERF_ATTR_SIZE_VER0;
	if (size < PERF_ATTR_SIZE_VER0)
		return false;

	/* The kernel has seen that whatever lies beyond its own attr is zero. */
	size = min_t(u32, size, sizeof(*attr));
	memset(attr, 0, sizeof(*attr));
	if (copy_from_user(attr, uattr, size))
		return false;
	attr->size = size;

	return (attr->sample_type & BACKPORT_LACKED_TYPES) || (*flags_of(attr) & MISSING_FLAGS);
}

/*
 * The system call reads only user memory, and none of the caller's is ours to
 * write, so the copy gets a mapping of its own.  The caller's other threads can
 * change it, but no more than they could have changed the original.
 */
static long open_copy(const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd,
		      unsigned long flags)
{
	struct perf_event_attr __user *copy;
	unsigned long page;
	long result;

	page = vm_mmap(NULL, 0, PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, 0);
	if (IS_ERR_VALUE(page))
		return page;

	copy = (struct perf_event_attr __user *)page;
	if (copy_to_user(copy, attr, sizeof(*attr)))
		result = -EFAULT;
	else
		result = kernel_sys_perf_event_open(copy, pid, cpu, group_fd, flags);

	vm_munmap(page, PAGE_SIZE);
	return result;
}

static int hide_types(struct perf_event_attr *attr, struct open_call *call)
{
	call->hidden_types = attr->sample_type & BACKPORT_LACKED_TYPES;
	attr->sample_type &= ~BACKPORT_LACKED_TYPES;
	*flags_of(attr) &= ~MISSING_FLAGS;

	/* The two share one word of the record, and exclude each other. */
	if (call->hidden_types & PERF_SAMPLE_WEIGHT_STRUCT) {
		if (attr->sample_type & PERF_SAMPLE_WEIGHT)
			return -EINVAL;
		attr->sample_type |= PERF_SAMPLE_WEIGHT;
	}

	if ((call->hidden_types & BACKPORT_LACKED_SIZES) && attr->sample_period &&
	    !type_is_hooked(attr->type))
		return -EOPNOTSUPP;
	return 0;
}

/* Entered with a module reference, which keeps the hooks in place until the event exists. */
static long diverted_open(struct perf_event_attr __user *uattr, pid_t pid, int cpu, int group_fd,
			  unsigned long flags)
{
	struct open_call call = { .task = current };
	struct perf_event_attr attr;
	long result;

	raw_spin_lock(&open_calls_lock);
	list_add(&call.link, &open_calls);
	raw_spin_unlock(&open_calls_lock);

	/* First as it stands, so that a bad pointer or size gets the kernel's own answer. */
	result = kernel_sys_perf_event_open(uattr, pid, cpu, group_fd, flags);
	if (result == -EINVAL && copy_rejected_attr(&attr, uattr)) {
		result = hide_types(&attr, &call);
		if (!result)
			result = open_copy(&attr, pid, cpu, group_fd, flags);
	}

	raw_spin_lock(&open_calls_lock);
	list_del(&call.link);
	raw_spin_unlock(&open_calls_lock);

	module_put(THIS_MODULE);
	return result;
}

/* A kprobe cannot wait for a page, so an attr that is not in memory may have anything. */
static bool may_have_missing_types(const struct perf_event_attr __user *uattr)
{
	u64 sample_type, flags = 0;
	long err;

	pagefault_disable();
	err = get_user(sample_type, &uattr->sample_type);
	if (MISSING_FLAGS)
		err |= get_user(flags, (const u64 __user *)uattr + FLAGS_OFFSET / sizeof(u64));
	pagefault_enable();
	return err || (sample_type & BACKPORT_LACKED_TYPES) || (flags & MISSING_FLAGS);
}

static int divert_open(struct kprobe *probe, struct pt_regs *regs)
{
	/* Pairs with backport_open_start(). */
	if (unlikely(!smp_load_acquire(&type_is_hooked))) {
		WRITE_ONCE(probe_fired, true);
		return 0;
	}

	if (!may_have_missing_types((const struct perf_event_attr __user *)regs->gpr[3]) ||
	    current_call() || !try_module_get(THIS_MODULE))
		return 0;

	regs->gpr[8] = (unsigned long)diverted_open;
	return backport_kprobe_jump(regs, backport_trampoline);
}

/* Having one keeps the probe from being optimized into a form that ignores a new nip. */
static void after_probe(struct kprobe *probe, struct pt_regs *regs, unsigned long flags)
{
}

static struct kprobe open_probe = {
	.symbol_name	= "sys_perf_event_open",
	.pre_handler	= divert_open,
	.post_handler	= after_probe,
};

int __init backport_open_init(void)
{
	static const struct backport_function function __initconst =
		BACKPORT_FUNCTION(sys_perf_event_open);
	int err;

	/* The record's writer is in wherever this is, and has found the way to the symbols. */
	err = backport_find_functions(&function, 1);
	if (err)
		return err;
	err = backport_kprobe_jump_init();
	if (err)
		return err;

	err = register_kprobe(&open_probe);
	if (err) {
		pr_err("cannot put a kprobe on %s: error %d\n", open_probe.symbol_name, err);
		return err;
	}

	/* Registering succeeds even where probes never fire.  These flags fail the call at once. */
	kernel_sys_perf_event_open(NULL, 0, 0, 0, ULONG_MAX);
	if (!READ_ONCE(probe_fired)) {
		pr_err("the kprobe on %s does not fire: kprobes are switched off\n",
		       open_probe.symbol_name);
		unregister_kprobe(&open_probe);
		return -EOPNOTSUPP;
	}
	return 0;
}

void __init backport_open_start(bool (*is_hooked)(u32 type))
{
	/* A diverted call must find the PMUs hooked.  Pairs with divert_open(). */
	smp_store_release(&type_is_hooked, is_hooked);
}

void backport_open_exit(void)
{
	unregister_kprobe(&open_probe);
}
