// SPDX-License-Identifier: GPL-2.0
/*
 * Users give a raw event in the format of the chip.  The driver may be the generic
 * one, an older chip's, or in a compatibility mode, and would misread parts of it.
 */
#include <linux/bitfield.h>
#include <linux/errno.h>

#include "driver.h"
#include "event-code.h"
#include "request.h"

#define CODE_EVENT		GENMASK_ULL(19, 0)
#define CODE_QUALIFIERS		GENMASK_ULL(59, 20)
#define CODE_COMBINE		GENMASK_ULL(11, 10)
#define CODE_UNIT		GENMASK_ULL(15, 12)
#define CODE_PMC		GENMASK_ULL(19, 16)
#define CODE_L1_QUALIFIER	GENMASK_ULL(21, 20)
#define CODE_USE_L1_QUALIFIER	BIT_ULL(22)		/* ISA 2.07; later ones always do */
#define CODE_SAMPLING		GENMASK_ULL(28, 24)
#define CODE_THRESH_SEL		GENMASK_ULL(31, 29)
#define CODE_THRESH_STOP	GENMASK_ULL(35, 32)
#define CODE_THRESH_START	GENMASK_ULL(39, 36)
#define CODE_THRESH_CTL		(CODE_THRESH_START | CODE_THRESH_STOP)
#define CODE_THRESH_CMP		GENMASK_ULL(49, 40)	/* before ISA 3.1 */
#define CODE_MMCR3		GENMASK_ULL(59, 45)	/* ISA 3.1 */
#define CONFIG1_THRESH_CMP	GENMASK_ULL(17, 0)	/* ISA 3.1, in cycles */

#define MMCRA_THRESH_CTL	GENMASK_ULL(15, 8)
#define MMCRA_THRESH_SEL	GENMASK_ULL(18, 16)

#define FIRST_CACHE_UNIT	6
#define LAST_CACHE_UNIT		9
#define SOURCE_UNIT		12	/* the events that MMCR3 qualifies */

#define MAX_CMP_EXPONENT	5
#define DEFAULT_SLOW_LDLAT	64

/* No MMCRA has this in its threshold fields. */
#define NO_LATENCY		U64_MAX

u64 pmuext_get_mmcra_threshold(u64 code)
{
	return FIELD_PREP(MMCRA_THRESH_CTL, FIELD_GET(CODE_THRESH_CTL, code)) |
	       FIELD_PREP(MMCRA_THRESH_SEL, FIELD_GET(CODE_THRESH_SEL, code));
}

/* A threshold is a mantissa times a power of 4. */
static u64 max_cycles(unsigned int mantissa_bits)
{
	return (BIT(mantissa_bits) - 1) << (2 * MAX_CMP_EXPONENT);
}

/* Rounds down, so that the hardware passes every load that the software filter wants. */
static u64 cycles_to_cmp(u64 cycles, unsigned int mantissa_bits)
{
	u64 exponent = 0;

	for (cycles = min(cycles, max_cycles(mantissa_bits)); cycles >> mantissa_bits; cycles >>= 2)
		exponent++;
	return exponent << mantissa_bits | cycles;
}

static u64 get_cmp(const struct perf_event_attr *attr, const struct pmuext_code_format *format)
{
	if (format->has_mmcr3)
		return cycles_to_cmp(attr->config1 & CONFIG1_THRESH_CMP, format->cmp_mantissa_bits);
	return FIELD_GET(CODE_THRESH_CMP, attr->config);
}

static void set_cmp(struct perf_event_attr *attr, const struct pmuext_code_format *format,
		    u64 cycles)
{
	if (format->has_mmcr3)
		attr->config1 |= min(cycles, max_cycles(format->cmp_mantissa_bits));
	else
		attr->config |= FIELD_PREP(CODE_THRESH_CMP,
					   cycles_to_cmp(cycles, format->cmp_mantissa_bits));
}

static bool is_reserved(const struct perf_event_attr *attr, const struct pmuext_code_format *format)
{
	const u64 code = attr->config, cmp = get_cmp(attr, format);
	const unsigned int bits = format->cmp_mantissa_bits;

	if (FIELD_GET(CODE_PMC, code) > PMUEXT_NR_PROGRAMMABLE && (code & CODE_QUALIFIERS))
		return true;
	/* With an exponent, the two top bits of thresh_cmp's mantissa may not both be 0. */
	if ((code & CODE_THRESH_SEL) && cmp >> bits && !(cmp & GENMASK(bits - 1, bits - 2)))
		return true;

	return (format->reserved_sampling & BIT(FIELD_GET(CODE_SAMPLING, code))) ||
	       (format->reserved_stages & BIT(FIELD_GET(CODE_THRESH_START, code))) ||
	       (format->reserved_stages & BIT(FIELD_GET(CODE_THRESH_STOP, code)));
}

