// SPDX-License-Identifier: GPL-2.0
/*
 * The model's side towards QEMU: it watches user code run, picks instructions to mark, and
 * makes the cores take turns.  QEMU runs them all on one thread, so nothing here locks.
 *
 * Arguments: mode=8|9|10, the ISA mode; chip=N for each core in turn; and any switches.
 */
#include <endian.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu.h"
#include "request.h"

#define MARK_ONE_IN	8

/* In blocks of instructions.  Cores that fight over a line have to alternate quickly. */
#define TURN		4000
#define SHORT_TURN	6
#define SHORT_TURNS	16
#define RECENT_LINES	8

#define MSR_LE		BIT(0)
#define MSR_PR		BIT(14)

#define NR_PERF_EVENT_OPEN	319
#define ATTR_CONFIG2		64

struct instruction {
	u64 address;
	bool reserves;
	bool stores;		/* stcx., which QEMU carries out as a load and a store */
	bool accesses;		/* has been seen to */
};

struct block {
	size_t length;
	struct instruction instructions[];
};

static struct core {
	struct qemu_cpu *cpu;
	struct qemu_cpu_state *state;
	u64 *gpr;
	u64 *spr;
	const struct instruction *accessing;
	u64 recent_transfers[RECENT_LINES];
	int turn_left;
	int short_turns;
	size_t next_mark;	/* instructions until one that is no access is marked */
} cores[MAX_CORES];

static enum generation mode;
static size_t core_count;

EXPORT int qemu_plugin_version = QEMU_INTERFACE;

u32 random_below(u32 limit)
{
	static u64 state = 1;

	state = state * 6364136223846793005 + 1442695040888963407;
	return (state >> 32) * limit >> 32;
}

/* On one thread, QEMU 10.0 tells a callback the CPU that translated the code, not this one. */
static struct core *running_core(void)
{
	struct core *core = cores;

	while (core->cpu != current_cpu)
		core++;
	return core;
}

static void alert(struct qemu_cpu *cpu, void *data)
{
	const struct core *core = data;

	helper_store_mmcr0(core->state, core->spr[SPR_MMCR0]);
}

/* The interrupt comes at the end of the block: before the task can be switched out. */
static void mark(struct core *core, const struct execution *execution)
{
	if (pmu_mark(core->spr, mode, execution))
		async_run_on_cpu(core->cpu, alert, core);
}

static void note_transfer(struct core *core, u64 line)
{
	u64 *recent = &core->recent_transfers[line % RECENT_LINES];

	if (*recent == line) {
		core->short_turns = SHORT_TURNS;
		core->turn_left %= SHORT_TURN + 1;
	}
	*recent = line;
}

static void on_access(u32 unused, u32 access, u64 address, void *data)
{
	struct instruction *instruction = data;
	struct core *core = running_core();
	u32 index = core - cores;
	struct execution execution;
	enum generation chip;
	u64 physical;
	int rights;

	/* Of an instruction that makes several accesses, the first stands for all. */
	if (core->accessing == instruction || chosen[MARKING_WITHHELD])
		return;
	core->accessing = instruction;
	instruction->accesses = true;

	execution = (struct execution){
		.instruction = instruction->address,
		.operation = instruction->stores || qemu_plugin_mem_is_store(access) ? STORE : LOAD,
		.reserves = instruction->reserves,
		.address = address,
	};
	chip = pmu_chip(core->spr);
	physical = qemu_plugin_hwaddr_phys_addr(qemu_plugin_get_hwaddr(access, address));
	if (!erat_holds(index, address, physical) &&
	    ppc_xlate(core->cpu, address, 0, &(u64){ 0 }, &execution.page_shift, &rights,
		      QEMU_MMU_INDEX(access), false))
		erat_reload(index, physical, chip, &execution);
	cache_access(index, physical, chip, &execution);

	if (execution.source & ON_CHIP && !is_memory(execution.source))
		note_transfer(core, physical >> LINE_SHIFT);
	if (pmu_is_marking(core->spr) &&
	    (chosen[MARKING_ALL] || !random_below(MARK_ONE_IN)))
		mark(core, &execution);
}

/* Left to itself, QEMU would run a core for 100 ms, and hardly a line would move. */
static void take_turns(struct core *core)
{
	if (core_count == 1 || --core->turn_left > 0)
		return;
	core->turn_left = core->short_turns ? 1 + random_below(SHORT_TURN) : TURN;
	core->short_turns -= !!core->short_turns;
	cpu_exit(core->cpu);
}

/* Always long turns, or each interrupt would leave the other core the line to itself. */
static void on_kernel_block(u32 unused, void *data)
{
	static u32 blocks;

	if (++blocks % TURN == 0)
		cpu_exit(current_cpu);
}

static void on_user_block(u32 unused, void *data)
{
	const struct block *block = data;
	struct core *core = running_core();

	take_turns(core);
	core->accessing = NULL;
	if (!pmu_is_marking(core->spr) || chosen[MARKING_WITHHELD])
		return;

	while (core->next_mark < block->length) {
		const struct instruction *picked = &block->instructions[core->next_mark];

		if (!picked->accesses)
			mark(core, &(struct execution){ .instruction = picked->address });
		core->next_mark++;
		if (!chosen[MARKING_ALL])
			core->next_mark += random_below(2 * MARK_ONE_IN - 1);
	}
	core->next_mark -= block->length;
}

