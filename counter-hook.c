// SPDX-License-Identifier: GPL-2.0
/*
 * Follows the watched events on and off each CPU's counters, by standing in for
 * four of the PMU's methods.  The hooks are in place only while such an event exists.
 */
#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/perf_event.h>
#include <linux/slab.h>

#include "counter-hook.h"
#include "cpu-state.h"
#include "driver.h"
#include "event-code.h"
#include "registers.h"
#include "request.h"

/* The core's hw.interrupts for a throttled event, which its tick will restart. */
#define THROTTLED U64_MAX

struct methods {
	int (*add)(struct perf_event *event, int flags);
	void (*del)(struct perf_event *event, int flags);
	void (*enable)(struct pmu *pmu);
	void (*disable)(struct pmu *pmu);
};

struct pmuext_cpu_state *pmuext_cpu_states __read_mostly;
static struct methods stock __read_mostly;

static DEFINE_MUTEX(users_lock);
static unsigned int nr_users;

static unsigned int index_of(const struct pmuext_cpu_state *state, const struct perf_event *event)
{
	unsigned int i = 0;

	while (i < state->nr_events && state->events[i] != event)
		i++;
	return i;
}

static int hooked_add(struct perf_event *event, int flags)
{
	const struct pmuext_request *request = pmuext_request_of(event);
	struct pmuext_cpu_state *state = pmuext_get_cpu_state();
	unsigned int i;
	int err;

	if (!request || !request->watched)
		return stock.add(event, flags);

	/* As for any conflict, the core then lets the two take turns. */
	for (i = 0; i < state->nr_events; i++)
		if (pmuext_requests_conflict(request, pmuext_request_of(state->events[i])))
			return -EAGAIN;

	/* The driver takes no more events than it has counters. */
	err = stock.add(event, flags);
	if (err)
		return err;

	state->to_restart[state->nr_events] = false;
	state->events[state->nr_events++] = event;
	return 0;
}

/*
 * The driver computes MMCRA only after an add().  After a del() alone it writes its cached
 * value back, with the threshold fields of @deleted, and the events that are left would
 * get no latency.  The PMU is disabled, so this second add() never reaches a counter.
 */
static noinline void drop_cached_threshold(const struct pmuext_cpu_state *state,
					   struct perf_event *deleted)
{
	const u64 cached = pmuext_get_mmcra_threshold(deleted->hw.config);
	unsigned int i;

	for (i = 0; i < state->nr_events; i++) {
		const struct pmuext_request *request = pmuext_request_of(state->events[i]);

		if (request->need != PMUEXT_THRESHOLD_UNSET && request->threshold != cached) {
			stock.add(deleted, 0);
			stock.del(deleted, 0);
			return;
		}
	}
}

static void hooked_del(struct perf_event *event, int flags)
{
	struct pmuext_cpu_state *state = pmuext_get_cpu_state();
	const unsigned int i = index_of(state, event);

	stock.del(event, flags);
	if (i < state->nr_events) {
		const unsigned int last = --state->nr_events;

		state->to_restart[i] = state->to_restart[last];
		state->events[i] = state->events[last];
		state->events[last] = NULL;
		pmuext_registers_release(event);
	}
	if (event->hw.config & PMUEXT_CODE_THRESHOLD)
		drop_cached_threshold(state, event);
}

static void hooked_enable(struct pmu *pmu)
{
	struct pmuext_cpu_state *state = pmuext_get_cpu_state();

	stock.enable(pmu);
	if (state->nr_events)
		pmuext_registers_program(state->events);
}

static void hooked_disable(struct pmu *pmu)
{
	struct pmuext_cpu_state *state = pmuext_get_cpu_state();

	if (state->nr_events)
		pmuext_registers_preserve(state);
	stock.disable(pmu);
}

static void restart_events(struct irq_work *work)
{
	struct pmuext_cpu_state *state = container_of(work, struct pmuext_cpu_state, restart_work);
	unsigned long flags;
	unsigned int i;

	/* On PREEMPT_RT this is a thread. */
	local_irq_save(flags);
	for (i = 0; i < state->nr_events; i++) {
		struct perf_event *event = state->events[i];

		if (!state->to_restart[i])
			continue;
		state->to_restart[i] = false;
		if (event->hw.interrupts != THROTTLED)
			event->pmu->start(event, PERF_EF_RELOAD);
	}
	local_irq_restore(flags);
}

void pmuext_counter_restart_later(struct perf_event *event)
{
	struct pmuext_cpu_state *state = pmuext_get_cpu_state();
	const unsigned int i = index_of(state, event);

	if (i == state->nr_events)
		return;
	state->to_restart[i] = true;
	irq_work_queue(&state->restart_work);
}

/* No watched event exists meanwhile, so a CPU may see any mixture of the two sets. */
static void set_methods(const struct methods *methods)
{
	struct pmu *pmu = pmuext_driver.pmu;

	WRITE_ONCE(pmu->add, methods->add);
	WRITE_ONCE(pmu->del, methods->del);
	WRITE_ONCE(pmu->pmu_enable, methods->enable);
	WRITE_ONCE(pmu->pmu_disable, methods->disable);
}

void pmuext_counter_hooks_get(void)
{
	static const struct methods hooked = {
		.add		= hooked_add,
		.del		= hooked_del,
		.enable		= hooked_enable,
		.disable	= hooked_disable,
	};

	mutex_lock(&users_lock);
	if (!nr_users++)
		set_methods(&hooked);
	mutex_unlock(&users_lock);
}

void pmuext_counter_hooks_put(void)
{
	mutex_lock(&users_lock);
	if (!--nr_users)
		set_methods(&stock);
	mutex_unlock(&users_lock);
}

int __init pmuext_counter_hooks_init(void)
{
	const struct pmu *pmu = pmuext_driver.pmu;
	int cpu;

	pmuext_cpu_states = kcalloc(nr_cpu_ids, sizeof(*pmuext_cpu_states), GFP_KERNEL);
	if (!pmuext_cpu_states)
		return -ENOMEM;

	stock.add = pmu->add;
	stock.del = pmu->del;
	stock.enable = pmu->pmu_enable;
	stock.disable = pmu->pmu_disable;

	for_each_possible_cpu(cpu)
		init_irq_work(&pmuext_cpu_states[cpu].restart_work, restart_events);
	return 0;
}

void pmuext_counter_hooks_exit(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		irq_work_sync(&pmuext_cpu_states[cpu].restart_work);
	kfree(pmuext_cpu_states);
}
