// SPDX-License-Identifier: GPL-2.0
/*
 * transcript SEED COUNT: opens random attrs, valid or not, and prints each verdict
 * and the shape of a record.  The host compares what two kernels print.
 */
#include "sampler.h"

static uint64_t seed;

static uint64_t below(uint64_t limit)
{
	return (next_random(&seed) >> 8) % limit;
}

static bool rarely(void)
{
	return !below(24);
}

static struct perf_event_attr random_attr(void)
{
	static const uint32_t sizes[] = { 0, 64, 80, 96, 104, 112, 40 };
	struct perf_event_attr attr = below(3) ? user_faults(0) : marked(0);

	if (attr.type == PERF_TYPE_SOFTWARE && rarely())
		attr.config = below(2) ? PERF_COUNT_SW_DUMMY : 1000;
	attr.size = below(8) ? PERF_ATTR_SIZE_VER6 : sizes[below(ARRAY_SIZE(sizes))];
	attr.sample_type = below(PERF_SAMPLE_WEIGHT_STRUCT << 1);
	if (below(8))
		attr.sample_type &= ~(PERF_SAMPLE_BRANCH_STACK |
				      (below(2) ? PERF_SAMPLE_WEIGHT : PERF_SAMPLE_WEIGHT_STRUCT));
	attr.sample_type |= (uint64_t)rarely() << (32 + below(32));
	attr.read_format = below(PERF_FORMAT_GROUP << 1) | rarely() << 8;
	attr.branch_sample_type = rarely() ? 0 : PERF_SAMPLE_BRANCH_ANY;
	attr.sample_regs_user = rarely() ? 0 : 1 + below(1 << 20);
	attr.sample_regs_intr = rarely() ? 0 : 1 + below(1 << 20);
	attr.sample_stack_user = rarely() ? below(1 << 17) : 8 * below(512);
	attr.aux_sample_size = rarely() * 64;
	attr.sample_period = rarely() ? below(2) << 63 : 1;
	attr.inherit = !below(4);
	attr.write_backward = !below(4);
	attr.sample_id_all = below(2);
	attr.exclude_kernel = attr.type == PERF_TYPE_SOFTWARE || below(2);
	attr.use_clockid = rarely();
	attr.clockid = below(3);

	memset((char *)&attr + (attr.size ?: 64), 0, sizeof(attr) - (attr.size ?: 64));

	/* Stock records are malformed with an empty dump, or with more after a full one. */
	if (!attr.sample_stack_user)
		attr.sample_type &= ~PERF_SAMPLE_STACK_USER;
	if (attr.sample_stack_user > 60000)
		attr.sample_type &= ~(PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_AUX);
	return attr;
}

static void print_record(struct perf_event_attr attr, int fd, const struct pages *pages)
{
	struct sampler sampler = sampler_of(attr, fd, 1 << 18);
	struct stimulus load = user_access(SIER(TYPE_LOAD, 1, 0), pages->start);
	struct sample sample = {};

	load.mmcra = MMCRA_LATENCY(77, 1);
	if (attr.type == PERF_TYPE_RAW)
		touch(pages->start);
	else
		CHECK(!madvise(pages->start, pages->page_size, MADV_DONTNEED));

	sampler_enable(&sampler, true);
	if (attr.type == PERF_TYPE_RAW)
		fire(load);
	else
		touch(pages->start);
	sampler_enable(&sampler, false);

	printf(" %s", sampler_next(&sampler, &sample) ? pages->kind : "none");
	printf(" size %u stack %d address %d weight %u pages %" PRIu64 " %" PRIu64,
	       sample.fixed_size, !!sample.stack_size, sample.addr == (uintptr_t)pages->start,
	       (uint32_t)sample.weight, sample.data_page_size, sample.code_page_size);
	sampler_drain(&sampler);
	sampler_close(&sampler);
}

TOOL(transcript)
{
	const struct pages *kinds = map_every_kind();

	seed = atoi(argv[0]);
	pin_to_cpu(0);
	/* So that the only fault is the one that is meant. */
	CHECK(!mlockall(MCL_CURRENT) && !munlockall());

	for (int i = 0; i < atoi(argv[1]); i++) {
		struct perf_event_attr attr = random_attr();
		const struct pages *pages = &kinds[!below(16)];
		int fd = open_event(&attr, 0, 0, -1);

		printf("%d type %u sample_type %" PRIx64 ": %s", i, attr.type,
		       (uint64_t)attr.sample_type, fd < 0 ? strerrorname_np(-fd) : "opened");
		if (fd >= 0)
			print_record(attr, fd, pages);
		putchar('\n');
	}
	return 0;
}
