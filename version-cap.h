/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUEXT_VERSION_CAP_H
#define PMUEXT_VERSION_CAP_H

/* caps/book3s_pmu_ext in the PMU's directory.  It may exist only while the hooks are in place. */
int pmuext_version_cap_add(void);
void pmuext_version_cap_remove(void);

#endif
