// SPDX-License-Identifier: GPL-2.0
/* Chooses the event names and format terms that this chip gets under this driver. */
#include <linux/err.h>
#include <linux/string.h>

#include "driver.h"
#include "event-code.h"
#include "request.h"
#include "supplied.h"
#include "sysfs-events.h"
#include "sysfs-files.h"

/* The fields of a raw code in ISA 2.07, 3.0 and 3.1, and as the generic driver shows them. */
static const struct term {
	const char *name;
	const char *bits[PMUEXT_FORMAT_GENERIC + 1];
} terms[] = {
	{ "event",	  { "config:0-49", "config:0-51", "config:0-59", "config:0-19" } },
	{ "pmcxsel",	  { "config:0-7", "config:0-7", "config:0-7" } },
	{ "mark",	  { "config:8", "config:8", "config:8" } },
	{ "radix_scope",  { NULL, NULL, "config:9" } },
	{ "combine",	  { "config:11", "config:10-11", "config:10-11" } },
	{ "unit",	  { "config:12-15", "config:12-15", "config:12-15" } },
	{ "pmc",	  { "config:16-19", "config:16-19", "config:16-19" } },
	{ "cache_sel",	  { "config:20-23", "config:20-23", "config:20-21" } },
	{ "sdar_mode",	  { NULL, "config:50-51", "config:22-23" } },
	{ "sample_mode",  { "config:24-28", "config:24-28", "config:24-28" } },
	{ "thresh_sel",	  { "config:29-31", "config:29-31", "config:29-31" } },
	{ "thresh_stop",  { "config:32-35", "config:32-35", "config:32-35" } },
	{ "thresh_start", { "config:36-39", "config:36-39", "config:36-39" } },
	{ "thresh_cmp",	  { "config:40-49", "config:40-49", "config1:0-17" } },
	{ "l2l3_sel",	  { NULL, NULL, "config:40-44" } },
	{ "src_sel",	  { NULL, NULL, "config:45-46" } },
	{ "invert_bit",	  { NULL, NULL, "config:47" } },
	{ "src_mask",	  { NULL, NULL, "config:48-53" } },
	{ "src_match",	  { NULL, NULL, "config:54-59" } },
};

static const struct filter_term {
	const char *name;
	u64 mask;
} filter_terms[] = {
	{ "ldlat",	 PMUEXT_FILTER_LDLAT },
	{ "loads_only",	 PMUEXT_FILTER_LOADS },
	{ "stores_only", PMUEXT_FILTER_STORES },
};

/* perf refuses a code that is wider than "event", and takes most codes from lists of its own. */
static int add_term(const struct term *term, const struct pmuext_cpu *cpu)
{
	const char *ours = term->bits[cpu->isa], *kernels = term->bits[pmuext_driver.format];

	if (!ours)
		return 0;
	if (pmuext_driver_file("format", term->name) && (!kernels || !strcmp(ours, kernels)))
		return 0;
	return pmuext_files_add("format", term->name, NULL, "%s", ours);
}

static int add_filter_term(const struct filter_term *term, struct pmuext_offer *offer)
{
	const unsigned int low = __ffs64(term->mask), high = fls64(term->mask) - 1;

	if (pmuext_driver_file("format", term->name))
		return 0;

	offer->supplied |= BIT(PMUEXT_LDLAT);
	if (low == high)
		return pmuext_files_add("format", term->name, NULL, "config2:%u", low);
	return pmuext_files_add("format", term->name, NULL, "config2:%u-%u", low, high);
}

static int try_event(const struct pmuext_event *event, const struct pmuext_cpu *cpu)
{
	struct perf_event_attr attr = { .config = event->code };
	struct pmuext_request request = {};
	int err = pmuext_split_code(&attr, cpu, &request);

	return err ? err : PTR_ERR_OR_ZERO(pmuext_pmu_of(PERF_TYPE_RAW, attr.config));
}

static int add_event(const struct pmuext_event *event, enum pmuext_feature feature,
		     struct pmuext_offer *offer)
{
	int err;

	/* After a migration, the kernel's own has the code of the old chip. */
	if (pmuext_driver_file("events", event->name) && pmuext_driver.format == offer->cpu->isa)
		return 0;

	if (!pmuext_can_program(event->code, offer->cpu)) {
		offer->withheld[PMUEXT_UNPROGRAMMABLE]++;
		return 0;
	}

	/* Some chip revisions count some events wrongly, and the driver knows which. */
	err = try_event(event, offer->cpu);
	if (err == -EINVAL) {
		offer->withheld[PMUEXT_REFUSED]++;
		return 0;
	}
	if (err) {
		pr_err("cannot open %s: error %d\n", event->name, err);
		return err;
	}

	offer->supplied |= BIT(feature);
	if (event->filter)
		return pmuext_files_add("events", event->name, offer->cpu, "event=%#llx,%s=1",
					event->code, event->filter);
	return pmuext_files_add("events", event->name, offer->cpu, "event=%#llx", event->code);
}

int pmuext_events_prepare(struct pmuext_offer *offer)
{
	const struct pmuext_cpu *cpu = offer->cpu;
	unsigned int i;
	int err = 0;

	if (!cpu)
		return 0;

	/* Terms first, so that perf never meets an event that it cannot parse. */
	for (i = 0; !err && i < ARRAY_SIZE(terms); i++)
		err = add_term(&terms[i], cpu);
	for (i = 0; !err && i < ARRAY_SIZE(filter_terms); i++)
		err = add_filter_term(&filter_terms[i], offer);

	for (i = 0; !err && cpu->mem_events[i].name; i++)
		err = add_event(&cpu->mem_events[i],
				i == PMUEXT_MEM_LOADS_SLOW ? PMUEXT_LDLAT : PMUEXT_MEM_EVENTS,
				offer);
	for (i = 0; !err && cpu->marked_events[i].name; i++)
		err = add_event(&cpu->marked_events[i], PMUEXT_MARKED_EVENTS, offer);

	if (err)
		pmuext_files_remove();
	return err;
}
