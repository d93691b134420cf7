// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

#include "analysis/register-leak.h"
#include "util/text.h"

#define MSR_PR		BIT_ULL(14)

#define REG(name)	BIT_ULL(POWER_REG_##name)
#define GPRS		(2 * REG(R31) - 1)
#define SAMPLED_REGS	(REG(SDAR) | REG(SIAR))
/* The registers of the interrupted code.  A user program can load any value into its own. */
#define CONTEXT_REGS	(GPRS | REG(NIP) | REG(CTR) | REG(LINK) | REG(XER) | REG(CCR) | REG(SOFTE))

#define MEMORY_FIELDS	(PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE | \
			 PERF_SAMPLE_DATA_SRC | SAMPLE_ANY_WEIGHT)

struct register_state {
	u64 values[POWER_REG_COUNT];	/* 0 if not recorded */
	bool is_kernel_context;
	u64 leaked;			/* a bit for each enum power_register */
};

/*
 * The kernel's regions have 0xc00 in the top 12 bits, or 0xd00 and 0xf00 under the hash MMU of
 * older kernels.  So do some doubles; those with a short mantissa, like -2.0, are excluded.
 */
static bool is_kernel_address(u64 value)
{
	u64 region = value >> 52;

	return (region == 0xc00 || region == 0xd00 || region == 0xf00) && value % BIT_ULL(48);
}

/* Without MSR, the first nonzero register decides, of those that hold addresses by the ABI. */
static bool is_kernel_context(const u64 *values)
{
	static const enum power_register address_registers[] = {
		POWER_REG_NIP, POWER_REG_R1, POWER_REG_R13, POWER_REG_LINK, POWER_REG_R2,
	};

	if (values[POWER_REG_MSR])
		return !(values[POWER_REG_MSR] & MSR_PR);
	for (size_t i = 0; i < ARRAY_SIZE(address_registers); i++)
		if (values[address_registers[i]])
			return is_kernel_address(values[address_registers[i]]);
	return false;
}

static void read_register_state(struct register_state *state, const struct sample *sample,
				enum register_set set)
{
	u64 candidates = sample_read_register_set(sample, set, state->values);

	state->is_kernel_context = is_kernel_context(state->values);
	/* The kernel stores CFAR in orig_r3, or leaves stack contents there, in any context. */
	candidates &= SAMPLED_REGS | REG(ORIG_R3) | (state->is_kernel_context ? CONTEXT_REGS : 0);

	state->leaked = 0;
	for (; candidates; candidates &= candidates - 1)
		if (is_kernel_address(state->values[__builtin_ctzll(candidates)]))
			state->leaked |= candidates & -candidates;
}

/* The registers of @set in which @release lets no kernel address through. */
static u64 get_hidden_registers(enum module_release release, const struct sample *sample,
				enum register_set set, const struct register_state *state)
{
	bool interrupted_kernel = set == REGISTER_SET_INTR && state->is_kernel_context;

	if (release < RELEASE_0_2 || !event_is_core(sample->event))
		return 0;
	if (release > RELEASE_0_2)
		return SAMPLED_REGS | REG(ORIG_R3) | (interrupted_kernel ? CONTEXT_REGS : 0);
	if (interrupted_kernel && sample_has(sample, MEMORY_FIELDS))
		return SAMPLED_REGS | GPRS | REG(ORIG_R3) | REG(CTR) | REG(LINK);
	return SAMPLED_REGS;
}

bool find_register_leak(const struct sample *sample, struct register_leak *leak)
{
	struct register_state states[REGISTER_SET_COUNT];

	for (enum register_set set = 0; set < REGISTER_SET_COUNT; set++)
		read_register_state(&states[set], sample, set);

	for (enum module_release release = 0; release <= RELEASE_COUNT; release++) {
		for (enum register_set set = 0; set < REGISTER_SET_COUNT; set++) {
			const struct register_state *state = &states[set];
			u64 leaked = state->leaked;

			if (leaked && release < RELEASE_COUNT)
				leaked &= get_hidden_registers(release, sample, set, state);
			if (!leaked)
				continue;
			*leak = (struct register_leak){
				release, set, leaked, state->values[__builtin_ctzll(leaked)]
			};
			return true;
		}
	}
	return false;
}

/* The name of the lowest bit of @registers. */
static struct phrase format_register_name(u64 registers)
{
	static const char *const names[POWER_REG_COUNT] = {
		[POWER_REG_NIP] = "nip",	[POWER_REG_ORIG_R3] = "orig_r3",
		[POWER_REG_CTR] = "ctr",	[POWER_REG_LINK] = "link",
		[POWER_REG_XER] = "xer",	[POWER_REG_CCR] = "ccr",
		[POWER_REG_SOFTE] = "softe",	[POWER_REG_SDAR] = "SDAR",
		[POWER_REG_SIAR] = "SIAR",
	};
	int index = __builtin_ctzll(registers);

	return names[index] ? phrase("%s", names[index]) : phrase("r%d", index);
}

void format_register_leak(char *buffer, size_t size, const struct register_leak *leak,
			  const char *event_name)
{
	struct phrase others = {};

	for (u64 rest = leak->registers & (leak->registers - 1); rest; rest &= rest - 1)
		phrase_add(&others, ", ", format_register_name(rest).text);
	snprintf(buffer, size, "%s 0x%llx in %s%s%s%s", format_register_name(leak->registers).text,
		 leak->address, event_name, leak->set == REGISTER_SET_USER ? " (--user-regs)" : "",
		 *others.text ? "; also " : "", others.text);
}
