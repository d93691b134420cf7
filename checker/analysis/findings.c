// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>

#include "analysis/findings.h"
#include "analysis/register-leak.h"
#include "analysis/release-encodings.h"
#include "perfdata/intel-evt.h"
#include "util/alloc.h"

#define MMCRA_SAMPLING 1

static const struct {
	const char *id, *title;
} kinds[FINDING_KINDS] = {
	[FAULT_MALFORMED]	= { "malformed-record", "malformed record" },
	[FAULT_UNDEFINED]	= { "undefined-data-src", "undefined data_src" },
	[FAULT_CONTRADICTORY]	= { "contradictory-data-src", "contradictory data_src" },
	[FAULT_PAGE_SIZE]	= { "impossible-page-size", "impossible page size" },
	[FAULT_KERNEL_ADDRESS]	= { "kernel-address", "kernel address in a user-only event" },
	[FAULT_KERNEL_REGISTER]	= { "kernel-register", "kernel address in a user-only register" },
	[FAULT_SOURCE_MISMATCH]	= { "data-src-mismatch", "data_src is not what the registers say" },
	[FAULT_WEIGHT_MISMATCH]	= { "weight-mismatch", "weight is not what the registers say" },
	[FAULT_INVALID_ADDRESS]	= { "invalid-address", "address that SIER does not mark valid" },
	[FAULT_WRONG_ACCESS]	= { "wrong-access", "load in an event for stores, or the reverse" },
	[FAULT_WRONG_SOURCE]	= { "wrong-source", "source other than the event's" },
	[FAULT_TOO_FAST]	= { "below-ldlat", "access that is faster than ldlat" },
	[FAULT_EVD_COUNT]	= { "evd-count", "Event Trace sample of the wrong length" },
	[NOTE_MISLEADING]	= { "misleads-c2c", "data_src that misleads perf c2c" },
	[NOTE_WRONG_TABLE]	= { "power9-table", "POWER10 sample decoded as POWER9's" },
	[NOTE_PROPOSED]		= { "onchip-lvlnum", "mem_lvl_num 5 or 6 on POWER" },
	[NOTE_SKID]		= { "skid", "user-only event that skidded into the kernel" },
	[NOTE_KERNEL_TOUCHED]	= { "kernel-touched", "user program faulted on a kernel address" },
	[NOTE_KERNEL_REGISTER]	= { "unhidden-register", "kernel address in a user-only register" },
	[NOTE_UNKNOWN_CPU]	= { "unknown-cpu", "registers that were not decoded" },
};

const char *finding_id(enum finding_kind kind)
{
	return kinds[kind].id;
}

const char *finding_title(enum finding_kind kind)
{
	return kinds[kind].title;
}

struct findings *findings_new(const struct position *position, enum mem_src_onchip onchip)
{
	struct findings *findings = allocate(1, sizeof(*findings));

	findings->position = position;
	findings->meanings.onchip = onchip;
	return findings;
}

void findings_set_platform(struct findings *findings, const struct platform *platform)
{
	findings->cpu = platform->cpu;
	findings->is_power = platform_is_power(platform);
	findings->page_sizes = platform_page_sizes(platform);
	findings->kernel_bits = platform_kernel_bits(platform);
	for (size_t onchip = 0; findings->cpu && onchip < ARRAY_SIZE(findings->decoders); onchip++)
		mem_src_init(&findings->decoders[onchip], findings->cpu->registers, onchip);
}

/* Returns true for the first occurrence, whose example the caller then writes. */
static bool count_finding(struct finding *finding, const struct position *position)
{
	if (finding->count++)
		return false;
	finding->first = *position;
	return true;
}

void found(struct findings *findings, enum finding_kind kind, const char *format, ...)
{
	struct finding *finding = &findings->kinds[kind];
	va_list args;

	if (!count_finding(finding, findings->position))
		return;
	va_start(args, format);
	vsnprintf(finding->example, sizeof(finding->example), format, args);
	va_end(args);
}

void inspect_malformed(struct findings *findings, const char *flaw)
{
	found(findings, FAULT_MALFORMED, "%s", flaw);
}

u64 count_faults(const struct findings *findings)
{
	u64 faults = 0;

	for (enum finding_kind kind = 0; kind < FIRST_NOTE; kind++)
		faults += findings->kinds[kind].count;
	return faults;
}

static void inspect_data_src(struct findings *findings, const struct meaning *meaning)
{
	u64 value = meaning->value;

	if (meaning->undefined)
		found(findings, FAULT_UNDEFINED, "0x%llx: %s", value, meaning->undefined);
	else if (meaning->contradiction)
		found(findings, FAULT_CONTRADICTORY, "0x%llx: %s", value, meaning->contradiction);
	else if (!findings->is_power)
		return;
	else if (meaning->misleads)
		found(findings, NOTE_MISLEADING, "0x%llx: %s", value,
		      findings->kinds[NOTE_MISLEADING].count ? "" : data_src_advice(meaning).text);
	else if (meaning->proposed && findings->meanings.onchip != MEM_SRC_ONCHIP_LVLNUM)
		found(findings, NOTE_PROPOSED,
		      "0x%llx: if the module had onchip=lvlnum, give --onchip=lvlnum", value);
}

