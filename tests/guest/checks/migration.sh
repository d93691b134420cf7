# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The partition moves to the chip after this one, and back, while the module stays loaded.
# Boot with the newer --cpu, and the older one's --compat and --pvr.

plan 11

old=$COMPAT
new=power$((${old#power} + 1))
export CPU="$old"

code_in() {
	sed -n "s/^$2 /event=/p" "/tables/$1"
}

# Until the module has looked, which takes up to a second, the name cannot be read.
is_never_stale() {
	for _ in $(seq 300); do
		code=$(cat "$PMU/events/$1") && equal "$code" "$(code_in "$CPU" "$1")" && return
		[ -z "$code" ] || return 1
		sleep 0.1
	done
	false
}

follows() {
	check "to $CPU: a name never has the old chip's code" is_never_stale PM_MRK_DATA_FROM_L2
	check "to $CPU: the log says so" wait_for_log "$CPU: supplying"
}

sysfs_snapshot >stock
load
sysfs_snapshot >loaded

# With one event open throughout.
mkfifo go
pmutest sample_across_migration "$new" <go >across &
exec 3>go
until grep -q . across; do sleep 0.1; done
migrate_to "$new"
exec 3>&-
wait $!
status=$?
check 'an open event is decoded for the new chip at once' equal "$status $(tail -n 1 across)" '0 right'

follows
pmutest events filters thresholds decode
check 'perf mem record runs' perf mem record -q -B -N --no-bpf-event true
check 'perf opens a new name' perf stat -e cpu/PM_MRK_DATA_FROM_L2/ true

migrate_to "$old"
follows
sysfs_snapshot >back
check 'sysfs is as it was on that chip' cmp loaded back
pmutest events decode

migrate_to future
check 'to an unknown chip: the log says so' wait_for_log 'unknown CPU: supplying'
sysfs_snapshot >unknown
check 'and no name is left' cmp stock unknown
pmutest an_unknown_chip_gets_no_source

migrate_to "$old"
unload
sysfs_snapshot >unloaded
check "rmmod puts back the kernel's own terms" cmp stock unloaded
