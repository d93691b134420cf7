// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "analysis/meaning.h"
#include "evidence/judgements.h"

/* With one load in 30 slow, the threshold saves up to 30 times. */
#define LEAST_SAVING 4

bool run_is_unusable(const struct run *run, struct verdict *result)
{
	if (run->obstacle.outcome == SKIPPED) {
		*result = run->obstacle;
	} else if (run->error) {
		*result = verdict(FAILED, "the kernel refuses the event: %s", strerror(run->error));
	} else if (*run->fault.text) {
		*result = verdict(FAILED, "a sample has the fault %s", run->fault.text);
		result->evidence[0] = run->fault_example;
	} else {
		return false;
	}
	return true;
}

static struct meaning meaning_in(const struct bin *bin)
{
	struct meaning meaning;

	/* Only the module writes 5 or 6 in mem_lvl_num on POWER. */
	data_src_explain(&meaning, bin->data_src, MEM_SRC_ONCHIP_LVLNUM);
	return meaning;
}

static bool is_against(const struct bin *bin, const struct claim *claim)
{
	return bin_matches(bin, &claim->among) && !bin_matches(bin, &claim->that);
}

static bool are_of_a_kind(const struct bin *one, const struct bin *other)
{
	return one->sier == other->sier && one->data_src == other->data_src;
}

/* The samples against @claim that are of @bin's kind; 0 unless @bin is the first to hold any. */
static u64 count_kind(const struct run *run, const struct claim *claim, const struct bin *bin)
{
	u64 count = 0;

	if (!is_against(bin, claim))
		return 0;
	for (const struct bin *other = run->bins; other != end_of_bins(run); other++) {
		if (!are_of_a_kind(other, bin) || !is_against(other, claim))
			continue;
		if (other < bin)
			return 0;
		count += other->samples;
	}
	return count;
}

static struct phrase kind_in_words(const struct run *run, const struct bin *bin, u64 count)
{
	struct phrase registers = {}, address = {};

	if (bin->sier)
		registers = phrase(" sier=0x%llx", bin->sier);
	if (bin->first_mmcra)
		phrase_add(&registers, " ", phrase("mmcra=0x%llx", bin->first_mmcra).text);
	if (bin->first_address)
		address = phrase(" addr=0x%llx", bin->first_address);
	return phrase("%llu like config=0x%llx%s%s weight=%llu finish=%llu data_src=0x%llx (%s)",
		      count, run->config[0], registers.text, address.text, bin->latency,
		      bin->finish, bin->data_src, meaning_in(bin).words);
}

/* The commonest kinds of sample that speak against @claim, each with its registers. */
static void add_evidence(struct verdict *result, const struct run *run, const struct claim *claim)
{
	u64 counts[ARRAY_SIZE(result->evidence)] = {};

	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++) {
		u64 count = count_kind(run, claim, bin);
		size_t line = ARRAY_SIZE(counts);

		for (; line && counts[line - 1] < count; line--) {
			if (line == ARRAY_SIZE(counts))
				continue;
			counts[line] = counts[line - 1];
			result->evidence[line] = result->evidence[line - 1];
		}
		if (line < ARRAY_SIZE(counts)) {
			counts[line] = count;
			result->evidence[line] = kind_in_words(run, bin, count);
		}
	}
}

struct verdict judge_claim(const struct run *run, const struct claim *claim)
{
	u64 total = run_count(run, &claim->among), right = total;
	struct verdict result;

	if (run_is_unusable(run, &result))
		return result;
	if (total < ENOUGH_SAMPLES && claim->may_be_rare)
		return verdict(SKIPPED, "too few such loads happen on this machine");
	if (total < ENOUGH_SAMPLES)
		return verdict(FAILED, "only %llu of %llu samples can be judged", total,
			       run->samples);

	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++)
		if (is_against(bin, claim))
			right -= bin->samples;
	if (is_share(right, total, claim->percent))
		return verdict(PASSED, "%llu of %llu samples%s", right, total,
			       run->lost ? phrase("; %llu more were lost", run->lost).text : "");

	result = verdict(FAILED, "only %llu of %llu samples %s", right, total, claim->words);
	add_evidence(&result, run, claim);
	return result;
}

struct verdict judge_addresses(const struct run *run)
{
	return judge_claim(run, &(struct claim){
		NEARLY_ALL, "are in the buffer", { .in_buffer = true }, { .has_address = true }
	});
}

struct verdict judge_page_sizes(const struct run *run)
{
	struct verdict result;
	u64 inside = 0;

