// SPDX-License-Identifier: GPL-2.0
/* libFuzzer's way into verify and dump, from a file's first byte to the report, and decode. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "commands/commands.h"
#include "evidence/replay.h"
#include "evidence/report-reader.h"
#include "util/pasted.h"
#include "util/text.h"

int fuzz_one(const u8 *bytes, size_t size) __asm__("LLVMFuzzerTestOneInput");

static void paste(const u8 *bytes, size_t size)
{
	char *text = strndup((const char *)bytes, size);
	struct pasted pasted = {};
	const char *flaw = pasted_add(&pasted, text, "data_src");

	/* Either a complaint or values, never both or neither. */
	if (!flaw == !pasted.count)
		abort();
	free(pasted.values);
	free(text);
}

static void read_as_report(const u8 *bytes, size_t size)
{
	char *text = memcpy(calloc(size + 1, 1), bytes, size);
	struct report report = {};
	struct phrase error;

	if (report_parse(&report, text, size, &error))
		judge_again(&report.suite);
	suite_clear(&report.suite);
	free(text);
}

int fuzz_one(const u8 *bytes, size_t size)
{
	int fd = memfd_create("input", 0);
	struct phrase path = phrase("/proc/self/fd/%d", fd);
	char *name = path.text;
	struct options options = { .operands = &name, .json = size & 1, .onchip = size >> 1 & 1 };
	bool damaged;

	if (write(fd, bytes, size) != (ssize_t)size)
		abort();
	damaged = run_verify(&options) == EXIT_CANNOT_RUN;
	/* They share the reader, so both or neither must find the file damaged. */
	if (damaged != (run_dump(&options) == EXIT_CANNOT_RUN))
		abort();
	close(fd);
	paste(bytes, size);
	read_as_report(bytes, size);
	return 0;
}
