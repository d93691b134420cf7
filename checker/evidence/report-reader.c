// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "evidence/report-reader.h"
#include "util/json-reader.h"

#define FORMAT_IN_UTF_16	"p\0m\0u\0e\0x\0t\0-\0r"
#define MMCRA_SAMPLING		1

/* Far beyond what check writes.  They bound the time, and keep sums from overflowing. */
#define MAX_ITEMS		2048
#define MAX_COUNT		BIT_ULL(44)

/* The first error stays, and what is read after it is empty. */
struct reader {
	struct suite *suite;
	struct phrase *error;
	struct mem_src_decoder decoder;
};

static const struct json nothing = { .text = "" };

static bool is_utf_16(const char *start, size_t size)
{
	return memmem(start, size, FORMAT_IN_UTF_16, sizeof(FORMAT_IN_UTF_16) - 1);
}

bool looks_like_report(const char *start, size_t size)
{
	if (size && *start == '{')
		return true;
	if (memchr(start, '\0', size))
		return is_utf_16(start, size);
	return memmem(start, size, REPORT_FORMAT, strlen(REPORT_FORMAT)) ||
	       memmem(start, size, "\"columns\"", strlen("\"columns\""));
}

static bool has_failed(const struct reader *reader)
{
	return *reader->error->text;
}

static void refuse(struct reader *reader, const struct json *where, struct phrase what)
{
	if (!has_failed(reader))
		*reader->error = phrase("damaged at line %u: %s", where->line, what.text);
}

static size_t count_items(const struct json *parent)
{
	size_t count = 0;

	for (const struct json *item = parent->first; item; item = item->next)
		count++;
	return count;
}

/* A string may be null, and is then empty. */
static const struct json *member(struct reader *reader, const struct json *object, const char *key,
				 enum json_kind kind)
{
	static const char *const kinds[] = {
		[JSON_NUMBER] = "a number", [JSON_STRING] = "a string", [JSON_ARRAY] = "an array",
		[JSON_OBJECT] = "an object",
	};
	const struct json *found = NULL;

	for (const struct json *each = object->first; each; each = each->next) {
		if (!each->key || strcmp(each->key, key) != 0)
			continue;
		if (found)
			refuse(reader, each, phrase("\"%s\" is there twice", key));
		found = each;
	}
	if (found && found->kind == JSON_NULL && kind == JSON_STRING)
		return &nothing;
	if (!found)
		refuse(reader, object, phrase("\"%s\" is missing", key));
	else if (found->kind != kind)
		refuse(reader, found, phrase("\"%s\" is not %s", key, kinds[kind]));
	else if (count_items(found) > MAX_ITEMS)
		refuse(reader, found, phrase("\"%s\" has more than %d items", key, MAX_ITEMS));
	return found && !has_failed(reader) ? found : &nothing;
}

static u64 whole_number(struct reader *reader, const struct json *value, const char *name, u64 most)
{
	if (value->kind == JSON_NUMBER && value->number >= 0 && value->number <= (double)most &&
	    value->number == (double)(u64)value->number)
		return (u64)value->number;
	refuse(reader, value, phrase("\"%s\" is not a whole number from 0 to %llu", name, most));
	return 0;
}

static u64 number(struct reader *reader, const struct json *object, const char *key)
{
	return whole_number(reader, member(reader, object, key, JSON_NUMBER), key, MAX_COUNT);
}

static struct phrase printable(const char *text)
{
	struct phrase safe;

	text_escape(safe.text, sizeof(safe.text), text, strlen(text));
	return safe;
}

static struct phrase string(struct reader *reader, const struct json *object, const char *key)
{
	return printable(member(reader, object, key, JSON_STRING)->text);
}

static u64 hex_number(struct reader *reader, const struct json *object, const char *key)
{
	struct phrase digits = string(reader, object, key);
	char *end;
	u64 value = strtoull(digits.text, &end, 16);

	if (strncmp(digits.text, "0x", 2) != 0 || *end)
		refuse(reader, object, phrase("\"%s\" is not a hexadecimal number", key));
	return value;
}

static void read_results(struct reader *reader, const struct json *list, bool experiments)
{
	struct suite *suite = reader->suite;

	for (const struct json *each = list->first; each; each = each->next) {
		struct result result = { printable(each->key), printable(each->key) };
		enum outcome outcome = 0;

		while (outcome < OUTCOMES &&
		       strcmp(each->text ?: "", outcome_name(outcome, experiments)) != 0)
			outcome++;
		if (outcome == OUTCOMES || is_experiment(&result) != experiments) {
			refuse(reader, each, phrase("\"%s\" has no known result", result.id.text));
			return;
		}
		result.verdict = verdict(outcome, "as on the machine");
		suite_add_result(suite, &result);
	}
}

static void read_columns(struct reader *reader, const struct json *list)
{
	unsigned int column = 0;

	for (const struct json *each = list->first; each; each = each->next)
		if (column < COLUMNS && !strcmp(each->text ?: "", column_name(column)))
			column++;
	if (column != COLUMNS || count_items(list) != COLUMNS)
		refuse(reader, list, phrase("\"columns\" are not those of this version"));
}

