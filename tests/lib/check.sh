# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Assertions, for the host's tests and the guest's alike.

# plan COUNT: that many more tests will report, or plan.awk fails the script.
plan() {
	echo "1..$1"
}

# subtest NAME: what follows has a plan of its own.
subtest() {
	echo "# Subtest: $1"
}

# Runs first in each test's subshell.  A script may define its own.
before_check() {
	:
}

# check NAME COMMAND...: one test.  The command's output is left in check.log, and
# shown if it fails.  Not a pipe, into which perf would write its recording.
check() {
	check_name=$1 check_flags=$-
	shift
	# Not in a condition, where before_check's "set -e" would have no effect.
	set +e
	(before_check; "$@") >check.log 2>&1 </dev/null
	check_status=$?
	case $check_flags in *e*) set -e ;; esac
	if [ $check_status = 0 ]; then
		echo "ok $check_name"
	else
		tail -n 40 check.log | sed 's/^/# /'
		echo "not ok $check_name"
	fi
}

skip() {
	echo "ok $1 # SKIP $2"
}

# not COMMAND...: it runs, and fails.  For grep, cmp and diff, an error is not a "no".
not() {
	not_status=0
	"$@" || not_status=$?
	case $1 in
	grep | cmp | diff) [ $not_status = 1 ] ;;
	*) [ $not_status != 0 ] && [ $not_status -lt 124 ] ;;
	esac
}

# equal GOT WANTED
equal() {
	[ "$1" = "$2" ] || { echo "got '$1', wanted '$2'"; false; }
}

# has FILE PATTERN: an extended regular expression matches.
has() {
	grep -Eq -- "${2:?}" "$1" || { echo "no '$2' in:"; cat "$1"; false; }
}
