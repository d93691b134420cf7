# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Event names and filter terms.

plan 2

load
pmutest events filters thresholds groups
if [ "$CPU" = power8 ]; then
	check 'PM_MRK_GRP_CMPL is there' equal "$(cat "$PMU/events/PM_MRK_GRP_CMPL")" event=0x40130
else
	check 'PM_MRK_GRP_CMPL is not there' test ! -e "$PMU/events/PM_MRK_GRP_CMPL"
fi

perf stat -e cpu/mem-loads/ true 2>count
if [ "$CPU" = power8 ]; then
	check 'perf stat cannot count mem-loads' has count '<not supported> +cpu/mem-loads/'
else
	check 'perf stat counts mem-loads' has count '^ *[0-9]+ +cpu/mem-loads/'
fi
