// SPDX-License-Identifier: GPL-2.0
/* For the benchmark only: the least that hooking the overflow with a kprobe would cost. */
#include <linux/device.h>
#include <linux/kprobes.h>
#include <linux/module.h>

static struct kprobe probe = {
	.symbol_name = "perf_event_overflow",
};

module_driver(probe, register_kprobe, unregister_kprobe);

MODULE_DESCRIPTION("Test only: an empty kprobe on perf_event_overflow");
MODULE_LICENSE("GPL");
