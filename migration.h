/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_MIGRATION_H
#define PMUEXT_MIGRATION_H

struct pmuext_cpu;

/* Until the second call, keeps sysfs in step with the chip.  It is now in step with @cpu. */
void pmuext_migration_follow(const struct pmuext_cpu *cpu);
void pmuext_migration_stop(void);

#endif
