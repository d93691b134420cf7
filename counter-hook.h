/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_COUNTER_HOOK_H
#define PMUEXT_COUNTER_HOOK_H

struct perf_event;

int pmuext_counter_hooks_init(void);
void pmuext_counter_hooks_exit(void);

/* For the life of each watched event.  Both may sleep. */
void pmuext_counter_hooks_get(void);
void pmuext_counter_hooks_put(void);

/* From its handler: runs a watched event again that is stopped by the end of the interrupt. */
void pmuext_counter_restart_later(struct perf_event *event);

#endif
