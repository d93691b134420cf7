# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Boot with initcall_blacklist=init_ppc64_pmu.

plan 3

refused 'no PMU driver' ENODEV 'no PMU driver'
