/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_SYSFS_EVENTS_H
#define PMUEXT_SYSFS_EVENTS_H

struct pmuext_offer;

/*
 * Adds the terms and names of the offer's CPU to sysfs-files.c's list, and notes them in
 * @offer.  After a failure the list is empty.
 */
int pmuext_events_prepare(struct pmuext_offer *offer);

#endif
