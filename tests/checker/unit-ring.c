// SPDX-License-Identifier: GPL-2.0
/* The ring buffer, filled as the kernel fills it. */
#include "live/event.h"
#include "unit.h"

#define RING_SIZE 128

static struct {
	struct perf_event_mmap_page page;
	u8 data[RING_SIZE];
} ring;

static struct event event;
static u64 next_due, malformed;

static void on_sample(struct visitor *visitor, const struct sample *sample)
{
	assert_int_equal(sample->ip, next_due);
	assert_int_equal(sample->addr, ~next_due);
	next_due++;
}

static void on_malformed(struct visitor *visitor, const char *flaw)
{
	malformed++;
}

static void drain(void)
{
	event_drain(&event, &(struct visitor){ on_sample, on_malformed });
	assert_int_equal(ring.page.data_tail, ring.page.data_head);
}

static void begin(u64 position)
{
	event_init(&event, &(struct event_code){}, 1, PERF_SAMPLE_IP | PERF_SAMPLE_ADDR);
	event.mmap_buffer = &ring.page;
	ring.page = (struct perf_event_mmap_page){
		.data_head = position,
		.data_tail = position,
		.data_offset = offsetof(typeof(ring), data),
		.data_size = RING_SIZE,
	};
	next_due = 0;
	malformed = 0;
}

static void write_record(u32 type, u16 size, u64 first, u64 second)
{
	struct {
		struct perf_event_header header;
		u64 words[2];
	} record = { { type, 0, size }, { first, second } };

	for (size_t i = 0; i < sizeof(record); i++)
		ring.data[ring.page.data_head++ % RING_SIZE] = ((u8 *)&record)[i];
}

CASE(records_wrap_around_the_ring_at_every_offset)
{
	/* From just below 2^64, so that the positions themselves wrap as well. */
	begin(-10ULL * RING_SIZE);
	for (u64 serial = 0; serial < 200; serial++) {
		write_record(PERF_RECORD_SAMPLE, 24, serial, ~serial);
		if (serial % 5 == 4)
			drain();
	}
	assert_int_equal(next_due, 200);
	assert_int_equal(malformed, 0);
}

CASE(lost_records_are_counted_and_other_types_passed_over)
{
	begin(RING_SIZE - 16);
	write_record(PERF_RECORD_LOST, 24, 1, 40);
	write_record(PERF_RECORD_THROTTLE, 24, 7, 7);
	write_record(PERF_RECORD_LOST, 24, 1, 2);
	write_record(PERF_RECORD_SAMPLE, 24, 0, ~0ULL);
	drain();
	assert_int_equal(event.lost, 42);
	assert_int_equal(next_due, 1);
}

CASE(a_wrong_size_in_the_ring_is_reported)
{
	static const u16 sizes[] = { 0, 4, 32, 65528 };

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		begin(0);
		write_record(PERF_RECORD_SAMPLE, sizes[i], 0, ~0ULL);
		drain();
		assert_int_equal(malformed, 1);
		assert_int_equal(next_due, 0);
	}
}
