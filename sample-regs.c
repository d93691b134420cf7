// SPDX-License-Identifier: GPL-2.0
/*
 * The hardware can sample a kernel instruction, and interrupt one, even when told
 * not to count there.  The kernel would record its registers for any user.
 */
#include <linux/sched/task_stack.h>

#include "compat/kernel.h"
#include "include/address.h"
#include "sample-regs.h"
#include "writer.h"

/* The kernel reads SDAR and SIAR from the PMU as it writes the record, for either set. */
static bool records_sampled_addresses(const struct perf_event_attr *attr)
{
	u64 mask = 0;

	if (attr->sample_type & PERF_SAMPLE_REGS_INTR)
		mask |= attr->sample_regs_intr;
	if (attr->sample_type & PERF_SAMPLE_REGS_USER)
		mask |= attr->sample_regs_user;
	return mask & (BIT_ULL(PERF_REG_POWERPC_SDAR) | BIT_ULL(PERF_REG_POWERPC_SIAR));
}

static void write_without_sampled(struct perf_event *event, struct perf_sample_data *data,
				  struct pt_regs *regs)
{
	const perf_overflow_handler_t write = pmuext_record_writer(event);
	const u64 mmcr0 = mfspr(SPRN_MMCR0);
	u64 sdar, siar;

	/*
	 * If the core has restarted the counters, the two follow this very code.  The
	 * driver rewrites MMCR0 as its interrupt ends.
	 */
	if (!(mmcr0 & MMCR0_FC)) {
		mtspr(SPRN_MMCR0, (mmcr0 | MMCR0_FC) & ~MMCR0_PMXE);
		isync();
	}

	sdar = mfspr(SPRN_SDAR);
	siar = mfspr(SPRN_SIAR);
	if (pmuext_is_user_address(sdar) && pmuext_is_user_address(siar)) {
		write(event, data, regs);
		return;
	}

	mtspr(SPRN_SDAR, pmuext_visible_address(event, sdar));
	mtspr(SPRN_SIAR, pmuext_visible_address(event, siar));
	write(event, data, regs);
	/* Another event of this interrupt may be entitled to them. */
	mtspr(SPRN_SDAR, sdar);
	mtspr(SPRN_SIAR, siar);
}

void pmuext_write_without_kernel_regs(struct perf_event *event, struct perf_sample_data *data,
				      struct pt_regs *regs)
{
	struct pt_regs *user_regs = user_mode(regs) ? regs : task_pt_regs(current);
	unsigned long orig_r3 = 0;
	struct pt_regs blank;

	if (!user_mode(regs)) {
		/* The driver keeps SIER in dar, MMCRA in dsisr and its choice of SIAR in result. */
		blank = (struct pt_regs){
			.msr	= regs->msr,
			.trap	= regs->trap,
			.dar	= regs->dar,
			.dsisr	= regs->dsisr,
			.result	= regs->result,
		};
		regs = &blank;
		/* For a BPF program the core has already chosen the registers. */
		data->regs_intr.regs = regs;
	}

	/*
	 * An interrupt saves CFAR in orig_gpr3, and that is often the address of the kernel's
	 * last return to the task.  The core reads the task's own frame, never a copy.
	 */
	if (user_regs) {
		orig_r3 = user_regs->orig_gpr3;
		user_regs->orig_gpr3 = pmuext_visible_address(event, orig_r3);
	}

	if (records_sampled_addresses(&event->attr))
		write_without_sampled(event, data, regs);
	else
		pmuext_record_writer(event)(event, data, regs);

	if (user_regs)
		user_regs->orig_gpr3 = orig_r3;
}
