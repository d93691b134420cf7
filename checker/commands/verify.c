// SPDX-License-Identifier: GPL-2.0
/* pmuext verify: judge a recording, and report on it. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/findings.h"
#include "analysis/promise.h"
#include "analysis/tally.h"
#include "commands/commands.h"
#include "perfdata/container.h"
#include "util/alloc.h"
#include "util/json.h"

#define BAR		"########################"
#define MAX_ROWS	40
#define MAX_NAMES	8

struct verification {
	struct visitor visitor;
	struct recording recording;
	struct findings *findings;
	struct tally tally;
	u64 samples_by_event[MAX_EVENTS];
	struct promise promises[MAX_EVENTS];
	const struct options *options;
	enum exit_status status;
};

static const struct {
	const char *key, *heading;
} tables[TABLE_KINDS] = {
	[TABLE_SOURCES]		= { "sources", "Source" },
	[TABLE_TLB]		= { "tlb", "TLB" },
	[TABLE_DATA_PAGES]	= { "data_page_sizes", "Data page size" },
	[TABLE_CODE_PAGES]	= { "code_page_sizes", "Code page size" },
	[TABLE_LATENCIES]	= { "latencies", "Latency" },
};

static const char *const verdicts[] = {
	[EXIT_RIGHT]		= "right",
	[EXIT_WRONG]		= "wrong",
	[EXIT_CANNOT_RUN]	= "incomplete",
};

static void on_sample(struct visitor *visitor, const struct sample *sample)
{
	struct verification *self = (struct verification *)visitor;
	struct power_registers registers = sample_power_registers(sample);
	size_t event = sample->event - self->recording.events;

	/* A pipe names its machine among its first records. */
	if (self->recording.samples == 1) {
		findings_set_platform(self->findings, &self->recording.platform);
		self->findings->oldest_release =
			parse_module_release(self->recording.module_version);
	}
	inspect_sample(self->findings, sample, &registers);
	promise_hold(&self->promises[event], self->findings, sample);
	tally_sample(&self->tally, sample);
	self->samples_by_event[event]++;
}

static void on_malformed(struct visitor *visitor, const char *flaw)
{
	inspect_malformed(((struct verification *)visitor)->findings, flaw);
}

static const char *byte_order(const struct recording *recording)
{
	return recording->swapped != HOST_IS_BIG_ENDIAN ? "big-endian" : "little-endian";
}

static void print_summary(const struct verification *self)
{
	const struct recording *recording = &self->recording;
	const struct platform *platform = &recording->platform;
	size_t named = smaller(recording->event_count, MAX_NAMES);

	printf("Machine   %s, %s", *platform->arch ? platform->arch : "unknown",
	       byte_order(recording));
	if (platform->cpu)
		printf(", %s", platform->cpu->name);
	if (*recording->kernel)
		printf(", Linux %s", recording->kernel);
	if (*recording->perf_version)
		printf(", perf %s", recording->perf_version);
	printf("\nSamples   %llu in %llu records", recording->samples, recording->records);
	if (recording->unknown_records)
		printf(", of which %llu of unknown types were skipped", recording->unknown_records);
	putchar('\n');

	for (size_t i = 0; i < named; i++)
		printf("%-9s %s: %llu\n", i ? "" : "Events", recording->events[i].name,
		       self->samples_by_event[i]);
	if (named < recording->event_count)
		printf("%-9s and %zu more\n", "", recording->event_count - named);
	if (self->findings->decoded_again)
		printf("Registers %llu samples were decoded again from SIER and MMCRA\n",
		       self->findings->decoded_again);
}

static void print_table(enum table_kind kind, const struct table *table)
{
	size_t shown = smaller(table->count, MAX_ROWS);
	int width = (int)strlen(tables[TABLE_DATA_PAGES].heading);
	bool has_latency = false;
	u64 most = 1;

	if (!shown)
		return;
	for (const struct row *row = table->rows; row < table->rows + shown; row++) {
		width = (int)larger(width, strlen(row->label.text));
		most = larger(most, row->samples);
		has_latency |= row->latency != 0;
	}

	printf("\n%-*s %10s %7s%s\n", width, tables[kind].heading, "Samples", "Share",
	       has_latency ? "  Mean latency" : "");
	for (const struct row *row = table->rows; row < table->rows + shown; row++) {
		printf("%-*s %10llu %6.1f%%", width, row->label.text, row->samples,
		       100.0 * (double)row->samples / (double)table->samples);
		if (has_latency)
			printf(" %13llu", row->latency / row->samples);
		printf("  %.*s\n", (int)larger(1, row->samples * strlen(BAR) / most), BAR);
	}
	if (shown < table->count)
		printf("and %zu more, which --json lists\n", table->count - shown);
}

static void print_findings(const struct findings *findings)
{
	for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++) {
		const struct finding *finding = &findings->kinds[kind];

		if (finding->count)
			printf("%-9s %s: %llu, the first at %s\n%-9s %s\n",
			       kind < FIRST_NOTE ? "FAULT" : "Note", finding_title(kind),
			       finding->count, position_in_words(&finding->first).text, "",
			       finding->example);
	}
}

