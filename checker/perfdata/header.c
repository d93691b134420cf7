// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "perfdata/header.h"
#include "util/alloc.h"

enum header_feature {
	FEATURE_OSRELEASE	= 4,
	FEATURE_VERSION		= 5,
	FEATURE_ARCH		= 6,
	FEATURE_CPUID		= 9,
	FEATURE_EVENT_DESC	= 12,
	FEATURE_CPU_PMU_CAPS	= 28,
};

#define EVENT_UPDATE_NAME 2

/* The module's file in /sys/bus/event_source/devices/cpu/caps. */
#define MODULE_VERSION_CAP "book3s_pmu_ext"

bool header_add_event(struct recording *recording, struct cursor attr)
{
	size_t count = recording->event_count;
	struct event_desc *event;

	if (attr.left < PERF_ATTR_SIZE_VER0)
		return recording_fail(recording, "an event's attr is only %zu bytes long",
				      attr.left);
	if (count == MAX_EVENTS)
		return recording_fail(recording, "more events than the limit of %d", MAX_EVENTS);
	/* Doubles whenever it is full. */
	if (!(count & (count - 1)))
		recording->events = reallocate(recording->events, larger(1, 2 * count),
					       sizeof(*event));

	event = &recording->events[count];
	event_desc_parse(event, attr);
	if (event->sample_type & ~SAMPLE_KNOWN_FIELDS)
		return recording_fail(recording, "an event has unknown sample fields (0x%llx)",
				      event->sample_type & ~SAMPLE_KNOWN_FIELDS);
	recording->event_count++;
	return true;
}

/* The ids of the event that was added last. */
bool header_add_ids(struct recording *recording, struct cursor ids)
{
	while (ids.left >= sizeof(u64)) {
		if (recording->event_by_id.count == MAX_EVENT_IDS)
			return recording_fail(recording, "more event ids than the limit of %d",
					      MAX_EVENT_IDS);
		map_set(&recording->event_by_id, take64(&ids), recording->event_count - 1);
	}
	return true;
}

static void copy_text(char *out, size_t size, struct cursor text)
{
	if (text.left && *text.at)
		text_escape(out, size, (const char *)text.at, text.left);
}

static void take_string(struct cursor *data, char *out, size_t size)
{
	copy_text(out, size, take_items(data, take32(data), 1));
}

/* On POWER it is the two halves of the PVR, in decimal. */
static void take_cpuid(struct recording *recording, struct cursor *data)
{
	char cpuid[32] = "";

	take_string(data, cpuid, sizeof(cpuid));
	if (!recording->platform.cpu && platform_is_power(&recording->platform))
		recording->platform.cpu = pmuext_cpu_by_pvr_version(strtoul(cpuid, NULL, 10));
}

static void take_event_names(struct recording *recording, struct cursor data)
{
	size_t count = smaller(take32(&data), recording->event_count);
	u32 attr_size = take32(&data);

	for (size_t i = 0; i < count && !data.overrun; i++) {
		struct event_desc *event = &recording->events[i];
		u32 ids;

		take_items(&data, 1, attr_size);
		ids = take32(&data);
		take_string(&data, event->name, sizeof(event->name));
		take_items(&data, ids, sizeof(u64));
	}
}

/* perf leaves the PMU named "cpu" out of PMU_CAPS, so on POWER only CPU_PMU_CAPS has its caps. */
static void read_module_version(struct recording *recording, struct cursor *data)
{
	for (u32 count = data->left ? take32(data) : 0; count && !data->overrun; count--) {
		char name[32] = "", value[sizeof(recording->module_version)] = "";

		take_string(data, name, sizeof(name));
		take_string(data, value, sizeof(value));
		if (!strcmp(name, MODULE_VERSION_CAP))
			memcpy(recording->module_version, value, sizeof(value));
	}
}

bool header_wants_feature(u64 feature)
{
	return feature == FEATURE_OSRELEASE || feature == FEATURE_VERSION ||
	       feature == FEATURE_ARCH || feature == FEATURE_CPUID ||
	       feature == FEATURE_EVENT_DESC || feature == FEATURE_CPU_PMU_CAPS;
}

bool header_add_feature(struct recording *recording, u64 feature, struct cursor data)
{
	switch (feature) {
	case FEATURE_OSRELEASE:
		take_string(&data, recording->kernel, sizeof(recording->kernel));
		break;
	case FEATURE_VERSION:
		take_string(&data, recording->perf_version, sizeof(recording->perf_version));
		break;
	case FEATURE_ARCH:
		take_string(&data, recording->platform.arch, sizeof(recording->platform.arch));
		break;
	case FEATURE_CPUID:
		take_cpuid(recording, &data);
		break;
	case FEATURE_EVENT_DESC:
		/* It may be more than a window holds; the last events then go unnamed. */
		take_event_names(recording, data);
		break;
	case FEATURE_CPU_PMU_CAPS:
		read_module_version(recording, &data);
		break;
	default:
		break;
	}
	return !data.overrun ||
	       recording_fail(recording, "header feature %llu is shorter than its text", feature);
}

void header_update_event(struct recording *recording, struct cursor update)
{
	u64 kind = take64(&update);
	int index = map_find(&recording->event_by_id, take64(&update));

	if (kind == EVENT_UPDATE_NAME && index >= 0)
		copy_text(recording->events[index].name, sizeof(recording->events->name), update);
}
