// SPDX-License-Identifier: GPL-2.0
/*
 * The overflow handlers: filter a sample, fill it, and pass it to the kernel.
 *
 * They run in the PMU interrupt, which is an NMI where interrupts were masked.
 * They take no lock and allocate nothing.
 */
#include "chip.h"
#include "compat/kernel.h"
#include "event-code.h"
#include "filter.h"
#include "include/address.h"
#include "overflow.h"
#include "registers.h"
#include "sample-regs.h"
#include "writer.h"

#define WEIGHT_FIELDS	(PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT)
#define ADDRESS_FIELDS	(PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE)
#define MEMORY_FIELDS	(ADDRESS_FIELDS | PERF_SAMPLE_DATA_SRC | WEIGHT_FIELDS)

/* What the driver leaves where SDAR is not valid, and where it saw no need to read it. */
#define NO_ADDRESS	U64_MAX

/* The upper half of WEIGHT_STRUCT. */
#define CYCLES_FIELDS	mem_src_cycles(U64_MAX, U64_MAX, U64_MAX)

static noinline void mend_address_and_write(struct perf_event *event, struct perf_sample_data *data,
					    struct pt_regs *regs)
{
	u64 address = data->addr;

	if (address == NO_ADDRESS) {
		bool valid = !MEM_SRC_MMCRA_SAMPLING(pmuext_saved_mmcra(regs)) ||
			     MEM_SRC_SIER_SDAR_VALID(pmuext_saved_sier(regs));

		address = valid && backport_needs_sdar(event) ? pmuext_sampled_sdar(regs) : 0;
	}
	data->addr = pmuext_visible_address(event, address);

	/* For a BPF program the core has already worked these out, from the driver's address. */
	pmuext_mark_unfilled(data, PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE);
	pmuext_request_of(event)->write(event, data, regs);
}

static __always_inline void fill_and_write(struct perf_event *event, struct perf_sample_data *data,
					   struct pt_regs *regs, u64 data_src, u64 txn, u64 weight)
{
	data->data_src.val = data_src;
	data->txn = txn;
	pmuext_weight(data) = weight;
	pmuext_mark_filled(data, PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_TRANSACTION | WEIGHT_FIELDS);

	if (likely(pmuext_is_user_address(data->addr)))
		pmuext_request_of(event)->write(event, data, regs);
	else
		mend_address_and_write(event, data, regs);
}

static u64 pipeline_cycles(const struct pmuext_request *request,
			   const struct perf_sample_data *data, const struct pt_regs *regs)
{
	const u64 sier = pmuext_saved_sier(regs), mmcra = pmuext_saved_mmcra(regs);

	if (request->drivers_cycles)
		return mem_src_cycles(sier, mmcra, U64_MAX) & pmuext_weight(data);
	return mem_src_cycles(sier, mmcra, pmuext_sampled_sier2(regs));
}

static noinline notrace void marked_overflow(struct perf_event *event,
					     struct perf_sample_data *data, struct pt_regs *regs)
{
	const struct pmuext_request *request = pmuext_request_of(event);
	const u64 sier = pmuext_saved_sier(regs), mmcra = pmuext_saved_mmcra(regs);
	/* Not if another event has the threshold counter measure something else. */
	const bool timed = (mmcra & PMUEXT_MMCRA_THRESHOLD) == request->threshold;
	const struct mem_src_decoder *decoder = request->decoder;
	const struct pmuext_cpu *cpu = request->cpu;
	u64 data_src, weight;

	if (unlikely(mfspr(SPRN_PVR) != request->pvr)) {
		cpu = pmuext_cpu_now();
		decoder = pmuext_decoder_of(cpu);
	}

	data_src = mem_src_data_src(decoder, sier, mmcra);
	weight = timed ? mem_src_latency(decoder, sier, mmcra) : 0;
	if (pmuext_has_sier2(cpu))
		weight |= pipeline_cycles(request, data, regs);

	if (pmuext_filter_discards(request, data_src, weight)) {
		pmuext_discard(event);
		return;
	}

	if (!(event->attr.sample_type & PERF_SAMPLE_WEIGHT_STRUCT))
		weight &= ~CYCLES_FIELDS;
	fill_and_write(event, data, regs, data_src, request->disguised ? data_src : 0, weight);
}

/* A short cut for perf mem's samples: no filter, no SIER2 to read, and no TRANSACTION to keep. */
static notrace void usual_overflow(struct perf_event *event, struct perf_sample_data *data,
				   struct pt_regs *regs)
{
	const struct pmuext_request *request = pmuext_request_of(event);
	const u64 sier = pmuext_saved_sier(regs), mmcra = pmuext_saved_mmcra(regs);
	u64 data_src, weight;

