# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2034 # the checks use these variables
# For the checks.  Each starts in an empty directory with the module unloaded, and
# finds CPU (power8, ...) and MMU (hash or radix) in its environment.  One of
# NATIVE_PAGE_SIZES, OUR_PAGE_SIZES and NO_PAGE_SIZES is set, by who can supply them.

SUITE='load events samples records lifecycle probes privileges perf checker'

PMU=/sys/bus/event_source/devices/cpu
MODULE=/sys/module/book3s_pmu_ext

# What the kernel must not log.
BAD_LOG='WARNING:|BUG|Oops|Call Trace|UBSAN|KASAN|lockdep|suspicious RCU|stall'

# shellcheck source=tests/lib/check.sh
. /check.sh

# load PARAMETER...: the check cannot go on without the module.
load() {
	pmutest insmod /book3s_pmu_ext.ko "$*" || { dmesg | tail -n 5 | sed 's/^/# /'; exit 1; }
}

unload() {
	rmmod book3s_pmu_ext || exit 1
}

supplies() {
	grep -qw -- "$1" $MODULE/supplied
}

# Whether the kernel has this CPU's own PMU driver, rather than the generic one.
has_cpu_driver() {
	[ -e $PMU/format/sample_mode ]
}

sysfs_snapshot() {
	grep -r '' $PMU/events $PMU/format | sort
}

# module_log COMMAND...: run it, leaving its output and the module's messages in "log".
module_log() {
	local lines status

	lines=$(dmesg | wc -l)
	"$@" >log 2>&1
	status=$?
	dmesg | tail -n "+$((lines + 1))" | grep 'book3s_pmu_ext: ' | grep -v taint >>log
	return $status
}

# wait_for_log PATTERN: until the module's last message matches, in either case.
wait_for_log() {
	for _ in $(seq 300); do
		dmesg | grep book3s_pmu_ext: | tail -n 1 | grep -qi "$1" && return
		sleep 0.1
	done
	false
}

# refused NAME ERRNO CAUSE [FILE]: insmod fails so, and leaves nothing behind.
refused() {
	local before

	before=$(attachments)
	module_log pmutest insmod "${4:-/book3s_pmu_ext.ko}"
	check "$1: insmod gives $2" has log "^$2\$"
	check "$1: the log names the cause" has log "book3s_pmu_ext: .*$3"
	check "$1: nothing is left attached" equal "$(attachments)" "$before"
}

attachments() {
	ls -d /sys/module/book3s* $PMU/*/* 2>/dev/null
	cat /sys/kernel/debug/kprobes/list 2>/dev/null
	pmutest has_page_sizes
	echo $?
}

# export_file FILE: hand it to the host, for the judges there.
export_file() {
	echo "FILE ${1##*/}"
	gzip <"$1" | base64
	echo END
}

clean_log() {
	dmesg -c >/tmp/kernel.log
	! grep -E -A30 "$BAD_LOG" /tmp/kernel.log
}

run_check() {
	subtest "$1"
	# shellcheck source=/dev/null
	(mkdir "/tmp/$1" && cd "/tmp/$1" && . "/checks/$1.sh") || echo "not ok $1: ran to its end"
	[ ! -d $MODULE ] || rmmod book3s_pmu_ext || echo "not ok $1: the module unloads afterwards"
	rm -rf "/tmp/${1:?}"
	subtest "after $1"
	plan 1
	check "$1: the kernel log is clean" clean_log
}
