// SPDX-License-Identifier: GPL-2.0
/* pmuext dump: a line per sample, as key=value pairs or as a JSON object. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/meaning.h"
#include "commands/commands.h"
#include "perfdata/container.h"
#include "perfdata/intel-evt.h"
#include "util/alloc.h"
#include "util/json.h"

/* printf() would take most of the time, so lines are put together here. */
#define OUTPUT_SIZE	(64 * KIB)
#define LONGEST_LINE	(4 * KIB)	/* not counting Event Trace entries */

struct dump {
	struct visitor visitor;
	struct recording recording;
	struct meanings meanings;
	bool json;
	u64 malformed;
	char *end;
	char output[OUTPUT_SIZE + LONGEST_LINE];
};

static void flush(struct dump *dump)
{
	size_t size = dump->end - dump->output;

	if (fwrite(dump->output, 1, size, stdout) != size)
		exit(complain("cannot write the output: %m"));
	dump->end = dump->output;
}

static char *make_room(struct dump *dump, char *out)
{
	dump->end = out;
	if (out >= dump->output + OUTPUT_SIZE)
		flush(dump);
	return dump->end;
}

static inline char *put(char *out, const char *text)
{
	return mempcpy(out, text, strlen(text));
}

static inline char *put_key(char *out, bool json, const char *key)
{
	if (json)
		return put(put(put(out, ",\""), key), "\":");
	return put(put(put(out, " "), key), "=");
}

static char *put_digits(char *out, u64 value)
{
	char digits[2 * 20], *first = digits + 20;
	size_t length;

	do {
		*--first = (char)('0' + value % 10);
		value /= 10;
	} while (value);
	length = digits + 20 - first;
	/* A copy of fixed size needs no call; the excess is written over. */
	memcpy(out, first, 20);
	return out + length;
}

static char *put_hex_digits(char *out, u64 value)
{
	char *end = out + (67 - __builtin_clzll(value | 1)) / 4;

	for (char *digit = end; digit > out; value >>= 4)
		*--digit = "0123456789abcdef"[value & 15];
	return end;
}

static inline char *put_number(char *out, bool json, const char *key, u64 value)
{
	return put_digits(put_key(out, json, key), value);
}

static inline char *put_hex(char *out, bool json, const char *key, u64 value)
{
	out = put_key(out, json, key);
	if (json)
		return put(put_hex_digits(put(out, "\"0x"), value), "\"");
	return put_hex_digits(put(out, "0x"), value);
}

static inline char *put_string(char *out, bool json, const char *key, const char *text)
{
	return json_quote(put_key(out, json, key), text);
}

static char *put_intel_evt(struct dump *dump, char *out, const struct sample *sample)
{
	bool json = dump->json;
	struct intel_evt evt;
	struct intel_evd evd;

	dump->malformed += !intel_evt_parse(&evt, sample->raw);
	out = put_string(out, json, "cfe", intel_evt_name(&evt).text);
	out = put_number(out, json, "cfe_ip", evt.ip);
	out = put_number(out, json, "vector", evt.vector);
	out = put_number(out, json, "evd_cnt", evt.evd_cnt);

	out = put(out, json ? ",\"evd\":[" : "");
	for (const char *comma = ""; intel_evt_next(&evt, &evd); comma = ",") {
		struct phrase name = intel_evd_name(&evd);

		out = make_room(dump, out);
		if (json)
			out = json_quote(put(put(out, comma), "{\"type\":"), name.text);
		out = put_hex(out, json, json ? "payload" : name.text, evd.payload);
		out = put(out, json ? "}" : "");
	}
	return put(out, json ? "]" : "");
}

static char *put_memory_fields(struct dump *dump, char *out, const struct sample *sample)
{
	bool json = dump->json;

	if (sample_has(sample, PERF_SAMPLE_ADDR))
		out = put_hex(out, json, "addr", sample->addr);
	if (sample_has(sample, PERF_SAMPLE_PHYS_ADDR))
		out = put_hex(out, json, "phys_addr", sample->phys_addr);
	if (sample_has(sample, PERF_SAMPLE_DATA_PAGE_SIZE))
		out = put_number(out, json, "data_page_size", sample->data_page_size);
	if (sample_has(sample, PERF_SAMPLE_CODE_PAGE_SIZE))
		out = put_number(out, json, "code_page_size", sample->code_page_size);
	if (sample_has(sample, SAMPLE_ANY_WEIGHT))
		out = put_number(out, json, "weight", sample_latency(sample));
	if (sample_has(sample, PERF_SAMPLE_WEIGHT_STRUCT)) {
		out = put_number(out, json, "weight2", sample_finish_cycles(sample));
		out = put_number(out, json, "weight3", sample->weight >> 48);
	}
	if (sample_has(sample, PERF_SAMPLE_DATA_SRC)) {
		const struct meaning *meaning = meaning_of(&dump->meanings, sample->data_src);

		out = put_hex(out, json, "data_src", sample->data_src);
		out = put_string(out, json, "source", meaning->words);
		if (*meaning->tlb)
			out = put_string(out, json, "tlb", meaning->tlb);
	}
	return out;
}

static void on_sample(struct visitor *visitor, const struct sample *sample)
{
	struct power_registers registers = sample_power_registers(sample);
	struct dump *dump = (struct dump *)visitor;
	bool json = dump->json;
	char *out = dump->end;

	out = json_quote(json ? put(out, "{\"event\":") : put(out, "event="), sample->event->name);
	if (sample_has(sample, PERF_SAMPLE_TID)) {
		out = put_number(out, json, "pid", sample->pid);
		out = put_number(out, json, "tid", sample->tid);
	}
	if (sample_has(sample, PERF_SAMPLE_CPU))
		out = put_number(out, json, "cpu", sample->cpu);
	if (sample_has(sample, PERF_SAMPLE_TIME))
		out = put_number(out, json, "time", sample->time);
	if (sample_has(sample, PERF_SAMPLE_PERIOD))
		out = put_number(out, json, "period", sample->period);
	if (sample_has(sample, PERF_SAMPLE_IP))
		out = put_hex(out, json, "ip", sample->ip);
	if (sample_has(sample, PERF_SAMPLE_CALLCHAIN))
		out = put_number(out, json, "callchain", sample->callchain_depth);
	out = put_memory_fields(dump, out, sample);
	if (registers.present && platform_is_power(&dump->recording.platform)) {
		out = put_hex(out, json, "sier", registers.sier);
		out = put_hex(out, json, "mmcra", registers.mmcra);
	}
	if (is_intel_evt(sample))
		out = put_intel_evt(dump, out, sample);
	make_room(dump, json ? put(out, "}\n") : put(out, "\n"));
}

static void on_malformed(struct visitor *visitor, const char *flaw)
{
	((struct dump *)visitor)->malformed++;
}

enum exit_status run_dump(const struct options *options)
{
	struct dump *dump = allocate(1, sizeof(*dump));
	const char *path = options->operands[0];
	enum exit_status status = EXIT_RIGHT;
	bool whole;

	dump->visitor = (struct visitor){ on_sample, on_malformed };
	dump->recording.shows_progress = !output_may_reach_terminal();
	dump->meanings.onchip = options->onchip;
	dump->json = options->json;
	dump->end = dump->output;

	whole = recording_read(&dump->recording, path, &dump->visitor);
	flush(dump);
	if (dump->malformed) {
		complain("%llu malformed records; 'pmuext verify' says where", dump->malformed);
		status = EXIT_WRONG;
	}
	if (!whole)
		status = recording_complain(&dump->recording, path);

	recording_free(&dump->recording);
	free(dump);
	return status;
}