	if (unlikely(mfspr(SPRN_PVR) != request->pvr || !MEM_SRC_MMCRA_SAMPLING(mmcra) ||
		     (mmcra & PMUEXT_MMCRA_THRESHOLD) != request->threshold ||
		     MEM_SRC_SIER_TYPE(sier) == MEM_SRC_TYPE_RESERVED)) {
		marked_overflow(event, data, regs);
		return;
	}

	weight = pmuext_weight(data) & request->drivers_cycles;
	weight |= mem_src_latency(request->decoder, sier, mmcra);
	data_src = mem_src_data_src(request->decoder, sier, mmcra);
	fill_and_write(event, data, regs, data_src, data_src, weight);
}

/* SIER and MMCRA describe no instruction, or one that another event marked. */
static notrace void unmarked_overflow(struct perf_event *event, struct perf_sample_data *data,
				      struct pt_regs *regs)
{
	fill_and_write(event, data, regs, MEM_SRC_NA,
		       pmuext_request_of(event)->disguised ? MEM_SRC_NA : 0, 0);
}

/* Not where the driver, going by the mode, would drop the chip's larx and stcx as reserved. */
static bool shows_bpf_data_src(const struct pmuext_cpu *cpu)
{
	return PMUEXT_BPF_READS_DATA_SRC &&
	       (pmuext_driver.mode == PMUEXT_ISA_3_1 || !cpu || !cpu->registers->has_larx_stcx);
}

/*
 * Given DATA_SRC, the driver decodes a value that we would overwrite, and some
 * drivers discard the sample if SIER TYPE is 0, as it nearly always is for an
 * unmarked event.  TRANSACTION is the next word of a record, so asking for that
 * instead gives the same layout without the driver's knowing.
 */
static bool disguise_data_src(struct perf_event_attr *attr)
{
	const u64 both = PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_TRANSACTION;

	if ((attr->sample_type & both) != PERF_SAMPLE_DATA_SRC)
		return false;
	attr->sample_type ^= both;
	return true;
}

void pmuext_overflow_attach(struct perf_event *event, perf_overflow_handler_t handler)
{
	struct pmuext_request *request = pmuext_request_of(event);

	request->decoder = pmuext_decoder_of(request->cpu);
	request->write = pmuext_regs_can_leak(event) ? pmuext_write_without_kernel_regs :
						       pmuext_record_writer(event);
	if (handler == unmarked_overflow || !shows_bpf_data_src(request->cpu))
		request->disguised = disguise_data_src(&event->attr);
	event->overflow_handler = handler;
}

static perf_overflow_handler_t choose_marked(const struct perf_event *event,
					     struct pmuext_request *request)
{
	const u64 type = event->attr.sample_type;
	bool reads_sier2 = (type & PERF_SAMPLE_WEIGHT_STRUCT) && pmuext_has_sier2(request->cpu);

	if (reads_sier2 && PMUEXT_DRIVER_FILLS_WEIGHT_STRUCT && pmuext_driver_knows(request->cpu)) {
		request->drivers_cycles = CYCLES_FIELDS;
		reads_sier2 = false;
	}

	/* The core queues that signal before the handler runs, and it cannot be taken back. */
	if (pmuext_has_filter(request) && pmuext_sends_sigtrap(event))
		return ERR_PTR(-EOPNOTSUPP);

	if (pmuext_has_filter(request) || reads_sier2) {
		request->watched = true;
		return marked_overflow;
	}
	return type & PERF_SAMPLE_TRANSACTION ? marked_overflow : usual_overflow;
}

static bool needs_handler(const struct perf_event *event)
{
	return (event->attr.sample_type & MEMORY_FIELDS) || backport_writes_record(event) ||
	       pmuext_regs_can_leak(event);
}

perf_overflow_handler_t pmuext_overflow_choose(const struct perf_event *event,
					       struct pmuext_request *request)
{
	const bool marked = MEM_SRC_EVENT_MARKED(event->hw.config);

	if (!event->attr.sample_period)
		return NULL;
	if (!needs_handler(event) && !pmuext_has_filter(request))
		return NULL;

	if (marked && request->need == PMUEXT_THRESHOLD_UNSET &&
	    (event->attr.sample_type & WEIGHT_FIELDS))
		pmuext_wish_for_latency(request);

	request->watched |= backport_needs_sdar(event);
	return marked ? choose_marked(event, request) : unmarked_overflow;
}
