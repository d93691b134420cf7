// SPDX-License-Identifier: GPL-2.0
/* For tests only: somebody else's probe on the function that the module diverts. */
#include <linux/device.h>
#include <linux/kprobes.h>
#include <linux/module.h>

static unsigned int returns;
module_param(returns, uint, 0444);

static int count_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	returns++;
	return 0;
}

/* A probe on the entry too, which replaces the return address. */
static struct kretprobe probe = {
	.kp.symbol_name	= "sys_perf_event_open",
	.handler	= count_return,
};

module_driver(probe, register_kretprobe, unregister_kretprobe);

MODULE_DESCRIPTION("Test only: a kretprobe on perf_event_open");
MODULE_LICENSE("GPL");
