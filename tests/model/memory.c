// SPDX-License-Identifier: GPL-2.0
/*
 * Each core's caches, ERAT and TLB.  All are small, so that a test soon outgrows them, and
 * the cycles are only in the right order: this predicts no performance.
 */
#include <stdlib.h>
#include <string.h>

#include "model.h"

#define WAYS		8
#define MODIFIED	BIT(63)

#define ERAT_ENTRIES	32
#define TLB_ENTRIES	1024
#define CHIP_SHIFT	30		/* each chip has 1 GiB */
#define DISTANT_CHIP	2		/* the others share a drawer */
#define PAGE_TABLE	BIT(50)		/* made up, beyond all memory */
#define ENTRY_SIZE	32

#define L1_CYCLES	4
#define TLB_CYCLES	10

enum level { L1, L2, L3, LEVELS };

/* Keys, in sets that are kept with the latest used first.  0 is none. */
struct table {
	u64 (*sets)[WAYS];
	u64 mask;
};

/* With the physical page in the tag, nothing needs flushing when a mapping or task changes. */
struct erat_entry {
	u64 address;
	u64 physical;
	int shift;
};

static struct core {
	u32 chip;
	struct table caches[LEVELS];	/* L3 holds all that the others do */
	struct table tlb;
	struct erat_entry erat[ERAT_ENTRIES];
	u32 backlog;			/* cycles until the last slow load has completed */
} cores[MAX_CORES];

static u32 core_count;

static struct table new_table(size_t entries)
{
	return (struct table){ calloc(entries, sizeof(u64)), entries / WAYS - 1 };
}

void memory_add_core(u32 chip)
{
	/* guest/model.sh tells the guest these. */
	static const size_t kib[LEVELS] = { 32, 128, 512 };
	struct core *core = &cores[core_count++];

	core->chip = chip;
	core->tlb = new_table(TLB_ENTRIES);
	for (enum level level = L1; level < LEVELS; level++)
		core->caches[level] = new_table(kib[level] << 10 >> LINE_SHIFT);
}

static u64 *find(const struct table *table, u64 key)
{
	u64 *set = table->sets[key & table->mask];

	for (int way = 0; way < WAYS; way++)
		if ((set[way] & ~MODIFIED) == key)
			return &set[way];
	return NULL;
}

/* Makes @entry the latest of its set, and returns the key that had to go for it, if any. */
static u64 put(const struct table *table, u64 entry)
{
	u64 *set = table->sets[entry & table->mask];
	u64 key = entry & ~MODIFIED;

	for (int way = 0; way < WAYS; way++) {
		u64 older = set[way];

		set[way] = entry;
		entry = older;
		if (!older || (older & ~MODIFIED) == key)
			return 0;
	}
	return entry & ~MODIFIED;
}

/* Leaves only the bits of @keep in each copy: none, to drop the line. */
static void demote(const struct core *core, u64 line, u64 keep)
{
	for (enum level level = L1; level < LEVELS; level++) {
		u64 *entry = find(&core->caches[level], line);

		if (entry)
			*entry &= keep;
	}
}

static enum source place_of(const struct core *core, u32 chip)
{
	if (chip == core->chip || chosen[FLAW_ONE_CHIP])
		return ON_CHIP;
	return chip == DISTANT_CHIP || core->chip == DISTANT_CHIP ? DISTANT : REMOTE;
}

static enum source from_memory(const struct core *core, u64 line, enum generation generation)
{
	u64 address = line << LINE_SHIFT;
	enum source place = place_of(core, address & PAGE_TABLE ? core->chip :
							       address >> CHIP_SHIFT);
	u32 lot = chosen[MEMORY_MIXED] ? random_below(6) : MEMORY;

	if (lot == 0)
		return place | ATTACHED_CACHE;
	return place | (lot == 1 && generation == POWER10 ? ATTACHED_MEMORY : MEMORY);
}

/* Takes @line from the other cores, or shares it.  Returns the nearest copy's source, or 0. */
static enum source snoop(const struct core *core, u64 line, bool take)
{
	enum source nearest = 0;

