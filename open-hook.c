// SPDX-License-Identifier: GPL-2.0
/*
 * Attaches the module to events as they are opened, by standing in for their
 * PMU's event_init().  Events that need nothing from us are left untouched.
 */
#include <linux/atomic.h>
#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/device.h>
#include <linux/module.h>
#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "backport/backport.h"
#include "chip.h"
#include "compat/kernel.h"
#include "counter-hook.h"
#include "event-code.h"
#include "open-hook.h"
#include "overflow.h"
#include "request.h"

/* Besides the CPU's, these are the PMUs that sample through the overflow handler. */
static const char * const named_pmus[] = {
	"software", "tracepoint", "breakpoint", "kprobe", "uprobe",
};

static const u64 nameless_pmus[] = { PERF_COUNT_SW_CPU_CLOCK, PERF_COUNT_SW_TASK_CLOCK };

struct hook {
	struct pmu *pmu;
	int (*event_init)(struct perf_event *event);
	/* Each of these PMUs gives all events that have no parent the same one. */
	void (*destroy)(struct perf_event *event);
};

static struct hook hooks[1 + ARRAY_SIZE(named_pmus) + ARRAY_SIZE(nameless_pmus)];
static struct hook *const cpu_hook = hooks;
static unsigned int nr_hooks;

/* Tasks in hooked_event_init(), where they may sleep without a module reference. */
static atomic_t nr_inside;

static DECLARE_COMPLETION(loading_ended);
static bool serving;

static bool is_generic_type(u32 type)
{
	return type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE;
}

static struct hook *hook_of(const struct perf_event *event)
{
	struct hook *hook = hooks;

	while (hook->pmu != event->pmu)
		hook++;
	return hook;
}

static void hooked_destroy(struct perf_event *event)
{
	const struct hook *hook = hook_of(event);

	if (hook == cpu_hook) {
		if (pmuext_request_of(event)->watched)
			pmuext_counter_hooks_put();
		kfree(event->pmu_private);
		event->pmu_private = NULL;
	}
	if (hook->destroy)
		hook->destroy(event);
	module_put(THIS_MODULE);
}

/* The caller has taken the module reference that this will drop. */
static void hook_destroy(struct hook *hook, struct perf_event *event)
{
	hook->destroy = event->destroy;
	event->destroy = hooked_destroy;
}

static int attach_to_cpu_event(struct perf_event *event, struct pmuext_request *request)
{
	perf_overflow_handler_t handler = pmuext_overflow_choose(event, request);

	if (IS_ERR(handler))
		return PTR_ERR(handler);
	if (!handler && !request->programs)
		return 0;

	/*
	 * The module is being unloaded.  The event can run as a stock event, unless it has a
	 * filter or bits were already removed from attr.config.
	 */
	if (!try_module_get(THIS_MODULE))
		return request->programs || pmuext_has_filter(request) ? -ENODEV : 0;

	request->watched |= request->programs;
	event->pmu_private = kmemdup(request, sizeof(*request), GFP_KERNEL);
	if (!event->pmu_private) {
		module_put(THIS_MODULE);
		return -ENOMEM;
	}

	if (request->watched)
		pmuext_counter_hooks_get();
	if (handler)
		pmuext_overflow_attach(event, handler);
	hook_destroy(cpu_hook, event);
	return 0;
}

static void undo_event_init(struct perf_event *event)
{
	if (event->destroy)
		event->destroy(event);
	event->destroy = NULL;
}

/* For an event that its PMU has accepted, but that we cannot serve. */
static int refuse(struct perf_event *event, int err)
{
	undo_event_init(event);
	return err;
}

static bool conflicts_with_member(const struct pmuext_request *request,
				  const struct perf_event *member)
{
	return member->pmu == cpu_hook->pmu && pmuext_request_of(member) &&
	       pmuext_requests_conflict(request, pmuext_request_of(member));
}

/* The core holds the context of @leader, and has not yet made the new event its sibling. */
static bool conflicts_with_group(const struct pmuext_request *request, struct perf_event *leader)
{
	struct perf_event *sibling;

	for_each_sibling_event(sibling, leader)
		if (conflicts_with_member(request, sibling))
			return true;
	return conflicts_with_member(request, leader);
}

static int parse_attr(struct perf_event *event, struct pmuext_request *request)
{
	struct perf_event_attr *attr = &event->attr;
	int err;

	/* No generic event is marked.  Any other type belongs to another PMU. */
	if (attr->type != PERF_TYPE_RAW)
		return (attr->config2 & PMUEXT_FILTER_TERMS) && is_generic_type(attr->type) ?
		       -EINVAL : 0;

	err = pmuext_split_code(attr, request->cpu, request);
	if (err)
		return err;

	/* The driver does not see the conflicts in what the module programs. */
	if (event->group_leader != event && conflicts_with_group(request, event->group_leader))
		return -EINVAL;

	/* POWER9's driver refuses its blacklisted events by their exact codes. */
	if (request->added_bits) {
		err = cpu_hook->event_init(event);
		if (err)
			return err;
		undo_event_init(event);
		attr->config |= request->added_bits;
	}
	return 0;
}

