/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STIMULUS_H
#define STIMULUS_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define STIMULUS_DEVICE "/dev/pmu-stimulus"

struct stimulus {
	__u64 sier;
	__u64 sier2;
	__u64 sdar;
	__u64 siar;
	__u64 mmcra;
	__u64 mmcra_keep;	/* the bits to leave as the driver programmed them */
	__u32 repeat;		/* interrupts after the first */
	__u16 as_nmi;		/* arrive while interrupts are masked */
	__u16 unmasking;	/* and lockdep has been told that they no longer are */
	__u64 ticks;		/* out: the timebase that the quickest one took */
};

/* What the PMU is programmed to do for the caller. */
struct settings {
	__u64 mmcr1;
	__u64 mmcr2;
	__u64 mmcra;
	__u64 mmcr3;
};

#define STIMULUS_FIRE		_IOWR('p', 1, struct stimulus)
#define STIMULUS_SETTINGS	_IOR('p', 2, struct settings)

#endif
