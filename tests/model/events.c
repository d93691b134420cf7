// SPDX-License-Identifier: GPL-2.0
/* Which marked events an instruction is.  A code that is not here counts nothing. */
#include "model.h"

#define UNIT_OF(code)	FIELD(code, 12, 4)
#define UNIT_BITS	0xf000

/* A set of sources, as 15 bits of MMCR3 give one. */
#define ANY_OF(source, ignored)		((source) << 9 | (ignored) << 3)
#define NONE_OF(source, ignored)	(ANY_OF(source, ignored) | BIT(2))
#define ONLY(source)			ANY_OF(source, 0)

#define EITHER_LEVEL	L3_SHARED
#define ANY_CACHE	L3_MODIFIED
#define NEAR_OR_FAR	(ON_CHIP ^ ON_CHIP_FAR)
#define ANY_DISTANCE	(ON_CHIP ^ DISTANT)

#define FROM_L2		ANY_OF(OWN_L2, FLAVOURS - 1)
#define FROM_L3		ANY_OF(OWN_L3, FLAVOURS - 1)
#define BEYOND_L2	NONE_OF(OWN_L2, FLAVOURS - 1)
#define BEYOND_L3	NONE_OF(OWN_L2, OWN_L3 | (FLAVOURS - 1))
#define FROM_MEMORY	ANY_OF(ON_CHIP | MEMORY, ANY_DISTANCE)

/* Before POWER10, each set of sources has a code of its own, with the unit of data reloads. */
static const struct {
	u32 power8;
	u32 power9;
	u32 sources;
} reloads[] = {
	{ 0x1d142, 0x2c126, FROM_L2 },
	{ 0x1d140, 0x2c120, ONLY(OWN_L2 | NO_CONFLICT) },
	{ 0x2d140, 0x4c120, ONLY(OWN_L2 | PREFETCHED) },
	{ 0x3d140, 0x2d148, ONLY(OWN_L2 | STORE_CONFLICT) },
	{ 0x4d140, 0x2c124, ONLY(OWN_L2 | OTHER_CONFLICT) },
	{ 0x1d14e, 0x401e8, BEYOND_L2 },
	{ 0x4d142, 0x4d142, FROM_L3 },
	{ 0x1d144, 0x3d146, ONLY(OWN_L3 | NO_CONFLICT) },
	{ 0x2d142, 0x2d142, ONLY(OWN_L3 | PREFETCHED) },
	{ 0x3d142, 0x1d144, ONLY(OWN_L3 | OTHER_CONFLICT) },
	{ 0x4d14e, 0x201e4, BEYOND_L3 },
	{ 0x3d146, 0x2d14e, ANY_OF(ON_CHIP | L2_SHARED, NEAR_OR_FAR) },
	{ 0x4d146, 0x4d146, ANY_OF(ON_CHIP | L2_MODIFIED, NEAR_OR_FAR) },
	{ 0x1d146, 0x4d124, ONLY(ON_CHIP | L3_SHARED) },
	{ 0x2d144, 0x2d144, ONLY(ON_CHIP | L3_MODIFIED) },
	{ 0x3d144, 0x2d14c, ONLY(ON_CHIP_FAR | L3_SHARED) },
	{ 0x4d144, 0x4d144, ONLY(ON_CHIP_FAR | L3_MODIFIED) },
	{ 0x1d148, 0x4d140, ANY_OF(ON_CHIP, NEAR_OR_FAR | ANY_CACHE) },
	{ 0x1d14a, 0x35150, ANY_OF(REMOTE | L2_SHARED, EITHER_LEVEL) },
	{ 0x2d146, 0x1d14a, ANY_OF(REMOTE | L2_MODIFIED, EITHER_LEVEL) },
	{ 0x3d148, 0x1d150, ANY_OF(DISTANT | L2_SHARED, EITHER_LEVEL) },
	{ 0x4d148, 0x3d14e, ANY_OF(DISTANT | L2_MODIFIED, EITHER_LEVEL) },
	{ 0x4d14a, 0x2d120, ANY_OF(REMOTE, NEAR_OR_FAR | ANY_CACHE) },
	{ 0x1d14c, 0x1d14c, ONLY(ON_CHIP | ATTACHED_CACHE) },
	{ 0x2d14a, 0x3515c, ONLY(REMOTE | ATTACHED_CACHE) },
	{ 0x3d14c, 0x1d152, ONLY(DISTANT | ATTACHED_CACHE) },
	{ 0x2d148, 0x3d142, ONLY(ON_CHIP | MEMORY) },
	{ 0x3d14a, 0x1d148, ONLY(REMOTE | MEMORY) },
	{ 0x4d14c, 0x3d14c, ONLY(DISTANT | MEMORY) },
	{ 0x2d14c, 0x201e0, FROM_MEMORY },
};

