/* SPDX-License-Identifier: GPL-2.0 */
/* Leaving a kprobe's pre_handler for somewhere other than the probed instruction. */
#ifndef PMUEXT_BACKPORT_KPROBE_JUMP_H
#define PMUEXT_BACKPORT_KPROBE_JUMP_H

#include <linux/kprobes.h>

#include "../compat/kernel.h"
#include "symbols.h"

#ifdef PROBED_KPROBE_JUMP_ENDED_BY_HANDLER

static struct kprobe * __percpu *kernel_current_kprobe __read_mostly;

static int __init backport_kprobe_jump_init(void)
{
	const char *name = "current_kprobe";

	kernel_current_kprobe = (struct kprobe * __percpu __force *)backport_find_variable(name);
	if (kernel_current_kprobe)
		return 0;

	pr_err("cannot find %s: this kernel needs CONFIG_KALLSYMS_ALL\n", name);
	return -ENOENT;
}

/* Or the CPU would count as inside this kprobe for good, and skip every later one. */
static void end_kprobe(void)
{
	__this_cpu_write(*kernel_current_kprobe, NULL);
	/* Interrupts are off, so this cannot schedule. */
	preempt_enable();
}

#else

static inline int backport_kprobe_jump_init(void)
{
	return 0;
}

static inline void end_kprobe(void) {}

#endif

/* The pre_handler must return what this does. */
static inline int backport_kprobe_jump(struct pt_regs *regs, const void *target)
{
	regs->nip = (unsigned long)target;
	end_kprobe();
	return 1;
}

#endif
