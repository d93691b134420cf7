// SPDX-License-Identifier: GPL-2.0
/* Opens events and reads their rings. */
#include <linux/bpf.h>

#include "sampler.h"

struct perf_event_attr sampling(uint32_t type, uint64_t config, uint64_t sample_type)
{
	return (struct perf_event_attr){
		.size		= PERF_ATTR_SIZE_VER5,
		.type		= type,
		.config		= config,
		.sample_type	= sample_type,
		.sample_period	= 1,
		.disabled	= 1,
	};
}

struct perf_event_attr user_faults(uint64_t sample_type)
{
	struct perf_event_attr attr = sampling(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN,
					       sample_type);

	attr.exclude_kernel = 1;
	return attr;
}

struct perf_event_attr marked(uint64_t sample_type)
{
	return sampling(PERF_TYPE_RAW, PM_MRK_INST_CMPL, sample_type);
}

void set_term(struct perf_event_attr *attr, const char *term, uint64_t value)
{
	const char *format = read_text(PMU_DIR "/format/%s", term);
	unsigned int low, high;

	CHECK(format);
	/* As perf, refuse a value that is wider than its field. */
	if (sscanf(format, "%*[^:]:%u-%u", &low, &high) == 2)
		CHECK(!(value >> (high - low) >> 1));
	if (sscanf(format, "config:%u", &low) == 1)
		attr->config |= value << low;
	else if (sscanf(format, "config1:%u", &low) == 1)
		attr->config1 |= value << low;
	else if (sscanf(format, "config2:%u", &low) == 1)
		attr->config2 |= value << low;
	else
		CHECK(!"a format that these tests know");
}

struct perf_event_attr with_term(struct perf_event_attr attr, const char *term, uint64_t value)
{
	set_term(&attr, term, value);
	return attr;
}

struct perf_event_attr named(const char *name, uint64_t sample_type)
{
	struct perf_event_attr attr = marked(sample_type);
	const char *alias = read_text(PMU_DIR "/events/%s", name);
	char *terms, *term;

	CHECK(alias);
	attr.config = 0;
	terms = strdupa(alias);
	while ((term = strsep(&terms, ","))) {
		const char *key = strsep(&term, "=");

		set_term(&attr, key, strtoull(term, NULL, 0));
	}
	return attr;
}

int open_event(const void *attr, pid_t pid, int cpu, int group_fd)
{
	int fd = syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, 0);

	return fd < 0 ? -errno : fd;
}

int open_self(const void *attr)
{
	return open_event(attr, 0, -1, -1);
}

int open_verdict(const void *attr)
{
	int fd = open_self(attr);

	return fd < 0 ? -fd : close(fd);
}

uint64_t count_of(int fd)
{
	uint64_t count;

	EQUAL(read(fd, &count, sizeof(count)), sizeof(count));
	return count;
}

struct sampler sampler_of(struct perf_event_attr attr, int fd, size_t ring_size)
{
	struct sampler sampler = { .attr = attr, .fd = fd, .ring_size = ring_size };

	if (fd < 0)
		fail_at(__FILE__, __LINE__, "perf_event_open: %s", strerrorname_np(-fd));
	sampler.ring = mmap(NULL, base_page_size() + ring_size,
			    attr.write_backward ? PROT_READ : PROT_READ | PROT_WRITE, MAP_SHARED,
			    fd, 0);
	CHECK(sampler.ring != MAP_FAILED);
	return sampler;
}

struct sampler sampler_start(struct perf_event_attr attr)
{
	size_t ring_size = attr.sample_stack_user > 1024 ? 1 << 22 : 1 << 18;
	struct sampler sampler = sampler_of(attr, open_self(&attr), ring_size);

	sampler_enable(&sampler, true);
	return sampler;
}

void sampler_enable(const struct sampler *sampler, bool on)
{
	CHECK(!ioctl(sampler->fd, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0));
}

void sampler_close(struct sampler *sampler)
{
	munmap(sampler->ring, base_page_size() + sampler->ring_size);
	close(sampler->fd);
}

void attach_bpf_returning(const struct sampler *sampler, int verdict)
{
	const struct bpf_insn program[] = {
		{ .code = BPF_ALU64 | BPF_MOV | BPF_K, .dst_reg = BPF_REG_0, .imm = verdict },
		{ .code = BPF_JMP | BPF_EXIT },
	};
	union bpf_attr attr;
	int fd;

	memset(&attr, 0, sizeof(attr));
	attr.prog_type = BPF_PROG_TYPE_PERF_EVENT;
	attr.insns = (uintptr_t)program;
	attr.insn_cnt = ARRAY_SIZE(program);
	attr.license = (uintptr_t)"GPL";
	fd = syscall(SYS_bpf, BPF_PROG_LOAD, &attr, sizeof(attr));
	if (fd < 0 && errno == EINVAL)
		skip("the kernel has no CONFIG_BPF_EVENTS");
	CHECK(!ioctl(sampler->fd, PERF_EVENT_IOC_SET_BPF, fd));
}

/* A backward ring is read once, newest first, after its event is disabled. */
static const struct perf_event_header *next_record(struct sampler *sampler)
{
	static uint64_t record[65536 / sizeof(uint64_t)];
	const char *data = (char *)sampler->ring + base_page_size();
	uint64_t head = __atomic_load_n(&sampler->ring->data_head, __ATOMIC_ACQUIRE);
	bool backward = sampler->attr.write_backward;
	uint64_t left = (backward ? -head : head) - sampler->position;
	size_t offset = ((backward ? head : 0) + sampler->position) % sampler->ring_size;
	size_t size, to_end = sampler->ring_size - offset;

	if (!left)
		return NULL;

	size = ((const struct perf_event_header *)(data + offset))->size;
	CHECK(size >= sizeof(struct perf_event_header) && size <= left && size % 8 == 0);
	memcpy(record, data + offset, size < to_end ? size : to_end);
	if (size > to_end)
		memcpy((char *)record + to_end, data, size - to_end);

	sampler->position += size;
	if (!backward)
		__atomic_store_n(&sampler->ring->data_tail, sampler->position, __ATOMIC_RELEASE);
	return (const struct perf_event_header *)record;
}

bool sampler_next(struct sampler *sampler, struct sample *sample)
{
	const struct perf_event_header *header;

	while ((header = next_record(sampler))) {
		CHECK(header->type && header->type < PERF_RECORD_MAX);
		if (header->type == PERF_RECORD_LOST)
			sampler->lost += ((const uint64_t *)header)[2];
		if (header->type == PERF_RECORD_THROTTLE)
			sampler->throttles++;
		if (header->type == PERF_RECORD_SAMPLE) {
			*sample = parse_sample(&sampler->attr, header);
			return true;
		}
	}
	return false;
}

unsigned int sampler_drain(struct sampler *sampler)
{
	unsigned int count = 0;
	struct sample sample;

	while (sampler_next(sampler, &sample))
		count++;
	return count;
}

struct sample sampler_only(struct sampler *sampler)
{
	struct sample sample;

	CHECK(sampler_next(sampler, &sample));
	EQUAL(sampler_drain(sampler), 0);
	return sample;
}

struct sample sampler_find(struct sampler *sampler, const void *address)
{
	struct sample sample;

	do
		CHECK(sampler_next(sampler, &sample));
	while (sample.addr != (uintptr_t)address);
	return sample;
}
