// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a sample on an old kernel.  The kernel's own writer does all that it knows and
 * can do safely; the page sizes follow, where mainline puts them.
 */
#include <linux/rcupdate.h>

#include "../include/address.h"
#include "backport.h"
#include "page-walk.h"
#include "symbols.h"

#define MAX_RECORD_SIZE	round_down(U16_MAX, sizeof(u64))

/* In a record, the words just before the sizes, unless one of the second kind lies between. */
#define PLAIN_WORDS	(PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_TRANSACTION)
#define LATER_FIELDS	(PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_CGROUP)

#if defined(PROBED_DATA_PAGE_SIZE_MISSING) && defined(PROBED_CODE_PAGE_SIZE_NATIVE)
#error "the data page size cannot be added: the kernel writes the code page size, which follows it"
#endif

static BACKPORT_POINTER(perf_prepare_sample) kernel_perf_prepare_sample __read_mostly;
static BACKPORT_POINTER(perf_instruction_pointer) kernel_perf_instruction_pointer __read_mostly;
static BACKPORT_POINTER(perf_output_begin_forward) kernel_perf_output_begin_forward __read_mostly;
static BACKPORT_POINTER(perf_output_begin_backward) kernel_perf_output_begin_backward __read_mostly;
static BACKPORT_POINTER(perf_output_sample) kernel_perf_output_sample __read_mostly;
static BACKPORT_POINTER(perf_output_copy) kernel_perf_output_copy __read_mostly;
static BACKPORT_POINTER(perf_output_end) kernel_perf_output_end __read_mostly;

static int output_begin(struct perf_output_handle *handle, struct perf_sample_data *data,
			struct perf_event *event, unsigned int size)
{
	typeof(kernel_perf_output_begin_forward) begin = kernel_perf_output_begin_forward;

	if (unlikely(is_write_backward(event)))
		begin = kernel_perf_output_begin_backward;
#ifdef PROBED_OUTPUT_BEGIN_WITH_DATA
	return begin(handle, data, event, size);
#else
	return begin(handle, event, size);
#endif
}

/* The kernel's copy is dear for a few words, and is needed only across a page's end. */
static void output_tail(struct perf_output_handle *handle, const u64 *tail, unsigned int words)
{
	u64 *to = handle->addr;

	if (unlikely(handle->size < words * sizeof(u64)))
		kernel_perf_output_copy(handle, tail, words * sizeof(u64));
	else
		while (words--)
			WRITE_ONCE(to[words], tail[words]);
}

/*
 * A stack dump grows until the record's 16-bit length is used up, and the kernel
 * may then add more and wrap it.  Returns the length, with the dump cut to fit.
 */
static unsigned int fit_stack_dump(struct perf_sample_data *data, unsigned int kernel_size,
				   unsigned int added)
{
	unsigned int size = kernel_size + added;

	/* For an empty dump the kernel reserves one word but writes two.  Ask for a short one. */
	if (!data->stack_user_size && data->regs_user.regs) {
		data->stack_user_size = sizeof(u64);
		return size + 2 * sizeof(u64);
	}

	if (kernel_size < data->stack_user_size)
		size += U16_MAX + 1;
	if (size <= MAX_RECORD_SIZE || size - MAX_RECORD_SIZE >= data->stack_user_size)
		return size;

	data->stack_user_size -= size - MAX_RECORD_SIZE;
	return MAX_RECORD_SIZE;
}

static u64 page_size_at(u64 address)
{
	if (unlikely(!pmuext_is_user_address(address)))
		return backport_kernel_page_size(address);
	return backport_user_page(address).size;
}

/*
 * To find a physical address the kernel takes a reference on the page.  Before Linux 5.16,
 * "perf/core: Avoid put_page() when GUP fails", it drops one even if it was refused, as it is
 * while a huge page is being split.  The page is then freed in use.  So the kernel is
 * not shown a user's address.
 */
static noinline void prepare_with_physical_address(struct perf_event_header *header,
						   struct perf_sample_data *data,
						   struct perf_event *event, struct pt_regs *regs)
{
	const u64 address = data->addr;
	const struct backport_page page = backport_user_page(address);

