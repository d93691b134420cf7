/* SPDX-License-Identifier: GPL-2.0 */
/* Read-only files of fixed text, in the PMU's own directories.  One caller at a time. */
#ifndef PMUEXT_SYSFS_FILES_H
#define PMUEXT_SYSFS_FILES_H

#include <linux/compiler.h>

struct pmuext_cpu;

/*
 * Adds to the files that the next call will publish.  One that the kernel has gives way
 * until ours is removed.  A file that is for @cpu cannot be read on another chip.
 */
__printf(4, 5)
int pmuext_files_add(const char *directory, const char *name, const struct pmuext_cpu *cpu,
		     const char *format, ...);

/* In the order in which they were added.  A failure removes them all. */
int pmuext_files_publish(void);

/* Published or not. */
void pmuext_files_remove(void);

#endif