static void print_text(const struct verification *self)
{
	const struct recording *recording = &self->recording;
	u64 faults = count_faults(self->findings);

	print_summary(self);
	for (enum table_kind kind = 0; kind < TABLE_KINDS; kind++) {
		struct table table = tally_table(&self->tally, kind, self->options->onchip);

		print_table(kind, &table);
		free(table.rows);
	}
	printf("\nLost      %llu samples, %llu records of any type\n", recording->lost_samples,
	       recording->lost_records);
	if (recording->unflushed)
		puts("Note      perf did not write the end of its compressed data");
	print_findings(self->findings);
	printf("Verdict   %s: %llu fault%s%s\n", verdicts[self->status], faults,
	       faults == 1 ? "" : "s",
	       self->status == EXIT_CANNOT_RUN ? " in what could be read" :
	       recording->samples ? "" : ", but there is no sample to judge");
}

static void json_position(const struct position *position)
{
	json_string("file", position->file);
	json_number("offset", position->offset);
	json_bool("compressed", position->compressed);
}

static void json_findings(const char *key, const struct findings *findings, enum finding_kind first,
			  enum finding_kind end)
{
	json_open(key, '[');
	for (enum finding_kind kind = first; kind < end; kind++) {
		const struct finding *finding = &findings->kinds[kind];

		if (!finding->count)
			continue;
		json_open(NULL, '{');
		json_string("kind", finding_id(kind));
		json_number("count", finding->count);
		json_position(&finding->first);
		json_string("example", finding->example);
		json_close('}');
	}
	json_close(']');
}

static void json_table(const struct verification *self, enum table_kind kind)
{
	struct table table = tally_table(&self->tally, kind, self->options->onchip);

	json_open(tables[kind].key, '[');
	for (size_t i = 0; i < table.count; i++) {
		json_open(NULL, '{');
		json_string("name", table.rows[i].label.text);
		json_number("samples", table.rows[i].samples);
		if (goes_by_data_src(kind))
			json_number("mean_latency", table.rows[i].latency / table.rows[i].samples);
		json_close('}');
	}
	json_close(']');
	free(table.rows);
}

static void print_json(const struct verification *self)
{
	const struct recording *recording = &self->recording;

	json_open(NULL, '{');
	json_string("verdict", verdicts[self->status]);
	if (self->status == EXIT_CANNOT_RUN) {
		json_open("error", '{');
		json_string("cause", recording->error.text);
		json_position(&recording->error_position);
		json_close('}');
	}
	json_string("arch", recording->platform.arch);
	json_string("byte_order", recording->is_perf_data ? byte_order(recording) : NULL);
	json_string("cpu", recording->platform.cpu ? recording->platform.cpu->name : NULL);
	json_string("kernel", recording->kernel);
	json_string("perf", recording->perf_version);
	json_number("records", recording->records);
	json_number("unknown_records", recording->unknown_records);
	json_number("samples", recording->samples);
	json_number("decoded_again", self->findings->decoded_again);
	json_number("lost_samples", recording->lost_samples);
	json_number("lost_records", recording->lost_records);
	json_bool("unflushed", recording->unflushed);

	json_open("events", '[');
	for (size_t i = 0; i < recording->event_count; i++) {
		json_open(NULL, '{');
		json_string("name", recording->events[i].name);
		json_number("samples", self->samples_by_event[i]);
		json_close('}');
	}
	json_close(']');
	for (enum table_kind kind = 0; kind < TABLE_KINDS; kind++)
		json_table(self, kind);
	json_findings("faults", self->findings, 0, FIRST_NOTE);
	json_findings("notes", self->findings, FIRST_NOTE, FINDING_KINDS);
	json_close('}');
}

enum exit_status run_verify(const struct options *options)
{
	struct verification *self = allocate(1, sizeof(*self));
	const char *path = options->operands[0];
	enum exit_status status = EXIT_CANNOT_RUN;
	bool whole;

	self->visitor = (struct visitor){ on_sample, on_malformed };
	self->recording.shows_progress = true;
	self->options = options;
	self->recording.platform.cpu = options->cpu;
	self->findings = findings_new(&self->recording.position, options->onchip);

	whole = recording_read(&self->recording, path, &self->visitor);
	for (size_t i = 0; i < self->recording.event_count; i++)
		promise_settle(&self->promises[i], self->findings, &self->recording.events[i]);
	classify_register_leaks(self->findings);
	if (whole)
		status = count_faults(self->findings) ? EXIT_WRONG : EXIT_RIGHT;
	self->status = status;
	if (options->json)
		print_json(self);
	else if (self->recording.event_count)
		print_text(self);
	if (status == EXIT_CANNOT_RUN)
		recording_complain(&self->recording, path);

	recording_free(&self->recording);
	tally_free(&self->tally);
	free(self->findings);
	free(self);
	return status;
}