	data->addr = 0;
	kernel_perf_prepare_sample(header, data, event, regs);
	data->addr = address;
	data->phys_addr = page.physical_address;
#ifdef PROBED_DATA_PAGE_SIZE_NATIVE
	data->data_page_size = page.size;
#endif
}

/* A store each, where the kernel would call memcpy(). */
static u64 *take_plain_words(u64 *word, const struct perf_sample_data *data, u64 type)
{
	if (type & PERF_SAMPLE_WEIGHT)
		*word++ = pmuext_weight(data);
	if (type & PERF_SAMPLE_DATA_SRC)
		*word++ = data->data_src.val;
	if (type & PERF_SAMPLE_TRANSACTION)
		*word++ = data->txn;
	return word;
}

notrace void backport_write_record(struct perf_event *event, struct perf_sample_data *data,
				   struct pt_regs *regs)
{
	const u64 type = event->attr.sample_type;
	u64 tail[6], *sizes = tail, *end, taken = 0;
	struct perf_output_handle handle;
	struct perf_event_header header;
	unsigned int size;

	/* For the callchain buffers. */
	rcu_read_lock();
	if ((type & PERF_SAMPLE_PHYS_ADDR) && pmuext_is_user_address(data->addr))
		prepare_with_physical_address(&header, data, event, regs);
	else
		kernel_perf_prepare_sample(&header, data, event, regs);

	if (!(type & LATER_FIELDS)) {
		sizes = take_plain_words(tail, data, type);
		taken = PLAIN_WORDS;
	}

	end = sizes;
	if (type & BACKPORT_LACKED_SIZES & PERF_SAMPLE_DATA_PAGE_SIZE)
		*end++ = page_size_at(data->addr);
	if (type & BACKPORT_LACKED_SIZES & PERF_SAMPLE_CODE_PAGE_SIZE) {
		u64 ip = type & PERF_SAMPLE_IP ? data->ip : kernel_perf_instruction_pointer(regs);

		*end++ = page_size_at(pmuext_visible_address(event, ip));
	}

	size = header.size + (end - sizes) * sizeof(u64);
	if (unlikely(type & PERF_SAMPLE_STACK_USER))
		size = fit_stack_dump(data, header.size, (end - sizes) * sizeof(u64));

	/* The length of the AUX data, always 0 beside our sizes, belongs after them. */
	if (unlikely(type & PERF_SAMPLE_AUX) && end != sizes) {
		*end++ = 0;
		taken |= PERF_SAMPLE_AUX;
	}

	header.size = size;
	if (likely(size <= MAX_RECORD_SIZE) && !output_begin(&handle, data, event, size)) {
		/* Not earlier: reporting lost records sets the type again. */
		data->type &= ~taken;
		kernel_perf_output_sample(&handle, &header, data, event);
		output_tail(&handle, tail, end - tail);
		kernel_perf_output_end(&handle);
	}
	rcu_read_unlock();
}

notrace void backport_software_overflow(struct perf_event *event, struct perf_sample_data *data,
					struct pt_regs *regs)
{
	const u64 address = data->addr;

	data->addr = pmuext_visible_address(event, address);
	backport_write_record(event, data, regs);
	/* All the listeners of a software event are given the same data. */
	data->addr = address;
}

int __init backport_record_init(void)
{
	static const struct backport_function functions[] __initconst = {
		BACKPORT_FUNCTION(perf_prepare_sample),
		BACKPORT_FUNCTION(perf_instruction_pointer),
		BACKPORT_FUNCTION(perf_output_begin_forward),
		BACKPORT_FUNCTION(perf_output_begin_backward),
		BACKPORT_FUNCTION(perf_output_sample),
		BACKPORT_FUNCTION(perf_output_copy),
		BACKPORT_FUNCTION(perf_output_end),
	};
	int err = backport_symbols_init();

	if (err)
		return err;

	backport_page_walk_init();
	return backport_find_functions(functions, ARRAY_SIZE(functions));
}
