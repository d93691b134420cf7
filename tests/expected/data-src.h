/* SPDX-License-Identifier: GPL-2.0 */
/* The values to report, as literals that owe nothing to the module's source. */
#ifndef EXPECTED_DATA_SRC_H
#define EXPECTED_DATA_SRC_H

#include <stdbool.h>
#include <stdint.h>

#define EXPECTED_NA	0x11e05080021ULL

#define SIER(type, ldst, sub) \
	((uint64_t)(type) << 15 | (uint64_t)(ldst) << 1 | (uint64_t)(sub) << 53)
#define SIER_TRANSLATION(erat_miss, xlate) ((uint64_t)(erat_miss) << 7 | (uint64_t)(xlate) << 4)
#define SIER_SDAR_VALID		(1ULL << 21)
#define SIER_SIAR_VALID		(1ULL << 22)
#define SIER_PROBLEM_STATE	(1ULL << 25)
#define SIER2(finish, dispatch)	((uint64_t)(finish) << 26 | (uint64_t)(dispatch) << 50)
#define MMCRA_SAMPLING		1ULL
#define MMCRA_ELIGIBLE(what)	((uint64_t)(what) << 4)
#define MMCRA_LATENCY(mantissa, exponent) \
	((uint64_t)(mantissa) << 19 | (uint64_t)(exponent) << 27)

enum { TYPE_LOAD = 1, TYPE_STORE = 2, TYPE_LARX_STCX = 7 };

struct expected_source {
	const char *name;
	unsigned int ldst;
	uint8_t subs[2];	/* a bit for each sub-index: before POWER10, and from it */
	uint64_t load;		/* that hit in the ERAT */
	uint64_t lvlnum_load;	/* under onchip=lvlnum, where that differs */
};

static const struct expected_source expected_sources[] = {
	{ "unknown",		0, { 0xff, 0xff }, 0x11e29080022 },
	{ "l1",			1, { 0xff, 0xff }, 0x10229100142 },
	{ "l2",			2, { 0xff, 0xff }, 0x10429100442 },
	{ "l3",			3, { 0xff, 0xff }, 0x10629100842 },
	{ "memory",		4, { 0x00, 0x01 }, 0x11a29100042 },
	{ "local-memory",	4, { 0x03, 0x02 }, 0x11a29101042 },
	{ "remote-memory",	4, { 0x04, 0x10 }, 0x193a29102042 },
	{ "distant-memory",	4, { 0xf8, 0x40 }, 0x213a29104042 },
	{ "local-attached",	4, { 0x00, 0x0c }, 0x11c29101062 },
	{ "remote-attached",	4, { 0x00, 0x20 }, 0x193c29102062 },
	{ "distant-attached",	4, { 0x00, 0x80 }, 0x213c29104062 },
	{ "onchip-l2-shared",	5, { 0x01, 0x11 }, 0x90429200862, 0x10a29200042 },
	{ "onchip-l2-modified",	5, { 0x02, 0x22 }, 0x90429800862, 0x10a29800042 },
	{ "onchip-l3-shared",	5, { 0x14, 0x44 }, 0x90629200842, 0x10c29200042 },
	{ "onchip-l3-modified",	5, { 0x28, 0x88 }, 0x90629800842, 0x10c29800042 },
	{ "onchip-cache",	5, { 0xc0, 0x00 }, 0x91629080862 },
	{ "remote-shared",	6, { 0x01, 0x01 }, 0x193629208002 },
	{ "remote-modified",	6, { 0x02, 0x02 }, 0x193629808002 },
	{ "distant-shared",	6, { 0x04, 0x04 }, 0x213629210002 },
	{ "distant-modified",	6, { 0x08, 0x08 }, 0x213629810002 },
	{ "offchip-cache",	6, { 0xf0, 0xf0 }, 0x11e29090062 },
	{ "l1-miss",		7, { 0xff, 0xff }, 0x10029080182 },
};

#define NR_EXPECTED_SOURCES (sizeof(expected_sources) / sizeof(expected_sources[0]))

static inline bool expected_reserved(bool power10, unsigned int type)
{
	return type == 0 || (type == TYPE_LARX_STCX && !power10);
}

static inline uint64_t expected_data_src(bool power10, bool lvlnum, unsigned int type,
					 unsigned int ldst, unsigned int sub, unsigned int eligible)
{
	const struct expected_source *source = expected_sources;
	uint64_t no_op;

	while (source->ldst != ldst || !(source->subs[power10] >> sub & 1))
		source++;
	no_op = (lvlnum && source->lvlnum_load ? source->lvlnum_load : source->load) - 2;

	if (type == TYPE_LOAD)
		return no_op + 2;
	if (type == TYPE_STORE)
		return no_op + 4;
	if (type == TYPE_LARX_STCX && power10)
		return no_op + 0x1000000 + (eligible == 5 ? 2 : eligible == 7 ? 4 : 1);
	return EXPECTED_NA;
}

/* From what expected_data_src() gives, for other values of SIER_TRANSLATION(). */
static inline uint64_t expected_translated(uint64_t data_src, bool erat_miss, unsigned int xlate)
{
	static const uint64_t after_erat_miss[8] = {
		0x30000000, 0x48000000, 0x50000000, 0x50000000,
		0x50000000, 0x50000000, 0x50000000, 0x30000000,
	};

	if (data_src == EXPECTED_NA || !erat_miss)
		return data_src;
	return data_src - 0x28000000 + after_erat_miss[xlate];
}

static inline uint64_t expected_latency(bool power10, unsigned int mantissa, unsigned int exponent)
{
	uint64_t latency = mantissa % (power10 ? 256 : 128);

	while (exponent--)
		latency *= 4;
	return latency;
}

#endif
