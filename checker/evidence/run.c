// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "analysis/meaning.h"
#include "evidence/run.h"
#include "util/alloc.h"

#define SIGNIFICANT_BITS 3

const struct sier_bits sier_fields[SIER_FIELDS] = {
	[SIER_FIELD_TYPE]	 = { "type", 15, 3 },
	[SIER_FIELD_LDST]	 = { "ldst", 1, 3 },
	[SIER_FIELD_SUB_INDEX]	 = { "sub_index", 53, 3 },
	[SIER_FIELD_TRANSLATION] = { "translation", 4, 3 },
	[SIER_FIELD_ERAT_MISS]	 = { "erat_miss", 7, 1 },
	[SIER_FIELD_SDAR_VALID]	 = { "sdar_valid", 21, 1 },
	[SIER_FIELD_SIAR_VALID]	 = { "siar_valid", 22, 1 },
};

struct run *run_new(void)
{
	return allocate(1, sizeof(struct run));
}

void run_free(struct run *run)
{
	free(run->bins);
	free(run);
}

static u64 known_bits(u64 sier)
{
	u64 mask = 0;

	for (enum sier_field field = 0; field < SIER_FIELDS; field++)
		mask |= (BIT_ULL(sier_fields[field].width) - 1) << sier_fields[field].low;
	return sier & mask;
}

static u64 rounded_down(u64 cycles)
{
	unsigned int dropped = 0;

	while (cycles >> dropped >> SIGNIFICANT_BITS)
		dropped++;
	return cycles >> dropped << dropped;
}

static bool are_alike(const struct bin *one, const struct bin *other)
{
	return one->sier == other->sier && one->data_src == other->data_src &&
	       one->latency == other->latency && one->finish == other->finish &&
	       one->address == other->address && one->page_size == other->page_size;
}

void run_add(struct run *run, struct bin bin)
{
	struct meaning meaning;

	bin.sier = known_bits(bin.sier);
	bin.latency = rounded_down(bin.latency);
	bin.finish = rounded_down(bin.finish);
	run->samples += bin.samples;

	for (size_t i = 0; i < run->bin_count; i++) {
		if (are_alike(&run->bins[i], &bin)) {
			run->bins[i].samples += bin.samples;
			return;
		}
	}
	data_src_explain(&meaning, bin.data_src, MEM_SRC_ONCHIP_HOPS);
	bin.sources = meaning.misleads ? 0 : meaning.sources;
	run->bins = reallocate(run->bins, run->bin_count + 1, sizeof(bin));
	run->bins[run->bin_count++] = bin;
}

static bool is_among(u64 value, u8 values)
{
	return !values || values & BIT_ULL(value);
}

static bool registers_match(u64 sier, const struct match *match)
{
	return is_among(MEM_SRC_SIER_TYPE(sier), match->types) &&
	       is_among(MEM_SRC_SIER_XLATE(sier), match->translations) &&
	       (!match->erat_miss || MEM_SRC_SIER_ERAT_MISS(sier));
}

static bool data_src_matches(const struct bin *bin, const struct match *match)
{
	return (!match->sources || (bin->sources && !(bin->sources & ~match->sources))) &&
	       (!match->op || bin->data_src & match->op) &&
	       (!match->dtlb || (bin->data_src & data_src_mask(FIELD_DTLB)) == match->dtlb);
}

bool bin_matches(const struct bin *bin, const struct match *match)
{
	return registers_match(bin->sier, match) && data_src_matches(bin, match) &&
	       (!match->has_address || bin->address != ADDRESS_NONE) &&
	       (!match->in_buffer || bin->address == ADDRESS_IN_BUFFER) &&
	       bin->latency >= match->least_weight && bin_latency(bin) >= match->least_latency;
}

u64 run_count(const struct run *run, const struct match *match)
{
	u64 count = 0;

	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++)
		if (bin_matches(bin, match))
			count += bin->samples;
	return count;
}

u64 run_median(const struct run *run, const struct match *match, bool of_finish)
{
	u64 half = run_count(run, match) / 2, median = 0;

	/* The greatest value that more than half reach, found a bit at a time. */
	for (u64 bit = BIT_ULL(63); bit; bit >>= 1) {
		u64 reaching = 0;

		for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++)
			if ((of_finish ? bin->finish : bin->latency) >= (median | bit) &&
			    bin_matches(bin, match))
				reaching += bin->samples;
		if (reaching > half)
			median |= bit;
	}
	return median;
}
