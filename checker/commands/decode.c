// SPDX-License-Identifier: GPL-2.0
/* pmuext decode: a data_src or SIER value in words. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/meaning.h"
#include "commands/commands.h"
#include "util/alloc.h"
#include "util/json.h"
#include "util/pasted.h"

#define MMCRA_OF_MARKED_EVENT	1

static bool is_accepted(const struct pasted *pasted, const char *typed, const char *name,
			const char *flaw)
{
	if (flaw)
		complain("'%.200s' is no %s value: %s", typed, name, flaw);
	else if (pasted->looks_decimal)
		complain("reading %s as hexadecimal, which is how perf prints it", name);
	return !flaw;
}

static bool read_register(const char *typed, const char *name, u64 *value)
{
	struct pasted pasted = {};
	const char *flaw = pasted_add(&pasted, typed, name);

	if (!flaw && pasted.count > 1)
		flaw = "it has more than one";
	if (!flaw)
		*value = *pasted.values;
	free(pasted.values);
	return is_accepted(&pasted, typed, name, flaw);
}

/* A line that was pasted without quotes arrives as several operands. */
static bool read_as_one_line(struct pasted *pasted, const struct options *options)
{
	size_t size = 1;
	char *line, *end;
	bool understood;

	for (int i = 0; i < options->operand_count; i++)
		size += strlen(options->operands[i]) + 1;
	line = allocate(size, 1);
	end = line;
	for (int i = 0; i < options->operand_count; i++)
		end = stpcpy(stpcpy(end, options->operands[i]), " ");

	free(pasted->values);
	*pasted = (struct pasted){};
	understood = !pasted_add(pasted, line, "data_src");
	free(line);
	return understood;
}

static bool read_operands(struct pasted *pasted, const struct options *options)
{
	const char *flaw = NULL, *typed = NULL;

	for (int i = 0; i < options->operand_count && !flaw; i++) {
		typed = options->operands[i];
		flaw = pasted_add(pasted, typed, "data_src");
	}
	if (flaw && read_as_one_line(pasted, options))
		flaw = NULL;
	return is_accepted(pasted, typed, "data_src", flaw);
}

static void print_fact(const struct options *options, const char *key, const char *words)
{
	if (options->json)
		json_string(key, words);
	else if (words)
		printf("  %-13s %s\n", key, words);
}

static void print_field(const struct options *options, const char *key, u64 bits,
			const char *words)
{
	if (!options->json) {
		printf("  %-13s %s (0x%llx)\n", key, words, bits);
		return;
	}
	json_open(key, '{');
	json_number("value", bits);
	json_string("meaning", words);
	json_close('}');
}

static void print_heading(const struct options *options, const char *key, u64 value,
			  const char *words)
{
	if (!options->json) {
		printf("%s 0x%llx: %s\n", key, value, words);
		return;
	}
	json_open(NULL, '{');
	json_hex(key, value);
	json_string("meaning", words);
}

static enum exit_status explain_data_src(const struct options *options, u64 value)
{
	struct phrase remark = {};
	struct meaning meaning;
	const char *fault;

	data_src_explain(&meaning, value, options->onchip);
	fault = meaning.undefined ?: meaning.contradiction;

	print_heading(options, "data_src", value, meaning.words);
	for (enum data_src_field field = 0; field < FIELD_COUNT; field++)
		if (options->json || data_src_field(value, field))
			print_field(options, data_src_field_name(field),
				    data_src_field(value, field),
				    data_src_field_in_words(value, field, options->onchip).text);
	print_fact(options, "fault", fault);
	if (meaning.proposed && options->onchip != MEM_SRC_ONCHIP_LVLNUM)
		remark = phrase("with onchip=lvlnum this is %s",
				sources_in_words(meaning.sources).text);
	else if (meaning.misleads && !fault)
		remark = data_src_advice(&meaning);
	else if (data_src_has_row_separator(value) && !fault)
		remark = phrase("the N/A bit of mem_lvl only separates the rows of perf mem");
	print_fact(options, "on_power", *remark.text ? remark.text : NULL);
	if (options->json)
		json_close('}');
	return fault ? EXIT_WRONG : EXIT_RIGHT;
}