static bool is_cache_unit(u64 code)
{
	const unsigned int unit = FIELD_GET(CODE_UNIT, code);

	return unit >= FIRST_CACHE_UNIT && unit <= LAST_CACHE_UNIT;
}

/* The driver then also lays out MMCR1 and MMCRA as POWER8 has them. */
static bool in_power8_mode(const struct pmuext_cpu *cpu)
{
	return pmuext_driver.mode == PMUEXT_ISA_2_07 && cpu->isa != PMUEXT_ISA_2_07;
}

/*
 * Before ISA 3.1, thresh_cmp lies in bits that now qualify two units only.  In the code of
 * another unit they were probably meant as thresh_cmp, by a tool that uses the mode's format.
 */
static bool has_cmp_of_older_mode(u64 code)
{
	const unsigned int unit = FIELD_GET(CODE_UNIT, code);

	return (code & CODE_THRESH_SEL) && (code & CODE_THRESH_CMP) && unit != SOURCE_UNIT &&
	       unit != FIRST_CACHE_UNIT;
}

bool pmuext_can_program(u64 code, const struct pmuext_cpu *cpu)
{
	const struct pmuext_code_format *format = &pmuext_code_formats[cpu->isa];

	if (pmuext_driver.mode == cpu->isa)
		return true;
	if ((code & format->own_mode_fields) || (format->has_mmcr3 && has_cmp_of_older_mode(code)))
		return false;
	if (!in_power8_mode(cpu))
		return true;

	/* In POWER8 mode the driver does not check that such a group has an event on PMC4. */
	if (format->cache_units_need_pmc4 && is_cache_unit(code) && FIELD_GET(CODE_PMC, code) != 4)
		return false;
	return !(code & CODE_COMBINE);
}

static bool is_slow_loads(const struct perf_event_attr *attr, const struct pmuext_cpu *cpu)
{
	const u64 code = cpu->mem_events[PMUEXT_MEM_LOADS_SLOW].code;

	return (attr->config & CODE_EVENT) == (code & CODE_EVENT) &&
	       (attr->config & CODE_THRESH_SEL) && !get_cmp(attr, &pmuext_code_formats[cpu->isa]) &&
	       (attr->config == code || pmuext_filter_ldlat(attr->config2));
}

static int set_slow_threshold(struct perf_event_attr *attr, const struct pmuext_code_format *format,
			      struct pmuext_request *request)
{
	if (request->ldlat > max_cycles(format->cmp_mantissa_bits))
		return -EINVAL;
	if (!request->ldlat)
		request->ldlat = DEFAULT_SLOW_LDLAT;
	set_cmp(attr, format, request->ldlat);
	return 0;
}

static void demand_threshold(struct perf_event_attr *attr, const struct pmuext_code_format *format,
			     struct pmuext_request *request)
{
	request->need = PMUEXT_THRESHOLD_DEMANDED;
	request->programs = true;
	request->thresh_cmp = get_cmp(attr, format) << format->cmp_shift;

	if (!format->has_mmcr3)
		attr->config &= ~CODE_THRESH_CMP;
	/* In this mode the driver would keep every event with other threshold bits off the PMU. */
	if (pmuext_driver.mode == PMUEXT_ISA_2_07) {
		attr->config &= ~PMUEXT_CODE_THRESHOLD;
		request->added_bits = 0;
	}
}

static int split_threshold(struct perf_event_attr *attr, const struct pmuext_cpu *cpu,
			   struct pmuext_request *request)
{
	const struct pmuext_code_format *format = &pmuext_code_formats[cpu->isa];
	const bool driver_lacks_cmp = pmuext_driver.mode != cpu->isa ||
				      !pmuext_driver.programs_thresh_cmp;
	const bool has_cmp = get_cmp(attr, format);
	bool set_by_module = false;
	u64 threshold = attr->config & PMUEXT_CODE_THRESHOLD;

	if (!threshold && !has_cmp) {
		if (!request->ldlat)
			return 0;
		threshold = cpu->latency_bits;
		request->added_bits = threshold;
		set_by_module = true;
	}

	/* From ISA 3.0 the driver would merge the other fields into any event's threshold. */
	if (!(threshold & CODE_THRESH_SEL) && cpu->isa != PMUEXT_ISA_2_07)
		return -EINVAL;

