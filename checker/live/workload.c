// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "live/workload.h"

#define LINE_SIZE	128
#define LOADS_PER_STEP	16384
#define ONE_SLOW_IN	30
#define PAGE_STRIDE	97	/* a prime, and too far for a prefetcher */
#define SMALL_BUFFER	(16 * KIB)
#define SCRATCH_PAGES	8
#define MOST_TOUCHES	256

static size_t page_size(void)
{
	return sysconf(_SC_PAGESIZE);
}

/* Stores a byte at the end of every @stride bytes, clear of a chase's pointers. */
static void store_every(const struct buffer *buffer, size_t stride)
{
	u8 *end = buffer->start + buffer->size;

	for (u8 *byte = buffer->start + stride - 1; byte < end; byte += stride)
		__atomic_store_n(byte, 1, __ATOMIC_RELAXED);
}

static void load_every_line(const struct buffer *buffer)
{
	const u8 *end = buffer->start + buffer->size;

	for (const u8 *byte = buffer->start; byte < end; byte += LINE_SIZE)
		__atomic_load_n(byte, __ATOMIC_RELAXED);
}

static int begin(struct workload *workload, void (*step)(struct workload *workload), size_t size,
		 enum page_kind kind)
{
	*workload = (struct workload){ .step = step, .accesses = LOADS_PER_STEP, .zero_fd = -1 };
	return buffer_map(&workload->buffer, size, kind);
}

static void touch(struct workload *workload)
{
	store_every(&workload->buffer, workload->stride);
}

int workload_touch(struct workload *workload, size_t size, enum page_kind kind)
{
	int error = begin(workload, touch, size, kind);

	workload->stride = larger(page_size(), size / MOST_TOUCHES);
	return error;
}

/* A function that stores a byte where its argument points: "stb r3,0(r3); blr". */
static const u32 poke_code[] = { 0x98630000, 0x4e800020 };

static void call_buffer(struct workload *workload)
{
#if defined(_CALL_ELF) && _CALL_ELF == 1
	void *entry = workload->descriptor;
#else
	void *entry = workload->buffer.start;
#endif
	void (*poke)(u8 *byte) = (void (*)(u8 *))entry;

	for (size_t page = 0; page < SCRATCH_PAGES; page++)
		poke(workload->scratch.start + page * page_size());
}

int workload_run_from_buffer(struct workload *workload)
{
	struct buffer *buffer = &workload->buffer;

	memcpy(buffer->start, poke_code, sizeof(poke_code));
	/* The kernel makes the instruction cache coherent when a page first becomes executable. */
	if (mprotect(buffer->start, buffer->size, PROT_READ | PROT_EXEC))
		return errno;
	workload->descriptor[0] = buffer->start;
	workload->step = call_buffer;
	return buffer_map(&workload->scratch, SCRATCH_PAGES * page_size(), PAGES_BASE);
}

static void **line_of(const struct buffer *buffer, size_t index)
{
	return (void **)(buffer->start + index * LINE_SIZE);
}

/* Each line is put in after a random earlier one, which keeps it all a single cycle. */
static void link_lines(const struct buffer *buffer)
{
	*line_of(buffer, 0) = buffer->start;
	for (size_t index = 1; index < buffer->size / LINE_SIZE; index++) {
		void **earlier = line_of(buffer, scramble(index) % index);

		*line_of(buffer, index) = *earlier;
		*earlier = line_of(buffer, index);
	}
}

static void chase(struct workload *workload)
{
	size_t loads = workload->accesses;
	void **position = workload->position;

	while (loads--)
		position = *position;
	workload->position = position;
}

/* Spins, since a core that goes to sleep may lose its caches. */
static enum turn wait_while(const struct workload *workload, enum turn turn)
{
	enum turn now;

	do {
		now = __atomic_load_n(&workload->turn, __ATOMIC_ACQUIRE);
	} while (now == turn);
	return now;
}

static void give_turn(struct workload *workload, enum turn turn)
{
	__atomic_store_n(&workload->turn, turn, __ATOMIC_RELEASE);
}

static void *be_peer(void *argument)
{
	struct workload *workload = argument;

	move_to_cpu(workload->peer_cpu);
	while (wait_while(workload, TURN_OURS) == TURN_PEERS) {
		if (workload->role == PEER_WRITES)
			store_every(&workload->buffer, LINE_SIZE);
		else
			load_every_line(&workload->buffer);
		give_turn(workload, TURN_OURS);
	}
	return NULL;
}

static void let_peer_work(struct workload *workload)
{
	give_turn(workload, TURN_PEERS);
	wait_while(workload, TURN_PEERS);
	/* Reading leaves us our copies of the lines, so they have to be crowded out. */
	if (workload->role == PEER_READS)
		load_every_line(&workload->scratch);
}

