/* SPDX-License-Identifier: GPL-2.0 */
/* A model of POWER's marking hardware, for tests.  It says nothing about real machines. */
#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "switches.h"

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

#define BIT(n)			(1ULL << (n))
#define FIELD(value, low, bits)	((value) >> (low) & (BIT(bits) - 1))
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))

#define MAX_CORES	8
#define LINE_SHIFT	7

/* Of a chip, or of the ISA mode that it runs in.  Power11 and later are as POWER10. */
enum generation { POWER8 = 8, POWER9, POWER10 };

/*
 * Where a line came from is a place plus a kind.  The numbers are those by which POWER10's
 * event codes select sources, so that MMCR3 can be matched against them.
 */
enum source {
	OWN_L2		= 0x00,		/* each plus an enum flavour */
	OWN_L3		= 0x04,
	OWN_L1		= 0x40,		/* no reload, so no event selects it */

	ON_CHIP		= 0x20,
	ON_CHIP_FAR	= 0x28,		/* "non-regent"; before POWER10, an L3 is then "ECO" */
	REMOTE		= 0x30,
	DISTANT		= 0x38,
	PLACE_BITS	= 0x78,

	L2_SHARED	= 0,
	L2_MODIFIED	= 1,
	L3_SHARED	= 2,
	L3_MODIFIED	= 3,
	MEMORY		= 5,
	ATTACHED_CACHE	= 6,		/* before POWER10, L4 */
	ATTACHED_MEMORY	= 7,		/* from POWER10 */
	KIND_BITS	= 7,
};

enum flavour { NO_CONFLICT, PREFETCHED, STORE_CONFLICT, OTHER_CONFLICT, FLAVOURS };

enum translation { ERAT_HIT, TLB_HIT, TABLE_WALK };

enum operation { OTHER, LOAD, STORE };

/* One execution of one instruction. */
struct execution {
	u64 instruction;
	enum operation operation;
	bool reserves;			/* larx or stcx. */
	u64 address;
	enum source source;
	enum translation translation;
	enum source entry_source;	/* of a table walk */
	int page_shift;			/* of an ERAT miss */
	u32 reload_cycles;		/* from the L1 miss */
	u32 finish_cycles;		/* from issue */
	u32 waiting_cycles;		/* after that, for older instructions */
};

static inline bool is_memory(enum source source)
{
	return source & ON_CHIP && (source & KIND_BITS) >= MEMORY;
}

/* plugin.c */
u32 random_below(u32 limit);

/* memory.c */
void memory_add_core(u32 chip);
bool erat_holds(u32 core, u64 address, u64 physical);
void erat_reload(u32 core, u64 physical, enum generation chip, struct execution *execution);
void cache_access(u32 core, u64 physical, enum generation chip, struct execution *execution);

/* events.c */
bool event_occurs(enum generation chip, u32 code, u32 selection, const struct execution *execution);

/* pmu.c */
#define SPR_MMCRA	786
#define SPR_MMCR0	795

enum generation pmu_chip(const u64 *spr);
bool pmu_is_marking(const u64 *spr);
bool pmu_mark(u64 *spr, enum generation mode, const struct execution *execution);

#endif
