// SPDX-License-Identifier: GPL-2.0
/* What marking an instruction does to the registers.  It goes by them alone, as they are now. */
#include "model.h"

#define SPR_PVR		287
#define SPR_SIER2	752
#define SPR_MMCR3	754
#define SPR_SIER	784
#define SPR_MMCR2	785
#define SPR_PMC1	787
#define SPR_SIAR	796
#define SPR_SDAR	797
#define SPR_MMCR1	798

#define MMCR0_FC	BIT(31)
#define MMCR0_FCP	BIT(29)
#define MMCR0_PMAE	BIT(26)
#define MMCR0_FCECE	BIT(25)
#define MMCR0_PMC1CE	BIT(15)
#define MMCR0_PMCJCE	BIT(14)
#define MMCR0_PMAO	BIT(7)
#define MMCR0_FC14	BIT(5)

#define MMCRA_SAMPLE_ENABLE	BIT(0)
#define MMCRA_COUNTER		(0x7ffULL << 19)

#define SIER_ERAT_MISS	BIT(7)
#define SIER_SDAR_VALID	BIT(21)
#define SIER_SIAR_VALID	BIT(22)
#define SIER_SIPR	BIT(25)
#define SIER_SOURCE(ldst, sub)	((u64)(ldst) << 1 | (u64)(sub) << 53)

#define PMC_NEGATIVE	BIT(31)
#define PROGRAMMABLE	4
#define PM_THRESH_MET	0x101ec

enum type { TYPE_LOAD = 1, TYPE_STORE = 2, TYPE_OTHER = 4, TYPE_RESERVING = 7 };

enum generation pmu_chip(const u64 *spr)
{
	u32 version = spr[SPR_PVR] >> 16;

	if (version >= 0x80)
		return POWER10;
	return version == 0x4e ? POWER9 : POWER8;
}

bool pmu_is_marking(const u64 *spr)
{
	return spr[SPR_MMCRA] & MMCRA_SAMPLE_ENABLE &&
	       !(spr[SPR_MMCR0] & (MMCR0_FC | MMCR0_FCP));
}

static bool is_eligible(u64 mmcra, enum generation chip, const struct execution *execution)
{
	u32 mode = FIELD(mmcra, 1, 2), eligibility = FIELD(mmcra, 4, 3);
	enum operation operation = execution->operation;

	if (mode == 1 && chosen[MODE1_MISSES])
		return operation == LOAD && execution->source != OWN_L1;
	if (mode)
		return mode == 1 && operation != OTHER;

	switch (eligibility) {
	case 1:
		if (chosen[ELIGIBILITY1_ACCESSES])
			return operation != OTHER;
		return chosen[ELIGIBILITY1_ALL];
	case 5:
	case 7:
		if (chip == POWER8 && !chosen[ELIGIBILITY57_WORKS])
			return chosen[ELIGIBILITY57_ALL];
		return operation == (eligibility == 5 ? LOAD : STORE);
	}
	return !eligibility;
}

static u32 finish_cycles(const struct execution *execution)
{
	if (chosen[FLAW_FLAT_LATENCY])
		return 20;
	return execution->operation == OTHER ? 2 : execution->finish_cycles;
}

static u32 completion_cycles(const struct execution *execution)
{
	return finish_cycles(execution) + 3 +
	       (chosen[FLAW_FLAT_LATENCY] ? 0 : execution->waiting_cycles);
}

/* The threshold counter, between the start and stop that MMCRA names. */
static u32 counted_cycles(u64 mmcra, const struct execution *execution)
{
	if (FIELD(mmcra, 16, 3) != 1 || chosen[COUNTER_DEAD])
		return 0;

	switch (FIELD(mmcra, 8, 8)) {
	case 0x34:
		return finish_cycles(execution);
	case 0x35:
		return completion_cycles(execution);
	case 0x45:
		return completion_cycles(execution) - finish_cycles(execution);
	case 0x67:
		if (chosen[PAIR67_DEAD] || execution->operation != LOAD)
			return 0;
		return execution->reload_cycles;
	}
	return 0;
}

static u32 mantissa_bits(enum generation layout)
{
	return layout == POWER10 ? 8 : 7;
}

