# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Run last, on a kernel with CONFIG_DEBUG_KMEMLEAK.

plan 3

# An object is reported once it is five seconds old and two scans have missed it.
scan() {
	sleep 5
	echo scan >/sys/kernel/debug/kmemleak && echo scan >/sys/kernel/debug/kmemleak &&
		cat /sys/kernel/debug/kmemleak >report && has report 'planted leak'
}

only_planted_leaks() {
	equal "$(grep -c '^unreferenced' report)" "$(grep -c 'planted leak' report)" ||
		{ cat report; false; }
}

insmod /planted_leak.ko
check 'kmemleak finds a planted leak' scan
check 'and no other' only_planted_leaks
check 'lockdep is still watching' has /proc/lockdep_stats 'debug_locks: +1'
