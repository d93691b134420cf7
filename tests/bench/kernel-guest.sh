# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Prints "STATE NAME VALUE" for the kernel as it is, with the module, and with an empty kprobe.

ulimit -n 4096

measure() {
	{
		pmutest cost
		[ -z "$WITH_PERF" ] || {
			pmutest command_cost perf-stat-cycles perf stat -e cycles true
			pmutest command_cost perf-stat perf stat true
			pmutest command_cost perf-list perf list
		}
	} | sed "s/^/$1 /"
}

measure stock
load
measure module
unload
insmod /empty_probe.ko
pmutest cost | sed 's/^/kprobe /'
