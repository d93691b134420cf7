/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_OPEN_HOOK_H
#define PMUEXT_OPEN_HOOK_H

#include <linux/types.h>

/* Finds the PMUs to hook, and changes nothing. */
int pmuext_open_hooks_init(void);

/* Every open then waits, for one of the next two calls. */
void pmuext_open_hooks_install(void);

/* From here on events may depend on the module, so loading can no longer fail. */
void pmuext_open_hooks_serve(void);

/* Returns once no task is left anywhere in the module's text. */
void pmuext_open_hooks_remove(void);

/* Whether events of this attr.type pass through a hook. */
bool pmuext_open_hooks_cover(u32 type);

#endif