	if (run_is_unusable(run, &result))
		return result;
	if (!run->page_size)
		return verdict(SKIPPED, "the kernel tells no page size");
	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++) {
		if (bin->address != ADDRESS_IN_BUFFER)
			continue;
		if (bin->page_size != run->page_size)
			return verdict(FAILED, "%s in the buffer, where smaps says %s",
				       bin->page_size ? size_in_words(bin->page_size).text :
							"no size",
				       size_in_words(run->page_size).text);
		inside += bin->samples;
	}
	if (!inside)
		return verdict(FAILED, "none of %llu samples is from the buffer", run->samples);
	return verdict(PASSED, "%s; samples: %llu", size_in_words(run->page_size).text, inside);
}

struct verdict judge_access(const struct run *run, u64 op)
{
	const struct match accesses = { .op = PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE };
	struct claim claim = { NEARLY_ALL, "are of that kind", { .op = op } };
	struct verdict result = judge_claim(run, &claim);

	/* A few may be of no kind, but none of the other. */
	claim.percent = ALL;
	claim.among = accesses;
	return result.outcome == PASSED ? judge_claim(run, &claim) : result;
}

struct verdict judge_named_event(const struct run *run, u32 sources)
{
	struct phrase words = phrase("say %s", sources_in_words(sources).text);

	return judge_claim(run, &(struct claim){
		NEARLY_ALL, words.text, { .sources = sources }, .may_be_rare = true
	});
}

struct verdict judge_rising(const struct run *const *runs, size_t count)
{
	const struct match loads = { .op = PERF_MEM_OP_LOAD, .in_buffer = true };
	struct phrase medians = {};
	struct verdict result;
	bool rising = true;
	u64 last = 0;

	for (size_t i = 0; i < count; i++) {
		u64 median = run_median(runs[i], &loads, false);

		if (run_is_unusable(runs[i], &result))
			return result;
		if (run_count(runs[i], &loads) < ENOUGH_SAMPLES)
			return verdict(FAILED, "too few loads of the workload %s were sampled",
				       work_name(runs[i]->work));
		rising &= !i || median > last;
		last = median;
		phrase_add(&medians, ", ", phrase("%llu", median).text);
	}
	return verdict(rising ? PASSED : FAILED, "medians of %s", medians.text);
}

/* Not by time or by loads, since the kernel stops an event that interrupts too often. */
struct verdict judge_interrupts(const struct run *hardware, const struct run *software)
{
	struct verdict result;
	u64 ours, theirs;

	if (run_is_unusable(hardware, &result) || run_is_unusable(software, &result))
		return result;
	if (smaller(hardware->samples, software->samples) < ENOUGH_SAMPLES)
		return verdict(FAILED, "too few slow loads were sampled");
	ours = hardware->counted / (hardware->samples + hardware->lost);
	theirs = software->counted / (software->samples + software->lost);
	return verdict(ours * LEAST_SAVING <= theirs ? PASSED : FAILED,
		       "%llu counts for each sample, and %llu with %s", ours, theirs,
		       software->event.text);
}

struct verdict judge_user_only(const struct run *run)
{
	u64 addresses = run_count(run, &(struct match){ .has_address = true });
	struct phrase skids = phrase("; %llu samples skidded into the kernel", run->skids);
	struct verdict result;

	if (run_is_unusable(run, &result))
		return result;
	if (!addresses)
		return verdict(SKIPPED, "this machine gives the event no data addresses");
	return verdict(PASSED, "%llu addresses%s", addresses, run->skids ? skids.text : "");
}

struct verdict judge_unmarked(const struct run *run)
{
	struct verdict result;

	if (run_is_unusable(run, &result))
		return result;
	if (!run->samples && run->counted / run->period < ENOUGH_SAMPLES)
		return verdict(SKIPPED, "this machine counts too few cycles");
	if (!run->samples)
		return verdict(FAILED, "the kernel dropped all of about %llu samples",
			       run->counted / run->period);
	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++) {
		if (strcmp(meaning_in(bin).words, "N/A") != 0) {
			result = verdict(FAILED, "stale registers gave a sample a source");
			result.evidence[0] = kind_in_words(run, bin, bin->samples);
			return result;
		}
	}
	return verdict(PASSED, "%llu samples", run->samples);
}

struct verdict judge_signals(const struct run *run, u64 limit, u64 signals)
{
	struct verdict result;

	if (run_is_unusable(run, &result))
		return result;
	/* Signals may merge, and the kernel may stop the event a sample late. */
	return verdict(run->samples >= limit && signals && signals <= run->samples ?
		       PASSED : FAILED, "%llu signals and %llu samples, for a limit of %llu",
		       signals, run->samples, limit);
}
