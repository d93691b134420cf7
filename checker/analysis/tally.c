// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "analysis/tally.h"
#include "util/alloc.h"

#define ODD_SIZE (SIZE_ROWS - 1)

static unsigned int bits_in(u64 value)
{
	return value ? 64 - __builtin_clzll(value) : 0;
}

static unsigned int page_row(u64 size)
{
	return size & (size - 1) ? ODD_SIZE : bits_in(size);
}

static size_t source_row(struct tally *tally, u64 data_src)
{
	u16 *recent = &tally->recent_rows[quick_hash(data_src, RECENT_ROW_BITS)];
	size_t row = tally->row_by_data_src.count;
	int known;

	if (*recent < row && tally->sources[*recent].data_src == data_src)
		return *recent;
	known = map_find(&tally->row_by_data_src, data_src);
	if (known >= 0) {
		*recent = known;
		return known;
	}
	if (row < MAX_TALLIED_VALUES) {
		tally->sources[row].data_src = data_src;
		map_set(&tally->row_by_data_src, data_src, row);
	}
	return row;
}

void tally_sample(struct tally *tally, const struct sample *sample)
{
	if (sample_has(sample, PERF_SAMPLE_DATA_SRC)) {
		size_t row = source_row(tally, sample->data_src);

		tally->sources[row].samples++;
		tally->sources[row].latency += sample_latency(sample);
	}
	if (sample_has(sample, PERF_SAMPLE_DATA_PAGE_SIZE))
		tally->by_size[TABLE_DATA_PAGES][page_row(sample->data_page_size)]++;
	if (sample_has(sample, PERF_SAMPLE_CODE_PAGE_SIZE))
		tally->by_size[TABLE_CODE_PAGES][page_row(sample->code_page_size)]++;
	if (sample_has(sample, SAMPLE_ANY_WEIGHT))
		tally->by_size[TABLE_LATENCIES][bits_in(sample_latency(sample))]++;
}

/* Values that differ only in what the label leaves out share a row. */
static void add_to_row(struct table *table, const char *label, u64 samples, u64 latency)
{
	size_t i = 0;

	if (!samples)
		return;
	while (i < table->count && strcmp(table->rows[i].label.text, label) != 0)
		i++;
	if (i == table->count) {
		table->rows = reallocate(table->rows, ++table->count, sizeof(*table->rows));
		table->rows[i] = (struct row){ .label = phrase("%s", label) };
	}
	table->rows[i].samples += samples;
	table->rows[i].latency += latency;
	table->samples += samples;
}

static int most_first(const void *one, const void *other)
{
	const struct row *a = one, *b = other;

	if (a->samples != b->samples)
		return a->samples > b->samples ? -1 : 1;
	return strcmp(a->label.text, b->label.text);
}

static struct phrase size_label(enum table_kind kind, unsigned int row)
{
	u64 least;

	if (!row)
		return phrase(kind == TABLE_LATENCIES ? "none" : "unknown");
	if (row == ODD_SIZE)
		return phrase("not a power of 2");
	least = BIT_ULL(row - 1);
	if (kind != TABLE_LATENCIES)
		return size_in_words(least);
	return least == 1 ? phrase("1") : phrase("%llu-%llu", least, 2 * least - 1);
}

struct table tally_table(const struct tally *tally, enum table_kind kind,
			 enum mem_src_onchip onchip)
{
	struct table table = {};
	struct meaning meaning;

	if (!goes_by_data_src(kind)) {
		for (unsigned int row = 0; row < SIZE_ROWS; row++)
			add_to_row(&table, size_label(kind, row).text,
				   tally->by_size[kind][row], 0);
		return table;
	}

	for (size_t row = 0; row <= tally->row_by_data_src.count; row++) {
		const char *label = kind == TABLE_TLB ? meaning.tlb : meaning.words;

		data_src_explain(&meaning, tally->sources[row].data_src, onchip);
		if (row == MAX_TALLIED_VALUES)
			label = "others";
		if (*label)
			add_to_row(&table, label, tally->sources[row].samples,
				   tally->sources[row].latency);
	}
	if (table.count)
		qsort(table.rows, table.count, sizeof(*table.rows), most_first);
	return table;
}

void tally_free(struct tally *tally)
{
	map_free(&tally->row_by_data_src);
}