static void read_bin(struct reader *reader, const struct json *list, struct run *run)
{
	unsigned int column = 0;
	u64 row[COLUMNS] = {}, sier = 0;

	if (list->kind != JSON_ARRAY || count_items(list) != COLUMNS) {
		refuse(reader, list, phrase("a row does not have %d numbers", COLUMNS));
		return;
	}
	for (const struct json *each = list->first; each; each = each->next) {
		u64 most = column == COLUMN_ADDRESS ? ADDRESS_ELSEWHERE : MAX_COUNT;

		if (column < SIER_FIELDS)
			most = BIT_ULL(sier_fields[column].width) - 1;
		row[column] = whole_number(reader, each, column_name(column), most);
		column++;
	}
	for (enum sier_field field = 0; field < SIER_FIELDS; field++)
		sier |= row[field] << sier_fields[field].low;

	run_add(run, (struct bin){
		.sier = sier,
		.data_src = mem_src_data_src(&reader->decoder, sier, MMCRA_SAMPLING),
		.address = row[COLUMN_ADDRESS],
		.page_size = row[COLUMN_PAGE_SIZE],
		.latency = row[COLUMN_LATENCY],
		.finish = row[COLUMN_FINISH],
		.samples = row[COLUMN_SAMPLES],
	});
}

static void read_run(struct reader *reader, const struct json *object)
{
	struct phrase workload = string(reader, object, "workload");
	struct run *run = run_new();
	const struct json *rows;

	suite_add_run(reader->suite, run);
	while (run->work < WORKS && strcmp(workload.text, work_name(run->work)) != 0)
		run->work++;
	if (run->work == WORKS)
		refuse(reader, object, phrase("there is no workload \"%s\"", workload.text));

	run->event = string(reader, object, "event");
	run->config[0] = hex_number(reader, object, "config");
	run->config[1] = hex_number(reader, object, "config1");
	run->config[2] = hex_number(reader, object, "config2");
	run->period = number(reader, object, "period");
	run->buffer_size = number(reader, object, "buffer_size");
	run->page_size = number(reader, object, "page_size");
	run->error = (u16)number(reader, object, "errno");
	run->fault = string(reader, object, "fault");
	run->counted = number(reader, object, "counted");
	run->lost = number(reader, object, "lost");

	rows = member(reader, object, "histogram", JSON_ARRAY);
	for (const struct json *row = rows->first; row; row = row->next)
		read_bin(reader, row, run);
	if (run->samples != number(reader, object, "samples"))
		refuse(reader, object, phrase("the histogram of %s does not add up to its samples",
					      run->event.text));
}

static bool is_readable(struct reader *reader, const struct json *root)
{
	u64 version;

	if (strcmp(string(reader, root, "format").text, REPORT_FORMAT) != 0) {
		*reader->error = phrase("JSON, but not a report of pmuext check --report");
		return false;
	}
	version = number(reader, root, "version");
	if (version > REPORT_VERSION)
		*reader->error = phrase("a report of version %llu, which needs a newer pmuext",
					version);
	if (!version)
		refuse(reader, root, phrase("there is no version 0"));
	return !has_failed(reader);
}

static void read_report(struct reader *reader, const struct json *root, struct phrase *facts)
{
	const struct json *machine = member(reader, root, "machine", JSON_OBJECT);
	u64 pvr = hex_number(reader, machine, fact_name(FACT_PVR));
	struct suite *suite = reader->suite;
	const struct json *runs;

	for (enum fact fact = 0; fact < FACTS; fact++)
		facts[fact] = string(reader, machine, fact_name(fact));
	suite->cpu = suite->cpu ?: pmuext_cpu_by_pvr_version(pvr >> 16);
	if (!suite->cpu && !has_failed(reader))
		*reader->error = phrase("no table for PVR 0x%08llx; try one with --cpu", pvr);
	if (!suite->cpu)
		return;
	mem_src_init(&reader->decoder, suite->cpu->registers, MEM_SRC_ONCHIP_HOPS);

	read_results(reader, member(reader, root, "tests", JSON_OBJECT), false);
	read_results(reader, member(reader, root, "experiments", JSON_OBJECT), true);
	read_columns(reader, member(reader, root, "columns", JSON_ARRAY));
	runs = member(reader, root, "runs", JSON_ARRAY);
	for (const struct json *run = runs->first; run; run = run->next)
		read_run(reader, run);
	if (number(reader, root, "result_count") != suite->result_count ||
	    number(reader, root, "run_count") != suite->run_count)
		refuse(reader, root, phrase("it has not as many results and runs as it says"));
}

bool report_parse(struct report *report, char *text, size_t size, struct phrase *error)
{
	struct reader reader = { &report->suite, error };
	struct json *root;

	*error = (struct phrase){};
	if (is_utf_16(text, size)) {
		*error = phrase("a report in UTF-16; save it as UTF-8");
		return false;
	}
	root = json_parse(text, size, error);
	if (root && is_readable(&reader, root))
		read_report(&reader, root, report->facts);
	json_free(root);
	return !has_failed(&reader);
}
