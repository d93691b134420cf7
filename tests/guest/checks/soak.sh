# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# insmod and rmmod under load, on four CPUs.

plan 1

check "${SOAK_CYCLES:=15} loads and unloads under stress" pmutest soak "$SOAK_CYCLES"
tail -n 1 check.log