	for (const struct core *peer = cores; peer < cores + core_count; peer++) {
		const u64 *copy = peer == core ? NULL : find(&peer->caches[L3], line);
		enum source source;

		if (!copy)
			continue;
		source = place_of(core, peer->chip) | (*copy & MODIFIED ? L2_MODIFIED : L2_SHARED);
		if (!find(&peer->caches[L2], line))
			source |= L3_SHARED;
		if (!nearest || source < nearest)
			nearest = source;
		demote(peer, line, take ? 0 : ~MODIFIED);
	}
	if ((nearest & PLACE_BITS) == ON_CHIP && !random_below(3))
		nearest |= ON_CHIP_FAR;
	return nearest;
}

/* Brings @line into the caches from @top down. */
static enum source fetch(const struct core *core, u64 line, enum level top, bool write,
			 enum generation generation)
{
	const u64 *own = find(&core->caches[L3], line);
	u64 entry = own ? *own : line, victim;
	enum source source = 0;

	if (!own || (write && !(entry & MODIFIED)))
		source = snoop(core, line, write);
	if (!source && own)
		source = (find(&core->caches[L2], line) ? OWN_L2 : OWN_L3) | random_below(FLAVOURS);
	else if (!source)
		source = from_memory(core, line, generation);

	if (write)
		entry |= MODIFIED;
	for (enum level level = top; level < LEVELS; level++)
		victim = put(&core->caches[level], entry);
	/* L3 does not see hits in L1, so a line that is in use there gets another round. */
	own = victim ? find(&core->caches[L1], victim) : NULL;
	if (own)
		victim = put(&core->caches[L3], *own);
	if (victim)
		demote(core, victim, 0);
	return source;
}

static u32 cycles_from(enum source source)
{
	u32 cycles;

	if (source < ON_CHIP)
		cycles = source < OWN_L3 ? 10 : 26;
	else if (is_memory(source))
		cycles = 240;
	else
		cycles = source & L3_SHARED ? 110 : 90;

	if (source >= REMOTE)
		cycles += source < DISTANT ? 160 : 320;
	return cycles + random_below(cycles / 4);
}

static void make_latest(struct erat_entry *erat, size_t index, struct erat_entry entry)
{
	memmove(erat + 1, erat, index * sizeof(*erat));
	erat[0] = entry;
}

bool erat_holds(u32 core, u64 address, u64 physical)
{
	struct erat_entry *erat = cores[core].erat;

	for (size_t i = 0; i < ERAT_ENTRIES; i++) {
		if (((erat[i].address ^ address) | (erat[i].physical ^ physical)) >> erat[i].shift)
			continue;
		if (i)
			make_latest(erat, i, erat[i]);
		return true;
	}
	return false;
}

void erat_reload(u32 index, u64 physical, enum generation chip, struct execution *execution)
{
	struct core *core = &cores[index];
	int shift = execution->page_shift;
	u64 page = execution->address >> shift;
	u64 key = (page ^ physical >> shift << 40) + 1;

	make_latest(core->erat, ERAT_ENTRIES - 1,
		    (struct erat_entry){ execution->address, physical, shift });
	execution->translation = find(&core->tlb, key) ? TLB_HIT : TABLE_WALK;
	execution->finish_cycles += TLB_CYCLES;
	put(&core->tlb, key);

	if (execution->translation == TABLE_WALK) {
		u64 line = (PAGE_TABLE | page * ENTRY_SIZE) >> LINE_SHIFT;

		execution->entry_source = fetch(core, line, L2, false, chip);
		execution->finish_cycles += cycles_from(execution->entry_source);
	}
}

void cache_access(u32 index, u64 physical, enum generation chip, struct execution *execution)
{
	struct core *core = &cores[index];
	bool write = execution->operation == STORE;
	u64 line = physical >> LINE_SHIFT;
	const u64 *hit = find(&core->caches[L1], line);

	if (hit && (!write || *hit & MODIFIED)) {
		put(&core->caches[L1], *hit);
		execution->source = OWN_L1;
	} else {
		execution->source = fetch(core, line, L1, write, chip);
		execution->reload_cycles = cycles_from(execution->source);
	}
	execution->finish_cycles += L1_CYCLES + execution->reload_cycles;

	/* Instructions complete in order, so those behind a slow load wait for it. */
	core->backlog -= core->backlog / 4 + !!core->backlog;
	if (core->backlog > execution->finish_cycles)
		execution->waiting_cycles = core->backlog - execution->finish_cycles;
	else if (!write)
		core->backlog = execution->finish_cycles;
}
