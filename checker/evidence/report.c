// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "evidence/report.h"
#include "util/json.h"
#include "util/whole-file.h"

const char *fact_name(enum fact fact)
{
	static const char *const names[FACTS] = {
		"pmuext", "module", "kernel", "arch", "pvr", "mode", "pmu_driver", "pmu_name",
		"firmware", "smt", "partition", "mmu",
	};

	return names[fact];
}

const char *column_name(unsigned int column)
{
	static const char *const names[COLUMNS] = {
		[COLUMN_ADDRESS] = "address", "page_size", "latency", "finish", "samples",
	};

	return column < SIER_FIELDS ? sier_fields[column].name : names[column];
}

void report_print_facts(const struct report *report)
{
	json_open("machine", '{');
	for (enum fact fact = 0; fact < FACTS; fact++)
		json_string(fact_name(fact), report->facts[fact].text);
	json_close('}');
}

/* Without their details, which can hold addresses and paths. */
static void print_results(const struct suite *suite, const char *key, bool experiments)
{
	json_open(key, '{');
	for (size_t i = 0; i < suite->result_count; i++) {
		const struct result *result = &suite->results[i];

		if (is_experiment(result) == experiments)
			json_string(result->id.text,
				    outcome_name(result->verdict.outcome, experiments));
	}
	json_close('}');
}

static void print_bin(const struct bin *bin)
{
	u64 row[COLUMNS] = {
		[COLUMN_ADDRESS] = bin->address, bin->page_size, bin->latency, bin->finish,
		bin->samples,
	};

	for (enum sier_field field = 0; field < SIER_FIELDS; field++)
		row[field] = MEM_SRC_FIELD(bin->sier, sier_fields[field].low,
					   sier_fields[field].width);
	json_numbers(NULL, row, COLUMNS);
}

static void print_run(const struct run *run)
{
	json_open(NULL, '{');
	json_string("event", run->event.text);
	json_string("workload", work_name(run->work));
	json_hex("config", run->config[0]);
	json_hex("config1", run->config[1]);
	json_hex("config2", run->config[2]);
	json_number("period", run->period);
	json_number("buffer_size", run->buffer_size);
	json_number("page_size", run->page_size);
	json_number("errno", run->error);
	json_string("fault", run->fault.text);
	json_number("counted", run->counted);
	json_number("lost", run->lost);
	json_number("samples", run->samples);
	json_open("histogram", '[');
	for (const struct bin *bin = run->bins; bin != end_of_bins(run); bin++)
		print_bin(bin);
	json_close(']');
	json_close('}');
}

static void print_report(const struct report *report)
{
	const struct suite *suite = &report->suite;
	size_t runs = 0;

	json_open(NULL, '{');
	json_string("format", REPORT_FORMAT);
	json_number("version", REPORT_VERSION);
	report_print_facts(report);
	print_results(suite, "tests", false);
	print_results(suite, "experiments", true);

	json_open("columns", '[');
	for (unsigned int column = 0; column < COLUMNS; column++)
		json_string(NULL, column_name(column));
	json_close(']');
	json_open("runs", '[');
	for (size_t i = 0; i < suite->run_count; i++) {
		if (suite->runs[i]->obstacle.outcome == SKIPPED)
			continue;
		print_run(suite->runs[i]);
		runs++;
	}
	json_close(']');

	/* By these a reader can tell that lines have gone. */
	json_number("result_count", suite->result_count);
	json_number("run_count", runs);
	json_close('}');
}

bool report_write(const struct report *report, const char *path)
{
	char *text = NULL;
	size_t size;
	FILE *memory = open_memstream(&text, &size);
	bool done = false;

	if (memory) {
		json_to(memory);
		print_report(report);
		json_to(NULL);
		done = !ferror(memory);
		done &= !fclose(memory);
	}
	if (!done)
		complain("out of memory");
	done = done && whole_file_write(path, text, size);
	free(text);
	return done;
}
