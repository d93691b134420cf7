// SPDX-License-Identifier: GPL-2.0
/*
 * Settings that the driver never sees cannot conflict in its constraints, and do
 * not depend on its knowing the chip.  So they are added after it has had its turn.
 */
#include <asm/barrier.h>

#include "chip.h"
#include "compat/kernel.h"
#include "driver.h"
#include "registers.h"
#include "request.h"

#define MMCRA_SDAR_MODE		GENMASK_ULL(43, 42)
#define MMCRA_SDAR_MODE_DCACHE	BIT_ULL(43)
#define MMCR3_FIELD_SHIFT(pmc)	(64 - 15 * (pmc))

static void write_mmcra(u64 mmcra)
{
	/* The other fields must not change while instructions are being marked. */
	mtspr(SPRN_MMCRA, mmcra & ~MMCRA_SAMPLE_ENABLE);
	/* That write must have taken effect. */
	mb();
	mtspr(SPRN_MMCRA, mmcra);
}

void pmuext_registers_program(struct perf_event * const events[PMUEXT_NR_COUNTERS])
{
	const struct pmuext_cpu *cpu = pmuext_cpu_now();
	const u64 programmed = mfspr(SPRN_MMCRA);
	u64 mmcra = programmed, mmcr3 = 0, threshold = 0;
	unsigned int i;

	if (!cpu)
		return;

	for (i = 0; i < PMUEXT_NR_COUNTERS && events[i]; i++) {
		const struct pmuext_request *request = pmuext_request_of(events[i]);
		const int pmc = events[i]->hw.idx;

		if (request->need == PMUEXT_THRESHOLD_DEMANDED ||
		    (request->need == PMUEXT_THRESHOLD_WISHED && !threshold))
			threshold = request->threshold;

		/* After a migration the rest would mean something else, or not exist. */
		if (!request->cpu || request->cpu->isa != cpu->isa)
			continue;
		mmcra |= request->thresh_cmp;
		if (pmc >= 1 && pmc <= PMUEXT_NR_PROGRAMMABLE)
			mmcr3 |= (u64)request->mmcr3 << MMCR3_FIELD_SHIFT(pmc);
	}

	if (!(mmcra & PMUEXT_MMCRA_THRESHOLD))
		mmcra |= threshold;

	/* A later chip's own driver sets MMCRA[SDAR_MODE] otherwise than POWER8 mode does. */
	if (pmuext_driver.mode == PMUEXT_ISA_2_07 && cpu->isa != PMUEXT_ISA_2_07) {
		mmcra &= ~MMCRA_SDAR_MODE;
		if (!(mmcra & MMCRA_SAMPLE_ENABLE))
			mmcra |= MMCRA_SDAR_MODE_DCACHE;
	}

	if (mmcr3)
		mtspr(SPRN_MMCR3, mmcr3);
	if (mmcra != programmed)
		write_mmcra(mmcra);
}

/* The driver rewrites MMCRA each time, but the generic one would leave MMCR3 to the next event. */
void pmuext_registers_release(const struct perf_event *event)
{
	const struct pmuext_cpu *cpu;

	if (!pmuext_request_of(event)->mmcr3)
		return;

	cpu = pmuext_cpu_now();
	if (cpu && pmuext_code_formats[cpu->isa].has_mmcr3)
		mtspr(SPRN_MMCR3, 0);
}

/*
 * The core may stop and restart an event before it calls the handler, as it does to
 * adjust a frequency.  That clears the alert, and the hardware marks another instruction.
 */
static bool alert_stands(void)
{
	return mfspr(SPRN_MMCR0) & MMCR0_PMAO;
}

void pmuext_registers_preserve(struct pmuext_cpu_state *state)
{
	if (!alert_stands())
		return;

	state->sier = mfspr(SPRN_SIER);
	state->sdar = mfspr(SPRN_SDAR);
	state->sier2 = pmuext_has_sier2(pmuext_cpu_now()) ? mfspr(SPRN_SIER2) : 0;
}

static bool was_preserved(const struct pt_regs *regs)
{
	return pmuext_get_cpu_state()->sier == pmuext_saved_sier(regs);
}

u64 pmuext_sampled_sdar(const struct pt_regs *regs)
{
	if (likely(alert_stands()))
		return mfspr(SPRN_SDAR);
	return was_preserved(regs) ? pmuext_get_cpu_state()->sdar : 0;
}

u64 pmuext_sampled_sier2(const struct pt_regs *regs)
{
	if (likely(alert_stands()))
		return mfspr(SPRN_SIER2);
	return was_preserved(regs) ? pmuext_get_cpu_state()->sier2 : 0;
}