static bool is_page_size(const struct findings *findings, u64 size)
{
	return !(size & (size - 1)) && !(size & ~findings->page_sizes);
}

static void inspect_page_sizes(struct findings *findings, const struct sample *sample)
{
	u64 data = sample->data_page_size, code = sample->code_page_size;

	if (!is_page_size(findings, data))
		found(findings, FAULT_PAGE_SIZE, "a data page of %llu bytes", data);
	else if (!is_page_size(findings, code))
		found(findings, FAULT_PAGE_SIZE, "a code page of %llu bytes", code);
	else if (data && !sample->addr && sample_has(sample, PERF_SAMPLE_ADDR))
		found(findings, FAULT_PAGE_SIZE, "a data page of %llu bytes for no address", data);
}

static bool in_kernel(const struct findings *findings, u64 address)
{
	return findings->kernel_bits && (address & findings->kernel_bits) == findings->kernel_bits;
}

static void inspect_register_leak(struct findings *findings, const struct sample *sample)
{
	struct register_leak leak;

	if (!find_register_leak(sample, &leak))
		return;
	for (enum module_release release = 0; release < RELEASE_COUNT; release++) {
		struct finding *finding = release >= leak.hidden_since ?
					  &findings->register_leaks[release].fault :
					  &findings->register_leaks[release].note;

		if (count_finding(finding, findings->position))
			format_register_leak(finding->example, sizeof(finding->example), &leak,
					     sample->event->name);
	}
}

void classify_register_leaks(struct findings *findings)
{
	enum module_release release = findings->oldest_release;

	findings->kinds[FAULT_KERNEL_REGISTER] = findings->register_leaks[release].fault;
	findings->kinds[NOTE_KERNEL_REGISTER] = findings->register_leaks[release].note;
}

static void inspect_user_only(struct findings *findings, const struct sample *sample)
{
	const struct event_desc *event = sample->event;
	/* This event fires before the kernel looks at the address, which is the program's own. */
	bool any_fault = event->type == PERF_TYPE_SOFTWARE &&
			 event->config == PERF_COUNT_SW_PAGE_FAULTS;
	enum finding_kind kind = any_fault ? NOTE_KERNEL_TOUCHED : FAULT_KERNEL_ADDRESS;
	/* For an unmarked event, POWER's driver may take ip and mode from different moments. */
	bool skidded = sample->cpumode != PERF_RECORD_MISC_USER ||
		       (findings->is_power && event_is_core(event) && !event_is_marked(event));

	if (sample->cpumode >= PERF_RECORD_MISC_GUEST_KERNEL)
		return;
	if (sample_has_address(sample) && in_kernel(findings, sample->addr))
		found(findings, kind, "data address 0x%llx in %s", sample->addr, event->name);
	else if (in_kernel(findings, sample->ip))
		found(findings, skidded ? NOTE_SKID : kind, "instruction address 0x%llx in %s",
		      sample->ip, event->name);
	if (findings->is_power && sample_has(sample, PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_REGS_USER))
		inspect_register_leak(findings, sample);
}

/* What the registers make of a sample. */
struct decoded {
	u64 data_src, latency, cycles;
};

static struct decoded decode(const struct mem_src_decoder *decoder,
			     const struct power_registers *registers, u64 mmcra)
{
	return (struct decoded){
		.data_src = mem_src_data_src(decoder, registers->sier, mmcra),
		.latency = mem_src_latency(decoder, registers->sier, mmcra),
		.cycles = mem_src_cycles(registers->sier, mmcra, registers->sier2),
	};
}

/* Converts @data_src, the current decoding of @sier, to the release that wrote @meaning. */
static u64 encode_for_release(const struct findings *findings, const struct meaning *meaning,
			      u64 sier, u64 data_src)
{
	enum mem_source source = mem_src_source(findings->cpu->registers, sier);
	enum module_release release = meaning->newest_release;

	return (data_src & (data_src_mask(FIELD_OP) | data_src_mask(FIELD_LOCK))) |
	       release_encode_source(release, source, meaning->proposed) |
	       release_encode_translation(release, mem_src_translation(sier));
}