	/* A threshold counter with no event to count, or no stages, measures nothing. */
	if (!(threshold & CODE_THRESH_SEL) || !(threshold & CODE_THRESH_CTL)) {
		if (request->ldlat || (has_cmp && driver_lacks_cmp) || in_power8_mode(cpu))
			return -EINVAL;
		if (threshold & CODE_THRESH_SEL) {
			request->need = PMUEXT_THRESHOLD_DRIVERS;
			request->threshold = NO_LATENCY;
		}
		return 0;
	}

	if (is_slow_loads(attr, cpu)) {
		int err = set_slow_threshold(attr, format, request);

		if (err)
			return err;
		set_by_module = true;
	}

	request->need = PMUEXT_THRESHOLD_DRIVERS;
	request->threshold = pmuext_get_mmcra_threshold(threshold);
	if (driver_lacks_cmp || (set_by_module && pmuext_driver.mode == PMUEXT_ISA_2_07))
		demand_threshold(attr, format, request);
	return 0;
}

void pmuext_wish_for_latency(struct pmuext_request *request)
{
	if (!request->cpu)
		return;

	request->need = PMUEXT_THRESHOLD_WISHED;
	request->threshold = pmuext_get_mmcra_threshold(request->cpu->latency_bits);
	request->watched = true;
}

/* The mem_op of all that @code counts, or 0 if the hardware counts other instructions too. */
static u32 get_counted_op(u64 code, const struct pmuext_cpu *cpu)
{
	const struct pmuext_event *events = cpu->mem_events;

	code &= ~CODE_THRESH_CMP;
	if (code == events[PMUEXT_MEM_STORES].code)
		return PERF_MEM_OP_STORE;
	if (code == events[PMUEXT_MEM_LOADS_SLOW].code ||
	    (code == events[PMUEXT_MEM_LOADS].code && !events[PMUEXT_MEM_LOADS].filter))
		return PERF_MEM_OP_LOAD;
	return 0;
}

/* The handler filters marked samples.  A count is filtered by the hardware or not at all. */
static int read_filter(const struct perf_event_attr *attr, const struct pmuext_cpu *cpu,
		       struct pmuext_request *request)
{
	request->ldlat = pmuext_filter_ldlat(attr->config2);
	request->ops = pmuext_filter_ops(attr->config2);

	if (!MEM_SRC_EVENT_MARKED(attr->config))
		return -EINVAL;
	if (attr->sample_period)
		return 0;
	if (request->ldlat && !is_slow_loads(attr, cpu))
		return -EINVAL;
	return request->ops && !(request->ops & get_counted_op(attr->config, cpu)) ? -EINVAL : 0;
}

static void adapt_to_power8_mode(struct perf_event_attr *attr, struct pmuext_request *request)
{
	const u64 code = attr->config;

	/* In this mode the driver applies and compares a qualifier only if a code asks for that. */
	if (!is_cache_unit(code) && FIELD_GET(CODE_PMC, code) <= PMUEXT_NR_PROGRAMMABLE) {
		request->l1_qualifier_mask = BIT(FIELD_GET(CODE_L1_QUALIFIER, code));
		if (code & CODE_L1_QUALIFIER)
			attr->config |= CODE_USE_L1_QUALIFIER;
	}
	/* The driver sets POWER8's value in MMCRA[SDAR_MODE], and registers.c replaces it. */
	request->programs = true;
}

int pmuext_split_code(struct perf_event_attr *attr, const struct pmuext_cpu *cpu,
		      struct pmuext_request *request)
{
	const struct pmuext_code_format *format = &pmuext_code_formats[cpu->isa];
	int err;

	/* Most events have no qualifier, and any driver in the chip's own mode takes those. */
	if (!(attr->config & CODE_QUALIFIERS) && !attr->config1 && !attr->config2 &&
	    pmuext_driver.mode == cpu->isa)
		return 0;

	if (attr->config2 & PMUEXT_FILTER_TERMS) {
		err = read_filter(attr, cpu, request);
		if (err)
			return err;
	}
	if (pmuext_driver_knows(cpu))
		return split_threshold(attr, cpu, request);

	if (is_reserved(attr, format) || !pmuext_can_program(attr->config, cpu))
		return -EINVAL;

	if (format->has_mmcr3) {
		request->mmcr3 = FIELD_GET(CODE_MMCR3, attr->config);
		request->programs = request->mmcr3;
		attr->config &= ~CODE_MMCR3;
	}

	err = split_threshold(attr, cpu, request);
	if (in_power8_mode(cpu))
		adapt_to_power8_mode(attr, request);
	return err;
}
