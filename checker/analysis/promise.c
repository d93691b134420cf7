// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <stdio.h>

#include "analysis/event-names.h"
#include "analysis/promise.h"
#include "analysis/tolerance.h"
#include "include/filter-terms.h"

#define MOST_FINISH_CYCLES	MEM_SRC_SIER2_FINISH(~0ULL)

/* perf takes names in either case, and prints those of its own tables in lower case. */
static bool learn_from_name(struct promise *promise, struct phrase name)
{
	for (char *letter = name.text; *letter; letter++)
		*letter = toupper((u8)*letter);

	if (!strcmp(name.text, "MEM-LOADS") || !strcmp(name.text, "MEM-LOADS-SLOW"))
		promise->op = PERF_MEM_OP_LOAD;
	else if (!strcmp(name.text, "MEM-STORES"))
		promise->op = PERF_MEM_OP_STORE;
	else if (!counts_cycles(name.text))
		promise->sources |= sources_named_by(name.text);
	return promise->op || promise->sources;
}

static void learn_from_code(struct promise *promise, const struct pmuext_event *table, u64 code)
{
	for (; table->name; table++)
		if (table->code == code && !table->filter)
			learn_from_name(promise, phrase("%s", table->name));
}

/* The name is as it was typed, such as "cpu/mem-loads,ldlat=30/P".  A raw event has only a code. */
static void learn(struct promise *promise, const struct event_desc *event,
		  const struct pmuext_cpu *cpu)
{
	promise->is_known = true;
	for (const char *word = event->name; *word; word += !!*word) {
		int length = strcspn(word, "/,:");

		if (learn_from_name(promise, phrase("%.*s", length, word)))
			return;
		word += length;
	}
	if (cpu) {
		learn_from_code(promise, cpu->mem_events, event->config);
		learn_from_code(promise, cpu->marked_events, event->config);
	}
}

/* A stock value with no mem_lvl_num may come from the oldest table, whatever the CPU. */
static u32 possible_sources(const struct meaning *meaning, const struct pmuext_cpu *cpu)
{
	if (meaning->from_module || data_src_field(meaning->value, FIELD_LVL_NUM) ||
	    (cpu && cpu->registers == pmuext_cpus->registers))
		return meaning->sources;
	if (meaning->sources & FROM_MEMORY)
		return FROM_MEMORY;
	return meaning->sources & FROM_ONCHIP ? FROM_ONCHIP : meaning->sources;
}

/* What the module held against ldlat; 0 if the sample does not show it. */
static u64 filtered_latency(const struct sample *sample, const struct meaning *meaning,
			    const struct pmuext_cpu *cpu)
{
	u64 finish = sample_finish_cycles(sample);

	if (meaning->newest_release == RELEASE_0_1)
		return event_sets_threshold(sample->event) ? sample_latency(sample) : 0;
	if (cpu && !cpu->registers->has_sier2)
		return sample_latency(sample);
	return finish < MOST_FINISH_CYCLES ? finish : 0;
}

/* From version 0.3, ldlat keeps no sample whose latency the hardware did not measure. */
static bool must_have_latency(const struct findings *findings, const struct sample *sample)
{
	return findings->oldest_release >= RELEASE_0_3 && sample_has(sample, SAMPLE_ANY_WEIGHT) &&
	       findings->cpu && !findings->cpu->registers->has_sier2;
}

void promise_hold(struct promise *promise, struct findings *findings, const struct sample *sample)
{
	const struct event_desc *event = sample->event;
	const struct meaning *meaning;
	u64 op, latency;

	/* One that is neither load nor store tells nothing; some drivers write no other. */
	if (!findings->is_power || !event_is_marked(event) ||
	    !(sample->data_src & (PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE)))
		return;
	if (!promise->is_known)
		learn(promise, event, findings->cpu);
	meaning = meaning_of(&findings->meanings, sample->data_src);

	op = promise->op;
	if (meaning->from_module && pmuext_filter_ops(event->config2) != 0)
		op = pmuext_filter_ops(event->config2);
	if (op && is_other_access(meaning->value, op))
		found(findings, FAULT_WRONG_ACCESS, "0x%llx (%s) in %s", meaning->value,
		      meaning->words, event->name);

	latency = filtered_latency(sample, meaning, findings->cpu);
	if (meaning->from_module && latency < pmuext_filter_ldlat(event->config2) &&
	    (latency || must_have_latency(findings, sample)))
		found(findings, FAULT_TOO_FAST, "%llu cycles under ldlat=%u in %s", latency,
		      pmuext_filter_ldlat(event->config2), event->name);

	if (!promise->sources)
		return;
	promise->sourced++;
	if (!(possible_sources(meaning, findings->cpu) & promise->sources) && !promise->strays++) {
		promise->first_stray = meaning->value;
		promise->first_stray_position = *findings->position;
	}
}

void promise_settle(const struct promise *promise, struct findings *findings,
		    const struct event_desc *event)
{
	struct finding *finding = &findings->kinds[FAULT_WRONG_SOURCE];
	u64 right = promise->sourced - promise->strays;

	if (promise->sourced < ENOUGH_SAMPLES || is_share(right, promise->sourced, NEARLY_ALL))
		return;
	if (!finding->count) {
		finding->first = promise->first_stray_position;
		snprintf(finding->example, sizeof(finding->example),
			 "only %llu of %llu samples of %s have its source; 0x%llx is a %s", right,
			 promise->sourced, event->name, promise->first_stray,
			 meaning_of(&findings->meanings, promise->first_stray)->words);
	}
	finding->count += promise->strays;
}