/* ERAT and TLB misses in pages of one size. */
static const struct {
	enum generation chip;
	u32 code;
	enum translation least;
	int page_shift;
} sized_misses[] = {
	{ POWER8,  0x1d156, TLB_HIT,	12 },	{ POWER8,  0x2d154, TLB_HIT,	16 },
	{ POWER8,  0x3d154, TLB_HIT,	24 },	{ POWER8,  0x2d156, TABLE_WALK,	12 },
	{ POWER8,  0x3d156, TABLE_WALK,	16 },	{ POWER8,  0x4d156, TABLE_WALK,	24 },
	{ POWER9,  0x2d150, TLB_HIT,	12 },	{ POWER9,  0x2d154, TLB_HIT,	16 },
	{ POWER9,  0x3d154, TLB_HIT,	21 },	{ POWER9,  0x3d154, TLB_HIT,	24 },
	{ POWER10, 0x2d154, TLB_HIT,	16 },	{ POWER10, 0x40164, TLB_HIT,	21 },
	{ POWER10, 0x4c15e, TABLE_WALK,	16 },	{ POWER10, 0x3012e, TABLE_WALK,	21 },
};

static bool is_among(enum source source, u32 set)
{
	bool matches = !((source ^ FIELD(set, 9, 6)) & ~FIELD(set, 3, 6));

	return source != OWN_L1 && matches != FIELD(set, 2, 1);
}

static bool is_listed_reload(enum generation chip, u32 code, enum source source)
{
	for (size_t i = 0; i < ARRAY_SIZE(reloads); i++)
		if (code == (chip == POWER8 ? reloads[i].power8 : reloads[i].power9))
			return is_among(source, reloads[i].sources);
	return false;
}

/* @code has the counter, the unit, the marked bit and the selector; @selection is from MMCR3. */
bool event_occurs(enum generation chip, u32 code, u32 selection, const struct execution *execution)
{
	enum source reload = execution->operation == LOAD ? execution->source : OWN_L1;

	switch (code) {
	case 0x401e0:	/* PM_MRK_INST_CMPL */
		return true;
	case 0x40130:	/* PM_MRK_GRP_CMPL */
		return chip == POWER8;
	case 0x301e2:	/* PM_MRK_ST_CMPL */
		return execution->operation == STORE;
	case 0x10134:	/* the same */
		return chip == POWER8 && execution->operation == STORE;
	case 0x34146:	/* PM_MRK_LD_CMPL */
		return chip == POWER10 && execution->operation == LOAD;
	case 0x101ea:	/* PM_MRK_L1_RELOAD_VALID */
	case 0x201e2:	/* PM_MRK_LD_MISS_L1 */
		return reload != OWN_L1;
	case 0x401e8:	/* PM_MRK_DATA_FROM_L2MISS */
		return is_among(reload, BEYOND_L2);
	case 0x201e4:	/* PM_MRK_DATA_FROM_L3MISS */
		return is_among(reload, BEYOND_L3);
	case 0x201e0:	/* PM_MRK_DATA_FROM_MEMORY */
		return is_among(reload, FROM_MEMORY);
	case 0x301e6:	/* PM_MRK_DERAT_MISS */
		return execution->translation != ERAT_HIT;
	case 0x401e4:	/* PM_MRK_DTLB_MISS */
		return execution->translation == TABLE_WALK;
	}

	for (size_t i = 0; i < ARRAY_SIZE(sized_misses); i++)
		if (sized_misses[i].chip == chip && sized_misses[i].code == code &&
		    sized_misses[i].page_shift == execution->page_shift)
			return execution->translation >= sized_misses[i].least;

	if (chip == POWER10)
		return FIELD(code, 0, 16) == 0xc142 && is_among(reload, selection);
	/* PM_MRK_DPTEG_FROM_* are POWER8's codes for data, in another unit. */
	if (UNIT_OF(code) == 0xf)
		return execution->translation == TABLE_WALK &&
		       is_listed_reload(POWER8, (code & ~UNIT_BITS) | 0xd000,
					execution->entry_source);
	return is_listed_reload(chip, code, reload);
}
