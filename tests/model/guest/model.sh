# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Read by a guest's init under the model.

# QEMU's device tree has L1 alone, so lay the caches of memory.c over sysfs.
describe_caches() {
	local cpu cache

	for cpu in /sys/devices/system/cpu/cpu[0-9]*; do
		mount -t tmpfs -o mode=755 caches "$cpu/cache"
		for cache in 0:1:Data:32K 1:1:Instruction:32K 2:2:Unified:128K 3:3:Unified:512K; do
			IFS=: describe_cache "$cpu/cache" "${cpu##*cpu}" "$cache"
		done
	done
}

# describe_cache DIRECTORY CPU INDEX:LEVEL:TYPE:SIZE
describe_cache() {
	# shellcheck disable=SC2086 # split at the colons
	set -- "$1" "$2" $3
	mkdir "$1/index$3"
	echo "$2" >"$1/index$3/shared_cpu_list"
	echo "$4" >"$1/index$3/level"
	echo "$5" >"$1/index$3/type"
	echo "$6" >"$1/index$3/size"
	echo 128 >"$1/index$3/coherency_line_size"
}

describe_caches
# The kernel's own moving of pages and tasks between chips would make runs differ.
[ ! -e /proc/sys/kernel/numa_balancing ] || echo 0 >/proc/sys/kernel/numa_balancing