static bool stock_agrees(struct findings *findings, const struct meaning *meaning, u64 sier,
			 const struct decoded *decoded, bool may_be_blank)
{
	u64 kinds_of_access = PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE;
	u64 access = meaning->value & kinds_of_access;
	enum mem_source source = mem_src_source(findings->cpu->registers, sier);

	if (!access && data_src_field(meaning->value, FIELD_LVL) <= PERF_MEM_LVL_NA &&
	    (may_be_blank || decoded->data_src == MEM_SRC_NA))
		return true;
	if (decoded->data_src == MEM_SRC_NA || access != (decoded->data_src & kinds_of_access))
		return false;
	if (meaning->sources & 1U << source)
		return true;

	/* Kernels of 5.10's age know only the oldest table, and set no mem_lvl_num. */
	if (data_src_field(meaning->value, FIELD_LVL_NUM) ||
	    !(meaning->sources & 1U << mem_src_source(pmuext_cpus->registers, sier)))
		return false;
	found(findings, NOTE_WRONG_TABLE, "0x%llx is really %s, as the module would say",
	      meaning->value, source_name(source));
	return true;
}

/*
 * SIER2 is recorded late.  With a frequency the core may have restarted the event by then,
 * so that it describes another instruction.  Cycles of 0 mean that the module had none.
 */
static bool has_comparable_cycles(const struct findings *findings, const struct sample *sample,
				  const struct power_registers *registers)
{
	if (!sample_has(sample, PERF_SAMPLE_WEIGHT_STRUCT) || !(sample->weight >> 32))
		return false;
	return !findings->cpu->registers->has_sier2 ||
	       (registers->has_sier2 && !sample->event->freq);
}

/*
 * The module's values must be exactly its decoder's.  Stock kernels decode the
 * registers even if the event is not marked, and the older ones skip larx and stcx.
 */
static void inspect_registers(struct findings *findings, const struct sample *sample,
			      const struct power_registers *registers,
			      const struct meaning *meaning)
{
	bool marked = event_is_marked(sample->event) && MEM_SRC_MMCRA_SAMPLING(registers->mmcra);
	bool exact = meaning && meaning->from_module;
	u64 sier = registers->sier, mmcra = registers->mmcra;
	bool is_locked = MEM_SRC_SIER_TYPE(sier) == MEM_SRC_TYPE_LARX_STCX;
	bool may_be_blank = !exact && (!marked || is_locked);
	struct decoded decoded = decode(&findings->decoders[exact && meaning->proposed], registers,
					exact && !marked ? 0 : mmcra | MMCRA_SAMPLING);
	u64 weight = sample_latency(sample), expected = decoded.latency;

	if (exact && meaning->newest_release != RELEASE_CURRENT && decoded.data_src != MEM_SRC_NA)
		decoded.data_src = encode_for_release(findings, meaning, sier, decoded.data_src);
	/* Where another event may have set up the threshold counter, the module reports none. */
	if (!weight && (may_be_blank || !event_sets_threshold(sample->event)))
		expected = 0;

	findings->decoded_again++;
	if (meaning && !(exact ? meaning->value == decoded.data_src :
			 stock_agrees(findings, meaning, sier, &decoded, may_be_blank)))
		found(findings, FAULT_SOURCE_MISMATCH,
		      "0x%llx, but SIER 0x%llx and MMCRA 0x%llx give 0x%llx on %s",
		      meaning->value, sier, mmcra, decoded.data_src, findings->cpu->name);

	if (exact && has_comparable_cycles(findings, sample, registers)) {
		weight = sample->weight;
		expected |= decoded.cycles;
	}
	if (sample_has(sample, SAMPLE_ANY_WEIGHT) && weight != expected)
		found(findings, FAULT_WEIGHT_MISMATCH,
		      "%llu, but SIER 0x%llx and MMCRA 0x%llx give %llu on %s",
		      weight, sier, mmcra, expected, findings->cpu->name);

	if (marked && sample_has_address(sample) && !MEM_SRC_SIER_SDAR_VALID(sier))
		found(findings, FAULT_INVALID_ADDRESS, "0x%llx with SIER 0x%llx", sample->addr,
		      sier);
}

void inspect_sample(struct findings *findings, const struct sample *sample,
		    const struct power_registers *registers)
{
	const struct meaning *meaning = NULL;
	struct intel_evt evt;

	if (sample_has(sample, PERF_SAMPLE_DATA_SRC)) {
		meaning = meaning_of(&findings->meanings, sample->data_src);
		inspect_data_src(findings, meaning);
		if (meaning->oldest_release > findings->oldest_release)
			findings->oldest_release = meaning->oldest_release;
	}
	inspect_page_sizes(findings, sample);
	if (sample->event->exclude_kernel)
		inspect_user_only(findings, sample);

	if (registers->present && findings->cpu)
		inspect_registers(findings, sample, registers, meaning);
	else if (registers->present && findings->is_power)
		found(findings, NOTE_UNKNOWN_CPU, "the recording names no known CPU; give --cpu");

	if (is_intel_evt(sample) && !intel_evt_parse(&evt, sample->raw))
		found(findings, FAULT_EVD_COUNT, "evd_cnt is %u in %zu bytes of raw data",
		      evt.evd_cnt, sample->raw.left);
}
