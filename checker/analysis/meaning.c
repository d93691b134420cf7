// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

#include "analysis/meaning.h"
#include "analysis/release-encodings.h"
#include "analysis/stock-encodings.h"

static bool release_writes_dtlb(enum module_release release, u64 dtlb)
{
	for (enum mem_translation each = 0; each < MEM_TRANSLATION_COUNT; each++)
		if (dtlb == release_encode_translation(release, each))
			return true;
	return false;
}

/* To be called for each release, oldest first. */
static void match_release(struct meaning *meaning, enum module_release release)
{
	u64 bits = data_src_get_source_bits(meaning->value);

	if (!release_writes_dtlb(release, meaning->value & data_src_mask(FIELD_DTLB)))
		return;
	for (enum mem_source source = 0; source < MEM_SOURCE_COUNT; source++) {
		bool usual = bits == release_encode_source(release, source, MEM_SRC_ONCHIP_HOPS);

		if (!usual && bits != release_encode_source(release, source, MEM_SRC_ONCHIP_LVLNUM))
			continue;
		meaning->from_module = true;
		meaning->oldest_release = meaning->oldest_release ?: release;
		meaning->newest_release = release;
		meaning->proposed = !usual;
		meaning->sources = 1U << source;
	}
}

bool data_src_has_row_separator(u64 value)
{
	u64 lvl = data_src_field(value, FIELD_LVL), level_mask;

	if (!(lvl & PERF_MEM_LVL_NA) || lvl == PERF_MEM_LVL_NA)
		return false;

	level_mask = data_src_mask(FIELD_LVL) | data_src_mask(FIELD_LVL_NUM) |
		     data_src_mask(FIELD_REMOTE) | data_src_mask(FIELD_HOPS);
	for (enum module_release release = RELEASE_0_3; release < RELEASE_COUNT; release++)
		for (enum mem_source source = 0; source < MEM_SOURCE_COUNT; source++)
			if ((release_encode_source(release, source, MEM_SRC_ONCHIP_HOPS) &
			     level_mask) == (value & level_mask))
				return true;
	return false;
}

static struct phrase meaning_in_words(const struct meaning *meaning, enum mem_src_onchip onchip)
{
	u64 op = data_src_field(meaning->value, FIELD_OP) & ~PERF_MEM_OP_NA;
	bool locked = data_src_field(meaning->value, FIELD_LOCK) & PERF_MEM_LOCK_LOCKED;
	bool named = meaning->from_module &&
		     (!meaning->proposed || onchip == MEM_SRC_ONCHIP_LVLNUM);

	if (!op && !locked && !(data_src_field(meaning->value, FIELD_LVL) & ~PERF_MEM_LVL_NA))
		return phrase("N/A");
	return phrase("%s%s: %s", locked ? "locked " : "",
		      op ? flags_in_words(op, FIELD_OP, " or ").text : "access",
		      named ? sources_in_words(meaning->sources).text :
			      data_src_level_in_words(meaning->value, onchip).text);
}

void data_src_explain(struct meaning *meaning, u64 value, enum mem_src_onchip onchip)
{
	u64 row_separator = data_src_has_row_separator(value) ? PERF_MEM_S(LVL, NA) : 0;

	*meaning = (struct meaning){
		.value = value,
		.undefined = data_src_undefined(value),
		.contradiction = data_src_contradiction(value & ~row_separator),
	};
	for (enum module_release release = RELEASE_0_1; release < RELEASE_COUNT; release++)
		match_release(meaning, release);
	if (!meaning->from_module)
		meaning->sources = stock_sources(value, &meaning->misleads);
	snprintf(meaning->words, sizeof(meaning->words), "%.*s", (int)sizeof(meaning->words) - 1,
		 meaning->undefined ? "undefined" : meaning->contradiction ? "contradictory" :
		 meaning_in_words(meaning, onchip).text);
	snprintf(meaning->tlb, sizeof(meaning->tlb), "%.*s", (int)sizeof(meaning->tlb) - 1,
		 data_src_tlb_in_words(value).text);
}

struct phrase data_src_advice(const struct meaning *meaning)
{
	u64 access = (meaning->value & data_src_mask(FIELD_OP)) | PERF_MEM_S(LOCK, NA) |
		     mem_src_encode_translation(MEM_TRANSLATION_ERAT_HIT);
	struct phrase instead = {};

	for (u32 left = meaning->sources; left; left &= left - 1) {
		enum mem_source source = __builtin_ctz(left);
		u64 value = access | mem_src_encode(source, MEM_SRC_ONCHIP_HOPS);

		phrase_add(&instead, " or ",
			   phrase("0x%llx (%s)", value, source_name(source)).text);
	}
	return phrase("%s; the module writes %s", meaning->misleads, instead.text);
}