static int start_peer(struct workload *workload, const struct topology *topology)
{
	int error = 0;

	if (workload->role == PEER_READS) {
		error = buffer_map(&workload->scratch,
				   4 * larger(topology->fills[LEVEL_L3], workload->buffer.size),
				   PAGES_TRANSPARENT);
		if (error)
			return error;
		store_every(&workload->scratch, LINE_SIZE);
	}
	/* After one lap the lines would be ours, and no longer the peer's. */
	workload->accesses = workload->buffer.size / LINE_SIZE;
	workload->prepare = let_peer_work;
	error = pthread_create(&workload->peer, NULL, be_peer, workload);
	workload->has_peer = !error;
	return error;
}

int workload_chase(struct workload *workload, const struct chase_plan *plan,
		   const struct topology *topology)
{
	/* Huge pages, so that the latency is not that of the page tables. */
	int error = begin(workload, chase, topology->fills[plan->level], PAGES_TRANSPARENT);

	if (error)
		return error;
	workload->position = line_of(&workload->buffer, 0);
	workload->role = plan->role;
	workload->peer_cpu = topology->cpus[plan->place];

	if (plan->role == PEER_OWNS)
		move_to_cpu(workload->peer_cpu);
	link_lines(&workload->buffer);
	move_to_cpu(topology->cpus[PLACE_HERE]);
	return plan->role > PEER_OWNS ? start_peer(workload, topology) : 0;
}

static void chase_among_hits(struct workload *workload)
{
	const u8 *near = workload->scratch.start;
	void **position = workload->position;

	for (size_t round = 0; round < LOADS_PER_STEP / ONE_SLOW_IN; round++) {
		position = __atomic_load_n(position, __ATOMIC_RELAXED);
		/* Or the loop's own instructions would be most of what is marked. */
#pragma GCC unroll 29
		for (size_t hit = 1; hit < ONE_SLOW_IN; hit++)
			__atomic_load_n(near + hit, __ATOMIC_RELAXED);
	}
	workload->position = position;
}

int workload_few_slow(struct workload *workload, const struct topology *topology)
{
	int error = workload_chase(workload, &(struct chase_plan){ LEVEL_MEMORY }, topology);

	workload->step = chase_among_hits;
	return error ?: buffer_map(&workload->scratch, page_size(), PAGES_BASE);
}

static void walk_pages(struct workload *workload)
{
	size_t size = workload->buffer.size, stride = workload->stride, offset = workload->offset;
	const u8 *start = workload->buffer.start;

	/* Adding the zero that was loaded makes each load wait for the last. */
	for (size_t loads = LOADS_PER_STEP; loads; loads--) {
		offset += stride + __atomic_load_n(start + offset, __ATOMIC_RELAXED);
		offset %= size;
	}
	workload->offset = offset;
}

int workload_walk_pages(struct workload *workload, size_t pages)
{
	int error = begin(workload, walk_pages, pages * page_size(), PAGES_UNWRITTEN);

	workload->stride = PAGE_STRIDE * page_size();
	for (size_t loads = 0; !error && loads < pages; loads += LOADS_PER_STEP)
		walk_pages(workload);
	return error;
}

static void update(struct workload *workload)
{
	u8 *end = workload->buffer.start + workload->buffer.size;

	for (u8 *byte = workload->buffer.start; byte < end; byte++)
		__atomic_store_n(byte, scramble(__atomic_load_n(byte, __ATOMIC_RELAXED) + 1),
				 __ATOMIC_RELAXED);
}

int workload_update(struct workload *workload)
{
	return begin(workload, update, SMALL_BUFFER, PAGES_BASE);
}

static void store(struct workload *workload)
{
	store_every(&workload->buffer, 1);
}

int workload_store(struct workload *workload)
{
	return begin(workload, store, SMALL_BUFFER, PAGES_BASE);
}

static void call_kernel(struct workload *workload)
{
	const struct buffer *buffer = &workload->buffer;

	/* The kernel faults on the first half as it fills it, and we on the second. */
	madvise(buffer->start, buffer->size, MADV_DONTNEED);
	if (read(workload->zero_fd, buffer->start, buffer->size / 2) < 0)
		return;
	store_every(buffer, LINE_SIZE);
	load_every_line(buffer);
}

int workload_call_kernel(struct workload *workload)
{
	int error = begin(workload, call_kernel, SCRATCH_PAGES * page_size(), PAGES_BASE);

	if (error)
		return error;
	workload->accesses = 2 * workload->buffer.size / LINE_SIZE;
	workload->zero_fd = open("/dev/zero", O_RDONLY | O_CLOEXEC);
	return workload->zero_fd < 0 ? errno : 0;
}

void workload_end(struct workload *workload)
{
	if (workload->has_peer) {
		give_turn(workload, TURN_OVER);
		pthread_join(workload->peer, NULL);
	}
	if (workload->zero_fd >= 0)
		close(workload->zero_fd);
	buffer_unmap(&workload->scratch);
	buffer_unmap(&workload->buffer);
}
