/* SPDX-License-Identifier: GPL-2.0 */
/* What the plugin calls in QEMU 10.0, for which Debian packages no header. */
#ifndef MODEL_QEMU_H
#define MODEL_QEMU_H

#include "model.h"

#define EXPORT __attribute__((visibility("default")))

struct qemu_block;
struct qemu_instruction;
struct qemu_physical;
struct qemu_cpu;
struct qemu_cpu_state;

/* The plugin interface, version 4. */
#define QEMU_INTERFACE		4
#define QEMU_NO_REGISTERS	0
#define QEMU_READS_REGISTERS	1
#define QEMU_LOADS_AND_STORES	3
#define QEMU_MMU_INDEX(access)	((access) & 15)

void qemu_plugin_register_vcpu_init_cb(u64 id, void (*call)(u64 id, u32 cpu));
void qemu_plugin_register_vcpu_tb_trans_cb(u64 id, void (*call)(u64 id, struct qemu_block *block));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_block *block,
					  void (*call)(u32 cpu, void *data), int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_instruction *instruction,
					    void (*call)(u32 cpu, void *data), int flags,
					    void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_instruction *instruction,
				      void (*call)(u32 cpu, u32 access, u64 address, void *data),
				      int flags, int kinds, void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_block *block);
struct qemu_instruction *qemu_plugin_tb_get_insn(const struct qemu_block *block, size_t index);
size_t qemu_plugin_insn_data(const struct qemu_instruction *instruction, void *to, size_t size);
u64 qemu_plugin_insn_vaddr(const struct qemu_instruction *instruction);
bool qemu_plugin_mem_is_store(u32 access);
struct qemu_physical *qemu_plugin_get_hwaddr(u32 access, u64 address);
u64 qemu_plugin_hwaddr_phys_addr(const struct qemu_physical *physical);

/*
 * That interface can neither write a register nor interrupt, so these do.  QEMU exports
 * them for its own loadable modules.  If one goes away, the plugin does not load.
 */
struct byte_array {
	u8 *data;
	u32 length;
};

#define QEMU_GDB_R0	0
#define QEMU_GDB_MSR	65

extern __thread struct qemu_cpu *current_cpu __attribute__((tls_model("initial-exec")));

struct byte_array *g_byte_array_new(void);
void g_byte_array_unref(struct byte_array *array);
struct qemu_cpu *qemu_get_cpu(int index);
int ppc_cpu_gdb_read_register(struct qemu_cpu *cpu, struct byte_array *to, int number);
int ppc_cpu_gdb_write_register(struct qemu_cpu *cpu, void *from, int number);
void helper_store_mmcr0(struct qemu_cpu_state *state, u64 value);
void helper_store_mmcrA(struct qemu_cpu_state *state, u64 value);
bool ppc_xlate(struct qemu_cpu *cpu, u64 address, int kind, u64 *physical, int *page_shift,
	       int *rights, int mmu_index, bool may_fault);
int cpu_memory_rw_debug(struct qemu_cpu *cpu, u64 address, void *data, size_t size, bool write);
void async_run_on_cpu(struct qemu_cpu *cpu, void (*call)(struct qemu_cpu *cpu, void *data),
		      void *data);
void cpu_exit(struct qemu_cpu *cpu);

#endif