static int init_cpu_event(struct perf_event *event)
{
	struct pmuext_request request = { .pvr = mfspr(SPRN_PVR) };
	int err;

	request.cpu = pmuext_cpu_of(request.pvr);
	if (request.cpu) {
		err = parse_attr(event, &request);
		if (err)
			return err;
	}

	err = cpu_hook->event_init(event);
	if (err)
		return err;

	err = backport_restore_types(event);
	if (err)
		return refuse(event, err);

	err = attach_to_cpu_event(event, &request);
	return err ? refuse(event, err) : 0;
}

static int init_other_event(struct hook *hook, struct perf_event *event)
{
	int err;

	err = hook->event_init(event);
	if (err)
		return err;

	err = backport_restore_types(event);
	if (err)
		return refuse(event, err);

	if (event->attr.sample_period && backport_adds_sizes(event) &&
	    try_module_get(THIS_MODULE)) {
		event->overflow_handler = backport_software_overflow;
		hook_destroy(hook, event);
	}
	return 0;
}

/*
 * The names appear in sysfs while loading can still fail.  An event that is opened by
 * one of them must neither go without its filter, nor come to depend on a failed module.
 */
static bool is_serving(void)
{
	/* Pairs with pmuext_open_hooks_serve(). */
	if (likely(smp_load_acquire(&serving)))
		return true;

	wait_for_completion(&loading_ended);
	return READ_ONCE(serving);
}

static int init_event(struct hook *hook, struct perf_event *event)
{
	/* A child copies its parent's attr and handler, and keeps the parent alive. */
	if (event->parent && hook == cpu_hook)
		event->pmu_private = event->parent->pmu_private;

	if (event->parent || !pmuext_has_stock_handler(event) || !is_serving())
		return hook->event_init(event);
	return hook == cpu_hook ? init_cpu_event(event) : init_other_event(hook, event);
}

static int hooked_event_init(struct perf_event *event)
{
	int err;

	atomic_inc(&nr_inside);
	err = init_event(hook_of(event), event);
	atomic_dec(&nr_inside);
	return err;
}

bool pmuext_open_hooks_cover(u32 type)
{
	unsigned int i;

	if (is_generic_type(type))
		return true;

	for (i = 0; i < nr_hooks; i++)
		if (hooks[i].pmu->type == type)
			return true;
	return false;
}

static void __init add_hook(struct pmu *pmu)
{
	hooks[nr_hooks++] = (struct hook){ .pmu = pmu, .event_init = pmu->event_init };
}

int __init pmuext_open_hooks_init(void)
{
	unsigned int i;

	add_hook(pmuext_driver.pmu);
	if (!BACKPORT_ADDS_TYPES)
		return 0;

	for (i = 0; i < ARRAY_SIZE(named_pmus); i++) {
		struct device *dev;

		/* Each is built in for good, or configured out. */
		dev = bus_find_device_by_name(pmuext_driver.pmu->dev->bus, NULL, named_pmus[i]);
		if (dev)
			add_hook(dev_get_drvdata(dev));
		put_device(dev);
	}

	for (i = 0; i < ARRAY_SIZE(nameless_pmus); i++) {
		struct pmu *pmu = pmuext_pmu_of(PERF_TYPE_SOFTWARE, nameless_pmus[i]);

		if (IS_ERR(pmu)) {
			pr_err("cannot open a software clock event: error %ld\n", PTR_ERR(pmu));
			return PTR_ERR(pmu);
		}
		add_hook(pmu);
	}
	return 0;
}

void __init pmuext_open_hooks_install(void)
{
	unsigned int i;

	/*
	 * The core calls event_init without a barrier, so it takes a grace period
	 * for every CPU to see the tables that the hooks and handlers read.
	 */
	synchronize_rcu();
	for (i = 0; i < nr_hooks; i++)
		WRITE_ONCE(hooks[i].pmu->event_init, hooked_event_init);
	/* And for every CPU to see the hooks before it sees a name. */
	smp_wmb();
}

void __init pmuext_open_hooks_serve(void)
{
	/* Pairs with is_serving(). */
	smp_store_release(&serving, true);
	complete_all(&loading_ended);
}

void pmuext_open_hooks_remove(void)
{
	unsigned int i;

	for (i = 0; i < nr_hooks; i++)
		WRITE_ONCE(hooks[i].pmu->event_init, hooks[i].event_init);
	complete_all(&loading_ended);

	/*
	 * A task can be preempted in our text before it is counted in nr_inside,
	 * after it is counted out, or after its module_put().  Freeing the text then
	 * would crash it.  It cannot sleep there, which is what RCU Tasks waits for.
	 */
	synchronize_rcu_tasks();
	while (atomic_read(&nr_inside))
		msleep(20);
	synchronize_rcu_tasks();
	/* RCU Tasks passes over the idle task, whose interrupts run the counter hooks too. */
	synchronize_rcu();
}
