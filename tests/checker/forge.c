// SPDX-License-Identifier: GPL-2.0
/*
 * forge WORD...: writes a perf.data that no machine at hand would make.
 *
 *   big, pipe            the byte order and the form; they come first
 *   arch=, cpuid=, perf= header features
 *   reserved=            header feature 0, which perf does not write
 *   cap=NAME,VALUE       a file of the CPU PMU's caps directory, for CPU_PMU_CAPS
 *   event=TYPE,CONFIG,SAMPLE_TYPE[,FLAGS,READ_FORMAT,BRANCH_TYPE,REGS_USER,REGS_INTR,CONFIG2]
 *                        of which the flags are 1 for exclude_kernel and 2 for freq
 *   name=                of the last event.  The events' ids are 1, 2 and so on
 *   record=TYPE,MISC,DATUM...
 *   bytes=DATUM...       with no header
 *   zstd=TYPE,BYTES      compress the records so far, into records of that type and payload
 *
 * A datum is a 64-bit number, or BITS:NUMBER, or zeros:BYTES.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "util/base.h"

#define ATTR_SIZE	112
#define MOST_EVENTS	5000
#define TEXT_SIZE	64

struct bytes {
	u8 at[2 * 1024 * 1024];
	size_t size;
};

static struct bytes data, attrs, caps, features[32], out;
static const char *names[MOST_EVENTS];
static size_t events, cap_count;
static bool big, piped;

static void add(struct bytes *to, const void *from, size_t size)
{
	if (size > sizeof(to->at) - to->size)
		errx(2, "too much");
	memcpy(to->at + to->size, from, size);
	to->size += size;
}

static void put(struct bytes *to, unsigned int bits, u64 value)
{
	for (unsigned int shift = 0; shift < bits; shift += 8)
		add(to, &(u8){ value >> (big ? bits - 8 - shift : shift) }, 1);
}

static void put_zeros(struct bytes *to, size_t count)
{
	while (count--)
		put(to, 8, 0);
}

static void put_header(struct bytes *to, u32 type, u16 misc, size_t body)
{
	put(to, 32, type);
	put(to, 16, misc);
	put(to, 16, 8 + body);
}

static void put_text(struct bytes *to, const char *text)
{
	size_t size = (strlen(text) / TEXT_SIZE + 1) * TEXT_SIZE;

	put(to, 32, size);
	add(to, text, strlen(text));
	put_zeros(to, size - strlen(text));
}

static u64 next_number(char **list)
{
	return *list ? strtoull(strsep(list, ","), NULL, 0) : 0;
}

static void put_data(struct bytes *to, char *list)
{
	while (list) {
		char *number = strsep(&list, ","), *width = strsep(&number, ":");

		if (!number)
			put(to, 64, next_number(&width));
		else if (!strcmp(width, "zeros"))
			put_zeros(to, next_number(&number));
		else
			put(to, next_number(&width), next_number(&number));
	}
}

static void add_record(char *list)
{
	static struct bytes body;
	u32 type = next_number(&list);
	u16 misc = next_number(&list);

	body.size = 0;
	put_data(&body, list);
	put_header(&data, type, misc, body.size);
	add(&data, body.at, body.size);
}

static u64 flag(unsigned int bit, bool set)
{
	return (u64)set << (big ? 63 - bit : bit);
}

static void add_event(char *list)
{
	u64 field[9];

	for (size_t i = 0; i < ARRAY_SIZE(field); i++)
		field[i] = next_number(&list);
	put(&attrs, 32, field[0]);
	put(&attrs, 32, ATTR_SIZE);
	put(&attrs, 64, field[1]);
	put(&attrs, 64, 1);
	put(&attrs, 64, field[2]);
	put(&attrs, 64, field[4]);
	put(&attrs, 64, flag(5, field[3] & 1) | flag(10, field[3] & 2));
	put_zeros(&attrs, 16);
	put(&attrs, 64, field[8]);
	put(&attrs, 64, field[5]);
	put(&attrs, 64, field[6]);
	put_zeros(&attrs, 8);
	put(&attrs, 64, field[7]);
	put_zeros(&attrs, 8);
	names[events++] = "forged";
}

static void add_cap(char *list)
{
	put_text(&caps, strsep(&list, ","));
	put_text(&caps, list);
	cap_count++;
}

static void compress_data(char *list)
{
	static u8 packed[sizeof(data.at)];
	u32 type = next_number(&list);
	size_t most = next_number(&list);
	size_t size = ZSTD_compress(packed, sizeof(packed), data.at, data.size, 1);

	data.size = 0;
	for (size_t done = 0; done < size; done += most) {
		size_t part = size - done < most ? size - done : most;
		size_t padding = type == 83 ? -part % 8 : 0;

		put_header(&data, type, 0, (type == 83 ? 8 : 0) + part + padding);
		if (type == 83)
			put(&data, 64, part);
		add(&data, packed + done, part);
		put_zeros(&data, padding);
	}
}

static void describe_events(struct bytes *to)
{
	put(to, 32, events);
	put(to, 32, ATTR_SIZE);
	for (size_t i = 0; i < events; i++) {
		add(to, attrs.at + i * ATTR_SIZE, ATTR_SIZE);
		put(to, 32, 1);
		put_text(to, names[i]);
		put(to, 64, i + 1);
	}
}

static void write_pipe(void)
{
	put(&out, 64, 16);
	for (size_t i = 0; i < events; i++) {
		put_header(&out, 64, 0, ATTR_SIZE + 8);
		add(&out, attrs.at + i * ATTR_SIZE, ATTR_SIZE);
		put(&out, 64, i + 1);
	}
	for (size_t i = 0; i < 32; i++) {
		size_t padding = -features[i].size % 8;

		if (!features[i].size)
			continue;
		put_header(&out, 80, 0, 8 + features[i].size + padding);
		put(&out, 64, i);
		add(&out, features[i].at, features[i].size);
		put_zeros(&out, padding);
	}
	add(&out, data.at, data.size);
}

static void put_section(u64 offset, u64 size)
{
	put(&out, 64, offset);
	put(&out, 64, size);
}

static void write_file(void)
{
	u64 ids = 104, list = ids + 8 * events, start = list + (ATTR_SIZE + 16) * events;
	u64 present = 0, offset;

	for (size_t i = 0; i < 32; i++)
		present |= (u64)!!features[i].size << i;
	put(&out, 64, 104);
	put(&out, 64, ATTR_SIZE + 16);
	put_section(list, start - list);
	put_section(start, data.size);
	put_section(0, 0);
	put(&out, 64, present);
	put_zeros(&out, 24);

	for (size_t i = 0; i < events; i++)
		put(&out, 64, i + 1);
	for (size_t i = 0; i < events; i++) {
		add(&out, attrs.at + i * ATTR_SIZE, ATTR_SIZE);
		put_section(ids + 8 * i, 8);
	}
	add(&out, data.at, data.size);

	offset = out.size + 16 * __builtin_popcountll(present);
	for (size_t i = 0; i < 32; offset += features[i++].size)
		if (features[i].size)
			put_section(offset, features[i].size);
	for (size_t i = 0; i < 32; i++)
		add(&out, features[i].at, features[i].size);
}

static void obey(const char *word, char *list)
{
	if (!strcmp(word, "big"))
		big = true;
	else if (!strcmp(word, "pipe"))
		piped = true;
	else if (!strcmp(word, "arch"))
		put_text(&features[6], list);
	else if (!strcmp(word, "perf"))
		put_text(&features[5], list);
	else if (!strcmp(word, "reserved"))
		put_text(&features[0], list);
	else if (!strcmp(word, "cpuid"))
		put_text(&features[9], list);
	else if (!strcmp(word, "cap"))
		add_cap(list);
	else if (!strcmp(word, "event"))
		add_event(list);
	else if (!strcmp(word, "name"))
		names[events - 1] = list;
	else if (!strcmp(word, "record"))
		add_record(list);
	else if (!strcmp(word, "bytes"))
		put_data(&data, list);
	else if (!strcmp(word, "zstd"))
		compress_data(list);
	else
		errx(2, "what is '%s'?", word);
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		const char *word = strsep(&argv[i], "=");

		obey(word, argv[i]);
	}
	/* perf tells the byte order of the feature bits by this one. */
	put_text(&features[3], "host");
	describe_events(&features[12]);
	if (cap_count) {
		put(&features[28], 32, cap_count);
		add(&features[28], caps.at, caps.size);
	}

	put(&out, 64, 0x32454c4946524550);
	if (piped)
		write_pipe();
	else
		write_file();
	return fwrite(out.at, out.size, 1, stdout) != 1;
}