static void on_request(u32 unused, void *data)
{
	const struct core *core = running_core();
	struct request request;

	if (cpu_memory_rw_debug(core->cpu, core->gpr[3], &request, sizeof(request), false) ||
	    memcmp(request.magic, REQUEST_MAGIC, sizeof(request.magic)))
		return;
	request.setting[sizeof(request.setting) - 1] = '\0';
	request.answer = switches_set(request.setting) ? ACCEPTED : UNKNOWN;
	cpu_memory_rw_debug(core->cpu, core->gpr[3], &request, sizeof(request), true);
}

/* No hardware could make a filter fail, so that flaw loses the terms on their way in. */
static void on_system_call(u32 unused, void *data)
{
	const struct core *core = running_core();
	u64 none = 0;

	if (chosen[FLAW_NO_FILTER] && core->gpr[0] == NR_PERF_EVENT_OPEN)
		cpu_memory_rw_debug(core->cpu, core->gpr[3] + ATTR_CONFIG2, &none, sizeof(none),
				    true);
}

/* QEMU gives it in the CPU's present byte order, which its lowest bit tells. */
static u64 read_msr(void)
{
	struct byte_array *bytes = g_byte_array_new();
	u64 msr;

	ppc_cpu_gdb_read_register(current_cpu, bytes, QEMU_GDB_MSR);
	memcpy(&msr, bytes->data, sizeof(msr));
	g_byte_array_unref(bytes);
	return le64toh(msr) & MSR_LE ? le64toh(msr) : be64toh(msr);
}

static void watch(struct qemu_instruction *handle, struct instruction *instruction, u64 msr)
{
	u32 word, extended;

	qemu_plugin_insn_data(handle, &word, sizeof(word));
	word = msr & MSR_LE ? le32toh(word) : be32toh(word);
	instruction->address = qemu_plugin_insn_vaddr(handle);

	extended = word >> 26 == 31 ? FIELD(word, 1, 10) : 0;
	switch (extended) {
	case 150: case 182: case 214: case 694: case 726:
		instruction->stores = true;
		__attribute__((fallthrough));
	case 20: case 52: case 84: case 116: case 276:
		instruction->reserves = true;
	}

	if (word == REQUEST_INSTRUCTION)
		qemu_plugin_register_vcpu_insn_exec_cb(handle, on_request, QEMU_READS_REGISTERS,
						       NULL);
	else if (word >> 26 == 17)
		qemu_plugin_register_vcpu_insn_exec_cb(handle, on_system_call, QEMU_READS_REGISTERS,
						       NULL);
	else
		qemu_plugin_register_vcpu_mem_cb(handle, on_access, QEMU_NO_REGISTERS,
						 QEMU_LOADS_AND_STORES, instruction);
}

/* QEMU never says when it drops one block, so a struct block is kept for good. */
static void on_translation(u64 id, struct qemu_block *handle)
{
	size_t length = qemu_plugin_tb_n_insns(handle);
	u64 msr = read_msr();
	struct block *block;

	if (!(msr & MSR_PR)) {
		if (core_count > 1)
			qemu_plugin_register_vcpu_tb_exec_cb(handle, on_kernel_block,
							     QEMU_NO_REGISTERS, NULL);
		return;
	}

	block = calloc(1, sizeof(*block) + length * sizeof(*block->instructions));
	block->length = length;
	qemu_plugin_register_vcpu_tb_exec_cb(handle, on_user_block, QEMU_NO_REGISTERS, block);
	for (size_t i = 0; i < length; i++)
		watch(qemu_plugin_tb_get_insn(handle, i), &block->instructions[i], msr);
}

#define PROBE 0x5a3c00a5a5003c5a	/* the same in either byte order */

static u64 *find_probe(void *from)
{
	u64 *word = from;

	for (size_t i = 0; i < 16384; i++)
		if (word[i] == PROBE)
			return &word[i];
	errx(2, "the model does not know this QEMU's layout of a CPU");
}

/* Finds the arrays of registers, by having QEMU write to one of each.  r0 begins the state. */
static void on_new_cpu(u64 id, u32 index)
{
	struct core *core = &cores[index];

	core->cpu = qemu_get_cpu(index);
	ppc_cpu_gdb_write_register(core->cpu, &(u64){ PROBE }, QEMU_GDB_R0);
	core->gpr = find_probe(core->cpu);
	core->gpr[0] = 0;
	core->state = (struct qemu_cpu_state *)core->gpr;

	helper_store_mmcrA(core->state, PROBE);
	core->spr = find_probe(core->state) - SPR_MMCRA;
	helper_store_mmcrA(core->state, 0);
}

EXPORT int qemu_plugin_install(u64 id, const void *info, int argc, char **argv)
{
	switches_reset();
	for (int i = 0; i < argc; i++) {
		u32 number;

		if (sscanf(argv[i], "mode=%u", &number) == 1) {
			mode = number < POWER10 ? number : POWER10;
		} else if (sscanf(argv[i], "chip=%u", &number) == 1) {
			if (core_count++ == MAX_CORES)
				errx(2, "the model has at most %d cores", MAX_CORES);
			memory_add_core(number);
		} else if (!switches_set(argv[i])) {
			errx(2, "the model has no such setting as '%s'", argv[i]);
		}
	}
	qemu_plugin_register_vcpu_init_cb(id, on_new_cpu);
	qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
	return 0;
}
