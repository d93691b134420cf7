// SPDX-License-Identifier: GPL-2.0
/* The decoder, for every value of every field that it reads. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../../include/cpu.h"
#include "../expected/data-src.h"

/* All the bits that must not matter. */
#define SIER_NOISE	(~(SIER(7, 7, 7) | SIER_TRANSLATION(1, 7)))
#define MMCRA_NOISE	(~(MMCRA_SAMPLING | MMCRA_ELIGIBLE(7) | MMCRA_LATENCY(255, 7)))

static const struct chip {
	unsigned int pvr_version;
	const char *name;
	bool like_power10;
} chips[] = {
	{ 0x4b, "POWER8" }, { 0x4c, "POWER8" }, { 0x4d, "POWER8" }, { 0x4e, "POWER9" },
	{ 0x80, "POWER10", true }, { 0x82, "Power11", true }, { 0x83, "Power12", true }, {}
};

static const struct mem_src_registers *registers_of(const struct chip *chip)
{
	return pmuext_cpu_by_pvr_version(chip->pvr_version)->registers;
}

static void each_pvr_is_its_chip_or_unknown(void **state)
{
	for (unsigned int version = 0; version <= UINT16_MAX; version++) {
		const struct pmuext_cpu *cpu = pmuext_cpu_by_pvr_version(version);
		const struct chip *chip = chips;

		while (chip->name && chip->pvr_version != version)
			chip++;
		assert_string_equal(cpu ? cpu->name : "unknown", chip->name ?: "unknown");
	}
}

static void check_data_src(const struct chip *chip, enum mem_src_onchip onchip)
{
	struct mem_src_decoder decoder;

	mem_src_init(&decoder, registers_of(chip), onchip);
	for (unsigned int all = 0; all < 8 * 8 * 8 * 8 * 16; all++) {
		unsigned int type = all & 7, ldst = all >> 3 & 7, sub = all >> 6 & 7;
		unsigned int eligible = all >> 9 & 7, xlate = all >> 12 & 7, erat_miss = all >> 15;
		uint64_t sier = SIER(type, ldst, sub) | SIER_TRANSLATION(erat_miss, xlate);
		uint64_t mmcra = MMCRA_SAMPLING | MMCRA_ELIGIBLE(eligible);
		uint64_t want = expected_data_src(chip->like_power10,
						  onchip == MEM_SRC_ONCHIP_LVLNUM,
						  type, ldst, sub, eligible);

		want = expected_translated(want, erat_miss, xlate);
		assert_int_equal(mem_src_data_src(&decoder, sier, mmcra), want);
		assert_int_equal(mem_src_data_src(&decoder, sier | SIER_NOISE, mmcra | MMCRA_NOISE),
				 want);
		assert_int_equal(mem_src_data_src(&decoder, sier, mmcra - MMCRA_SAMPLING),
				 EXPECTED_NA);
	}
}

static void data_src_with_hops(void **state)
{
	for (const struct chip *chip = chips; chip->name; chip++)
		check_data_src(chip, MEM_SRC_ONCHIP_HOPS);
}

static void data_src_with_lvlnum(void **state)
{
	for (const struct chip *chip = chips; chip->name; chip++)
		check_data_src(chip, MEM_SRC_ONCHIP_LVLNUM);
}

static void latency(void **state)
{
	struct mem_src_decoder decoder;

	for (const struct chip *chip = chips; chip->name; chip++) {
		bool power10 = chip->like_power10;

		mem_src_init(&decoder, registers_of(chip), MEM_SRC_ONCHIP_HOPS);
		for (unsigned int all = 0; all < 8 * 8 * 256; all++) {
			unsigned int type = all & 7, exponent = all >> 3 & 7, mantissa = all >> 6;
			uint64_t sier = SIER(type, 7, 7) | SIER_NOISE;
			uint64_t mmcra = MMCRA_LATENCY(mantissa, exponent) | MMCRA_NOISE;

			assert_int_equal(mem_src_latency(&decoder, sier, mmcra | MMCRA_SAMPLING),
					 expected_reserved(power10, type) ?
					 0 : expected_latency(power10, mantissa, exponent));
			assert_int_equal(mem_src_latency(&decoder, sier, mmcra), 0);
		}
	}
}

static void cycles(void **state)
{
	const uint64_t load = SIER(TYPE_LOAD, 1, 0), noise = ~SIER2(2047, 2047);

	for (uint64_t finish = 0; finish < 2048; finish++)
		for (uint64_t dispatch = 0; dispatch < 2048; dispatch++)
			assert_int_equal(mem_src_cycles(load, MMCRA_SAMPLING,
							SIER2(finish, dispatch) | noise),
					 finish << 32 | dispatch << 48);

	assert_int_equal(mem_src_cycles(load, ~MMCRA_SAMPLING, UINT64_MAX), 0);
	assert_int_equal(mem_src_cycles(SIER(0, 1, 0), MMCRA_SAMPLING, UINT64_MAX), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_pvr_is_its_chip_or_unknown),
		cmocka_unit_test(data_src_with_hops),
		cmocka_unit_test(data_src_with_lvlnum),
		cmocka_unit_test(latency),
		cmocka_unit_test(cycles),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
