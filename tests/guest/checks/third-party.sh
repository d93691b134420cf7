# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The kernel's PMU selftests and "perf test" must do no worse with the module than without,
# and those in third-party.list must pass.
# Run it with --icount: several of them count real cycles, and would come and go.

PERF_TESTS='Read samples using the mmap interface
Test data source output
Parsing of all PMU events from sysfs
Parsing of given PMU events from sysfs
Parsing of aliased events from sysfs
PERF_RECORD_* events & perf_sample fields
PMU event names
Roundtrip evsel->name
Breakpoint accounting
Software clock events period values
Sample parsing
Use a dummy software event to keep tracking
Track with sched_switch
Event times
Read backward ring buffer
Sigtrap
Event groups'

# Not by the exit status, which is 0 for a skip too.
selftest() {
	timeout 2 "$1" >output 2>&1
	# Its child has a process group of its own, and would live on with its events.
	while killall -q -KILL "${1##*/}"; do
		sleep 0.1
	done
	case $(tail -n 1 output) in
	success:*) echo pass ;;
	skip:*) echo skip ;;
	*) echo fail ;;
	esac
}

perf_test() {
	timeout 60 perf test "$1" >output 2>&1
	case $(grep -F "$1" output | tail -n 1) in
	*': Ok'*) echo pass ;;
	*': Skip'*) echo skip ;;
	*) echo fail ;;
	esac
}

run_all() {
	for test in /selftests/*; do
		echo "$(selftest "$test") selftest ${test##*/}"
	done
	echo "$PERF_TESTS" | while read -r test; do
		echo "$(perf_test "$test" </dev/null) perf test: $test"
	done
}

expected_passes() {
	grep -v '^#' /checks/third-party.list | while read -r since name; do
		! printf '%s\n' "$since" "$(uname -r)" | sort -cV 2>/dev/null || echo "pass $name"
	done
}

all_pass() {
	expected_passes >expected
	has expected selftest && has expected 'perf test' && has "$1" ^pass &&
		not grep -vxFf "$1" expected
}

run_all >stock
plan $((2 + $(wc -l <stock)))
check 'the listed tests pass without the module' all_pass stock
load
run_all >loaded
check 'the listed tests pass with it' all_pass loaded
cut -d' ' -f1 loaded | paste -d' ' - stock | while read -r with without name; do
	case $without-$with in
	*-pass) echo "ok $name" ;;
	skip-skip) skip "$name" 'it skips itself here, with or without the module' ;;
	fail-fail | fail-skip) skip "$name" 'it fails here without the module too' ;;
	*) echo "not ok $name: $without without the module, $with with it" ;;
	esac
done
