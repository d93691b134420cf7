/* SPDX-License-Identifier: GPL-2.0 */
/* Events and their records.  Shares no code with the checker, so that each can judge the other. */
#ifndef SAMPLER_H
#define SAMPLER_H

#include <linux/perf_event.h>

#include "../../expected/data-src.h"
#include "../../stimulus/stimulus.h"
#include "pmutest.h"

#define PAGE_SIZES	(PERF_SAMPLE_DATA_PAGE_SIZE | PERF_SAMPLE_CODE_PAGE_SIZE)
#define NEW_TYPES	(PAGE_SIZES | PERF_SAMPLE_WEIGHT_STRUCT)
#define MEMORY_FIELDS	(PERF_SAMPLE_ADDR | PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC)

#define PM_MRK_INST_CMPL	0x401e0
#define PM_LD_MISS_L1		0x400f0
#define LINEAR_ADDRESS		0xc000000002000000

struct sample {
	uint64_t ip, addr, period, weight, data_src, transaction, phys_addr;
	uint64_t data_page_size, code_page_size, aux_size, stack_size, last_register;
	const uint64_t *user_registers, *intr_registers;	/* valid until the next sample */
	uint32_t pid;
	uint16_t size;
	uint16_t fixed_size;	/* without callchain and stack, which differ from run to run */
};

struct sampler {
	struct perf_event_attr attr;
	int fd;
	struct perf_event_mmap_page *ring;
	size_t ring_size;
	uint64_t position;
	uint64_t lost, throttles;
};

/* Each samples every occurrence, and starts disabled. */
struct perf_event_attr sampling(uint32_t type, uint64_t config, uint64_t sample_type);
struct perf_event_attr user_faults(uint64_t sample_type);
struct perf_event_attr marked(uint64_t sample_type);
struct perf_event_attr named(const char *name, uint64_t sample_type);
struct perf_event_attr with_term(struct perf_event_attr attr, const char *term, uint64_t value);
void set_term(struct perf_event_attr *attr, const char *term, uint64_t value);

/* Return the descriptor or a negative errno. */
int open_event(const void *attr, pid_t pid, int cpu, int group_fd);
int open_self(const void *attr);
/* 0 or the errno. */
int open_verdict(const void *attr);
uint64_t count_of(int fd);

struct sampler sampler_of(struct perf_event_attr attr, int fd, size_t ring_size);
struct sampler sampler_start(struct perf_event_attr attr);
void sampler_enable(const struct sampler *sampler, bool on);
void sampler_close(struct sampler *sampler);
void attach_bpf_returning(const struct sampler *sampler, int verdict);

/* All fail the case on a malformed record. */
bool sampler_next(struct sampler *sampler, struct sample *sample);
struct sample sampler_only(struct sampler *sampler);
struct sample sampler_find(struct sampler *sampler, const void *address);
unsigned int sampler_drain(struct sampler *sampler);

/* record.c */
struct sample parse_sample(const struct perf_event_attr *attr,
			   const struct perf_event_header *header);

/* stimulate.c: made-up registers, through a real interrupt. */
struct stimulus user_access(uint64_t sier, const void *address);
uint64_t fire(struct stimulus stimulus);
/* An L2 hit of that TYPE and MMCRA_LATENCY(); and how many samples it gave. */
void fire_access(unsigned int type, uint64_t latency);
unsigned int samples_after(struct sampler *sampler, unsigned int type, uint64_t latency);
struct settings current_settings(void);

#endif