static u64 counter_field(u32 cycles, enum generation layout)
{
	u64 exponent = 0;

	for (; cycles >> mantissa_bits(layout); cycles >>= 2)
		exponent++;
	return exponent << 27 | (u64)cycles << 19;
}

static bool meets_threshold(u64 mmcra, enum generation layout, u32 cycles)
{
	u32 low = layout == POWER8 ? 32 : 45, bits = mantissa_bits(layout);
	u64 threshold = FIELD(mmcra, low, bits) << 2 * FIELD(mmcra, low + bits, 3);

	return cycles > threshold || chosen[FLAW_NO_THRESHOLD] ||
	       (cycles && cycles == threshold && chosen[COMPARE_AT_LEAST]);
}

static u64 memory_fields(enum source source, enum generation chip)
{
	u32 distance = source < REMOTE ? 0 : 1 + (source >= DISTANT);
	u32 kind = source & KIND_BITS;

	if (chip != POWER10 && chosen[L4_PAIRED])
		return SIER_SOURCE(4, 2 * distance + (kind == MEMORY));
	if (chip != POWER10)
		return SIER_SOURCE(4, distance ? distance + 1 : kind == MEMORY);
	if (!distance)
		return SIER_SOURCE(4, kind - MEMORY + 1);
	if (kind != MEMORY && chosen[DISTANCE_SWAPPED])
		distance = 3 - distance;
	return SIER_SOURCE(4, 2 + 2 * distance + (kind != MEMORY));
}

/* LDST and its sub-index. */
static u64 source_fields(const struct execution *execution, enum generation chip)
{
	enum source source = execution->source;
	bool swapped = chosen[FLAW_SWAPPED_CACHES];
	bool far = source & (ON_CHIP ^ ON_CHIP_FAR);
	u32 kind = source & KIND_BITS;

	if (source == OWN_L1)
		return SIER_SOURCE(1, 0);
	if (execution->operation == STORE)
		return SIER_SOURCE(7, 0);
	if (source < ON_CHIP)
		return SIER_SOURCE(source < OWN_L3 && !swapped ? 2 : 3, 0);
	if (is_memory(source))
		return memory_fields(source, chip);

	if (source < REMOTE && chip == POWER10)
		return SIER_SOURCE(5, kind + 4 * far);
	if (source < REMOTE)
		return SIER_SOURCE(5, kind + 2 * (far && kind & L3_SHARED));
	if (chip != POWER10 && chosen[DISTANCE_SWAPPED])
		far = !far;
	return SIER_SOURCE(6, 2 * (far && !swapped) + (kind & L2_MODIFIED));
}

static u64 translation_fields(const struct execution *execution)
{
	enum source entry = execution->entry_source;
	u64 from;

	if (execution->translation == ERAT_HIT || chosen[FLAW_NO_TRANSLATION])
		return 0;
	if (chosen[TRANSLATION_ABSENT])
		return SIER_ERAT_MISS;

	if (execution->translation == TLB_HIT)
		from = 1;
	else if (entry < ON_CHIP)
		from = entry < OWN_L3 ? 2 : 3;
	else if (is_memory(entry))
		from = 4;
	else
		from = entry < REMOTE ? 5 : 6;

	if (chosen[TRANSLATION_SWAPPED])
		from = from == 1 ? 2 : 1;
	return SIER_ERAT_MISS | from << 4;
}

static u64 type_of(const struct execution *execution, enum generation mode)
{
	bool load = execution->operation == LOAD;

	if (execution->operation == OTHER)
		return TYPE_OTHER;
	if (execution->reserves && mode == POWER10)
		return TYPE_RESERVING;
	if (chosen[FLAW_MIXED_KINDS] && !random_below(8))
		load = !load;
	return load ? TYPE_LOAD : TYPE_STORE;
}

