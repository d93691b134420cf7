// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "live/event.h"

/* With its first page, less than the 516 KiB that any user may lock. */
#define RING_SIZE (256 * KIB)

void event_init(struct event *event, const struct event_code *code, u64 period, u64 fields)
{
	*event = (struct event){
		.fd = -1,
		.attr = {
			.type = code->type,
			.size = sizeof(event->attr),
			.config = code->config[0],
			.config1 = code->config[1],
			.config2 = code->config[2],
			.sample_period = period,
			.sample_type = fields,
			.disabled = 1,
			.exclude_kernel = 1,
			.exclude_hv = 1,
		},
	};
	/* These two hold SIER and MMCRA, and kernels that lack those names have them too. */
	if (fields & PERF_SAMPLE_REGS_INTR)
		event->attr.sample_regs_intr = BIT_ULL(POWER_REG_DAR) | BIT_ULL(POWER_REG_DSISR);
	event_desc_parse(&event->desc, cursor_over(&event->attr, sizeof(event->attr), false));
}

void event_add_register(struct event *event, enum power_register name)
{
	event->attr.sample_regs_intr |= BIT_ULL(name);
	event->desc.regs_intr |= BIT_ULL(name);
}

int event_open(struct event *event)
{
	event->fd = (int)syscall(SYS_perf_event_open, &event->attr, 0, -1, -1,
				 PERF_FLAG_FD_CLOEXEC);
	return event->fd < 0 ? errno : 0;
}

int event_map(struct event *event)
{
	size_t size = sysconf(_SC_PAGESIZE) + RING_SIZE;
	void *buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, event->fd, 0);

	if (buffer == MAP_FAILED)
		return errno;
	event->mmap_buffer = buffer;
	event->mmap_size = size;
	return 0;
}

void event_close(struct event *event)
{
	if (event->mmap_buffer)
		munmap(event->mmap_buffer, event->mmap_size);
	if (event->fd >= 0)
		close(event->fd);
}

int event_try(const struct event_code *code, u64 period, u64 fields)
{
	struct event event;
	int error;

	event_init(&event, code, period, fields);
	error = event_open(&event);
	event_close(&event);
	return error;
}

void event_enable(const struct event *event)
{
	ioctl(event->fd, PERF_EVENT_IOC_ENABLE, 0);
}

void event_disable(const struct event *event)
{
	ioctl(event->fd, PERF_EVENT_IOC_DISABLE, 0);
}

u64 event_count(const struct event *event)
{
	u64 count;

	return read(event->fd, &count, sizeof(count)) == sizeof(count) ? count : 0;
}

/* Copies, since a record may wrap around the ring's end. */
static struct cursor copy_out(const struct perf_event_mmap_page *page, u64 position, u8 *copy,
			      size_t size)
{
	const u8 *ring = (const u8 *)page + page->data_offset;
	size_t start = position % page->data_size;
	size_t first = smaller(size, page->data_size - start);

	memcpy(copy, ring + start, first);
	memcpy(copy + first, ring, size - first);
	return cursor_over(copy, size, false);
}

static void visit(struct event *event, struct record *record, struct visitor *visitor)
{
	struct sample sample;
	const char *flaw;

	if (record->type == PERF_RECORD_LOST) {
		take64(&record->body);
		event->lost += take64(&record->body);
	} else if (record->type == PERF_RECORD_SAMPLE) {
		flaw = sample_parse(&sample, &event->desc, record);
		if (flaw)
			visitor->malformed(visitor, flaw);
		else
			visitor->sample(visitor, &sample);
	}
}

void event_drain(struct event *event, struct visitor *visitor)
{
	struct perf_event_mmap_page *page = event->mmap_buffer;
	/* Acquire: the records must not be read before the head that announces them. */
	u64 head = __atomic_load_n(&page->data_head, __ATOMIC_ACQUIRE);
	u8 copy[64 * KIB];
	struct record record;

	for (u64 tail = page->data_tail; tail != head; tail += record.size) {
		struct cursor header = copy_out(page, tail, copy, RECORD_HEADER_SIZE);

		record_take_header(&record, &header);
		if (record.size < RECORD_HEADER_SIZE ||
		    record.size > smaller(head - tail, page->data_size)) {
			visitor->malformed(visitor, "a record's size does not fit the ring");
			break;
		}
		record.body = copy_out(page, tail + RECORD_HEADER_SIZE, copy,
				       record.size - RECORD_HEADER_SIZE);
		visit(event, &record, visitor);
	}
	/* Release: the kernel must not write over them while they are still being read. */
	__atomic_store_n(&page->data_tail, head, __ATOMIC_RELEASE);
}
