// SPDX-License-Identifier: GPL-2.0
#include "perfdata/intel-evt.h"

#define EVD_SIZE	16
#define EVD_TYPE_MASK	0x3f

/* perf adds the entries' size to that of a buffer which already has room for 64. */
#define PERF_SLACK	(64 * EVD_SIZE)

bool intel_evt_parse(struct intel_evt *evt, struct cursor raw)
{
	bool big_endian = cursor_is_big_endian(&raw);
	u8 first = take8(&raw);
	size_t size;

	evt->type = big_endian ? first >> 3 : first & 0x1f;
	evt->ip = big_endian ? first & 1 : first >> 7;
	evt->vector = take8(&raw);
	evt->evd_cnt = take16(&raw);

	size = (size_t)evt->evd_cnt * EVD_SIZE;
	evt->evds = cursor_over(raw.at, smaller(size, raw.left), raw.swapped);
	return !raw.overrun && (raw.left == size || raw.left == size + PERF_SLACK);
}

bool intel_evt_next(struct intel_evt *evt, struct intel_evd *evd)
{
	evd->type = take8(&evt->evds) & EVD_TYPE_MASK;
	take_items(&evt->evds, 7, 1);
	evd->payload = take64(&evt->evds);
	return !evt->evds.overrun;
}

struct phrase intel_evt_name(const struct intel_evt *evt)
{
	static const char *const names[32] = {
		[1] = "INTR",		[2] = "IRET",		[3] = "SMI",
		[4] = "RSM",		[5] = "SIPI",		[6] = "INIT",
		[7] = "VMENTRY",	[8] = "VMEXIT",		[9] = "VMEXIT_INTR",
		[10] = "SHUTDOWN",	[12] = "UINTR",		[13] = "UIRET",
	};

	return names[evt->type] ? phrase("%s", names[evt->type]) : phrase("%u", evt->type);
}

struct phrase intel_evd_name(const struct intel_evd *evd)
{
	static const char *const names[] = { "PFA", "VMXQ", "VMXR" };

	if (evd->type < ARRAY_SIZE(names))
		return phrase("%s", names[evd->type]);
	return phrase("EVD_%u", evd->type);
}