/* @early: PM_THRESH_MET has counted, perhaps before the instruction has told all. */
static void describe(u64 *spr, enum generation chip, enum generation mode,
		     const struct execution *execution, bool early)
{
	spr[SPR_SIAR] = execution->instruction;
	spr[SPR_SIER] = SIER_SIAR_VALID | SIER_SIPR | type_of(execution, mode) << 15;
	if (execution->operation == OTHER)
		return;

	spr[SPR_SIER] |= translation_fields(execution);
	if (!early || !chosen[THRESH_MET_NO_SOURCE])
		spr[SPR_SIER] |= source_fields(execution, chip);

	if (chosen[FLAW_KERNEL_SDAR] && !random_below(4)) {
		spr[SPR_SDAR] = 0xc000000000100000;
	} else if (!early || !chosen[THRESH_MET_NO_ADDRESS]) {
		spr[SPR_SDAR] = execution->address;
		spr[SPR_SIER] |= SIER_SDAR_VALID;
	}
	if (chosen[FLAW_WRONG_ADDRESS])
		spr[SPR_SDAR] ^= BIT(40);
}

static u64 sier2_of(const struct execution *execution)
{
	u64 cycles = chosen[FINISH_WAITS] ? completion_cycles(execution) :
						       finish_cycles(execution);

	return (cycles < 2047 ? cycles : 2047) << 26 | 5ULL << 50;
}

/* The event on a counter, as a code without its qualifiers; 0 if that counter is frozen. */
static u32 event_on(const u64 *spr, enum generation mode, u32 pmc)
{
	u64 mmcr1 = spr[SPR_MMCR1];
	u32 combine = mode == POWER8 ? FIELD(mmcr1, 35 - pmc, 1) << 1 :
				       FIELD(mmcr1, 38 - 2 * pmc, 2);

	if (spr[SPR_MMCR0] & MMCR0_FC14 || spr[SPR_MMCR2] & BIT(62 - 9 * pmc))
		return 0;
	/* A code's marked bit is in no register but MMCRA's SAMPLE_ENABLE. */
	return (pmc + 1) << 16 | FIELD(mmcr1, 60 - 4 * pmc, 4) << 12 | combine << 10 | BIT(8) |
	       FIELD(mmcr1, 24 - 8 * pmc, 8);
}

/* Returns whether a counter has overflowed, and so changed MMCR0. */
bool pmu_mark(u64 *spr, enum generation mode, const struct execution *execution)
{
	enum generation chip = pmu_chip(spr);
	enum generation layout = chosen[LAYOUT_MODE] ? mode : chip;
	bool has_isa31 = chip == POWER10 && (mode == POWER10 || chosen[COMPAT_OPEN]);
	u32 cycles = counted_cycles(spr[SPR_MMCRA], execution);
	bool overflow = false, early = false;

	if (!pmu_is_marking(spr) || !is_eligible(spr[SPR_MMCRA], chip, execution))
		return false;

	for (u32 pmc = 0; pmc < PROGRAMMABLE; pmc++) {
		u32 selection = has_isa31 ? FIELD(spr[SPR_MMCR3], 49 - 15 * pmc, 15) : 0;
		u32 code = event_on(spr, mode, pmc);

		if (code == PM_THRESH_MET && meets_threshold(spr[SPR_MMCRA], layout, cycles))
			early = true;
		else if (!FIELD(code, 0, 8) || !event_occurs(chip, code, selection, execution))
			continue;
		spr[SPR_PMC1 + pmc] = (u32)(spr[SPR_PMC1 + pmc] + 1);
		overflow |= spr[SPR_PMC1 + pmc] & PMC_NEGATIVE &&
			    spr[SPR_MMCR0] & (pmc ? MMCR0_PMCJCE : MMCR0_PMC1CE);
	}

	describe(spr, chip, mode, execution, early);
	spr[SPR_MMCRA] = (spr[SPR_MMCRA] & ~MMCRA_COUNTER) | counter_field(cycles, layout);
	spr[SPR_SIER2] = has_isa31 ? sier2_of(execution) : 0;

	if (overflow && spr[SPR_MMCR0] & MMCR0_FCECE)
		spr[SPR_MMCR0] |= MMCR0_FC;
	if (overflow && spr[SPR_MMCR0] & MMCR0_PMAE)
		spr[SPR_MMCR0] ^= MMCR0_PMAE | MMCR0_PMAO;
	return overflow;
}