static const char *type_in_words(const struct mem_src_decoder *decoder, u64 type)
{
	if (!decoder->mantissa_mask[type])
		return "reserved";
	switch (type) {
	case MEM_SRC_TYPE_LOAD:
		return "load";
	case MEM_SRC_TYPE_STORE:
		return "store";
	case MEM_SRC_TYPE_LARX_STCX:
		return "larx or stcx";
	default:
		return "neither load nor store";
	}
}

static void explain_sier(const struct options *options, u64 sier, u64 mmcra)
{
	enum mem_source source = mem_src_source(options->cpu->registers, sier);
	struct mem_src_decoder decoder;
	struct meaning meaning;

	mem_src_init(&decoder, options->cpu->registers, options->onchip);
	data_src_explain(&meaning, mem_src_data_src(&decoder, sier, mmcra), options->onchip);

	print_heading(options, "sier", sier, meaning.words);
	print_fact(options, "cpu", options->cpu->name);
	print_field(options, "type", MEM_SRC_SIER_TYPE(sier),
		    type_in_words(&decoder, MEM_SRC_SIER_TYPE(sier)));
	print_field(options, "ldst", MEM_SRC_SIER_LDST(sier), source_name(source));
	print_field(options, "sub_index", MEM_SRC_SIER_SUB(sier), "refines ldst 4, 5 and 6");
	print_field(options, "erat_miss", MEM_SRC_SIER_ERAT_MISS(sier),
		    MEM_SRC_SIER_ERAT_MISS(sier) ? "yes" : "no");
	print_field(options, "translation", MEM_SRC_SIER_XLATE(sier),
		    translation_name(mem_src_translation(sier)));
	print_field(options, "sdar_valid", MEM_SRC_SIER_SDAR_VALID(sier),
		    MEM_SRC_SIER_SDAR_VALID(sier) ? "the address is valid" : "no data address");
	if (options->mmcra) {
		u64 latency = mem_src_latency(&decoder, sier, mmcra);

		print_field(options, "sample_enable", MEM_SRC_MMCRA_SAMPLING(mmcra),
			    MEM_SRC_MMCRA_SAMPLING(mmcra) ? "marked" : "not marked: SIER is stale");
		print_field(options, "weight", latency, phrase("%llu", latency).text);
	}
	print_fact(options, "data_src", phrase("0x%llx", meaning.value).text);
	if (options->json)
		json_close('}');
}

enum exit_status run_decode(const struct options *options)
{
	u64 sier = 0, mmcra = MMCRA_OF_MARKED_EVENT;
	enum exit_status status = EXIT_RIGHT;
	const char *typed_sier = options->sier;
	struct pasted pasted = {};

	if (!options->operand_count && !typed_sier)
		return complain("decode needs a data_src value, or --cpu and --sier");
	if (typed_sier && !options->cpu)
		return complain("--sier needs --cpu, which is %s", cpu_option_values().text);
	if (!typed_sier && (options->cpu || options->mmcra))
		return complain("--cpu and --mmcra go with --sier VALUE");
	if ((typed_sier && !read_register(typed_sier, "SIER", &sier)) ||
	    (options->mmcra && !read_register(options->mmcra, "MMCRA", &mmcra)))
		return EXIT_CANNOT_RUN;
	if (!read_operands(&pasted, options)) {
		free(pasted.values);
		return EXIT_CANNOT_RUN;
	}

	if (options->json)
		json_open(NULL, '[');
	if (typed_sier)
		explain_sier(options, sier, mmcra);
	for (size_t i = 0; i < pasted.count; i++)
		if (explain_data_src(options, pasted.values[i]) == EXIT_WRONG)
			status = EXIT_WRONG;
	if (options->json)
		json_close(']');
	free(pasted.values);
	return status;
}
