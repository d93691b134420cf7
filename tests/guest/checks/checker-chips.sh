# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# pmuext as the chip changes under it.  Boot with --cpu power10 --compat power8, or power7.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

if [ "$CPU" = power7 ]; then
	plan 1
	check 'status refuses an older CPU' says 2 'this CPU .* is not POWER8' pmuext status
	return
fi
plan 4

# move_to CHIP: and wait for the module to follow.
move_to() {
	local lines

	lines=$(dmesg | grep -c supplying)
	migrate_to "$1"
	until [ "$(dmesg | grep -c supplying)" -gt "$lines" ]; do sleep 0.1; done
}

accounts_for_every_name() {
	local withheld

	says 0 '^CPU +POWER9 \(PVR 0x004e....\), in power8 mode$' pmuext status &&
		has out '^Withheld +[0-9]+ names?: cannot be programmed in this' || return
	withheld=$(awk '/^Withheld/ { sum += $2 } END { print sum }' out)
	set -- "$PMU"/events/PM_MRK_* "$PMU"/events/mem-*
	equal $(($# + withheld)) $(($(wc -l </tables/power9) + 3)) &&
		says 0 '"reason": "cannot be programmed' pmuext status --json
}

knows_power12() {
	says 0 '^CPU +Power12 \(PVR 0x0083' pmuext status && exits 4 pmuext check features events source
}

guesses_nothing() {
	says 1 '^CPU +unknown \(PVR ' pmuext status &&
		has out '^data-src +missing: this CPU is newer' && has out '^page-sizes +(native|supplied)'
}

load
move_to power9
check 'status accounts for every name in a compat mode' accounts_for_every_name
move_to power12
check 'status and check follow a migration to Power12' knows_power12
move_to future
check 'status offers a later chip page sizes alone' guesses_nothing
check 'check proves them, and gives status 4' \
	says 4 '^ok [0-9]+ - data page size in base pages \(' pmuext check
move_to power10
