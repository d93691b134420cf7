/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of today's perf ABI that older headers lack, for kernel and user code alike. */
#ifndef PMUEXT_PERF_ABI_H
#define PMUEXT_PERF_ABI_H

#include <linux/const.h>
#include <linux/perf_event.h>

/* Enumerators where they exist, which these hide with the same values. */
#define PERF_SAMPLE_AUX			_BITULL(20)
#define PERF_SAMPLE_CGROUP		_BITULL(21)
#define PERF_SAMPLE_DATA_PAGE_SIZE	_BITULL(22)
#define PERF_SAMPLE_CODE_PAGE_SIZE	_BITULL(23)
#define PERF_SAMPLE_WEIGHT_STRUCT	_BITULL(24)

#ifndef PERF_MEM_BLK_SHIFT
#define PERF_MEM_BLK_NA		0x01
#define PERF_MEM_BLK_SHIFT	40
#endif

#ifndef PERF_MEM_HOPS_SHIFT
#define PERF_MEM_HOPS_0		0x01
#define PERF_MEM_HOPS_SHIFT	43
#endif

#ifndef PERF_MEM_HOPS_3
#define PERF_MEM_HOPS_1		0x02
#define PERF_MEM_HOPS_2		0x03
#define PERF_MEM_HOPS_3		0x04
#endif

#endif
