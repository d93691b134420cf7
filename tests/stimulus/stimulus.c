// SPDX-License-Identifier: GPL-2.0
/*
 * For tests in an emulator only.  QEMU never writes the sampling registers, so
 * this loads them with what a test asks for and raises a real PMU interrupt.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/sched.h>
#include <linux/uaccess.h>
#include <asm/hw_irq.h>
#include <asm/reg.h>
#include <asm/time.h>

#include "stimulus.h"

#define OVERFLOWED	0x80000000
#define SPR_SIER2	752
#define SPR_MMCR3	754

static bool is_power10_or_later(void)
{
	return PVR_VER(mfspr(SPRN_PVR)) >= 0x80;
}

static void load_registers(const struct stimulus *wanted)
{
	mtspr(SPRN_MMCR0, mfspr(SPRN_MMCR0) | MMCR0_FC);
	mtspr(SPRN_MMCRA, (mfspr(SPRN_MMCRA) & wanted->mmcra_keep) | wanted->mmcra);
	mtspr(SPRN_SIER, wanted->sier);
	mtspr(SPRN_SDAR, wanted->sdar);
	mtspr(SPRN_SIAR, wanted->siar);
	if (is_power10_or_later())
		mtspr(SPR_SIER2, wanted->sier2);

	/* Whichever holds the event: the driver clears the others. */
	mtspr(SPRN_PMC1, OVERFLOWED);
	mtspr(SPRN_PMC2, OVERFLOWED);
	mtspr(SPRN_PMC3, OVERFLOWED);
	mtspr(SPRN_PMC4, OVERFLOWED);
	mtspr(SPRN_PMC5, OVERFLOWED);
	mtspr(SPRN_PMC6, OVERFLOWED);
}

static u64 fire(const struct stimulus *wanted)
{
	unsigned long flags;
	u64 start;

	local_irq_save(flags);
	hard_irq_disable();
	load_registers(wanted);
	start = mftb();
	mtspr(SPRN_MMCR0, mfspr(SPRN_MMCR0) | MMCR0_PMAO);
	if (wanted->as_nmi) {
		/* Masked as by local_irq_disable(), which the PMU interrupt ignores. */
#ifdef IRQS_DISABLED	/* before Linux 4.16 there is no other way to be masked */
		irq_soft_mask_set(IRQS_DISABLED);
#endif
		local_paca->irq_happened &= ~PACA_IRQ_HARD_DIS;
		if (wanted->unmasking)
			trace_hardirqs_on();
		__hard_irq_enable();
		isync();
		if (wanted->unmasking)
			trace_hardirqs_off();
	}
	local_irq_restore(flags);
	isync();
	return mftb() - start;
}

static long read_settings(struct settings __user *to)
{
	struct settings settings = {};

	local_irq_disable();
	settings.mmcr1 = mfspr(SPRN_MMCR1);
	settings.mmcr2 = mfspr(SPRN_MMCR2);
	settings.mmcra = mfspr(SPRN_MMCRA);
	if (is_power10_or_later())
		settings.mmcr3 = mfspr(SPR_MMCR3);
	local_irq_enable();
	return copy_to_user(to, &settings, sizeof(settings)) ? -EFAULT : 0;
}

static long stimulus_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	struct stimulus __user *request = (struct stimulus __user *)argument;
	struct stimulus wanted;
	u64 quickest = U64_MAX;

	if (command == STIMULUS_SETTINGS)
		return read_settings((struct settings __user *)argument);
	if (command != STIMULUS_FIRE)
		return -ENOTTY;
	if (copy_from_user(&wanted, request, sizeof(wanted)))
		return -EFAULT;

	do {
		u64 ticks;

		preempt_disable();
		ticks = fire(&wanted);
		preempt_enable();
		quickest = min(quickest, ticks);
	} while (wanted.repeat--);

	return put_user(quickest, &request->ticks);
}

static const struct file_operations stimulus_ops = {
	.owner		= THIS_MODULE,
	.unlocked_ioctl	= stimulus_ioctl,
};

static struct miscdevice stimulus_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "pmu-stimulus",
	.fops	= &stimulus_ops,
	.mode	= 0666,
};
module_misc_device(stimulus_device);

MODULE_DESCRIPTION("Test only: raises PMU interrupts with made-up sampling registers");
MODULE_LICENSE("GPL");
