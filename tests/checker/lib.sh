# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the tests use these variables
# For the checker's tests and its benchmark.

# shellcheck source=tests/lib/all.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib/all.sh"

BUILD=$BUILT/checker

# build TARGET...: of tests/checker/Makefile.
build() {
	mkdir -p "$BUILD"
	quietly "$BUILD/log" flock "$BUILD/lock" env -u MAKEFLAGS -u CC -u CFLAGS -u LDFLAGS \
		make -s -C "$TOP/tests/checker" "-j$(nproc)" "O=$BUILD" "$@"
}

# record_faults COUNT OPTION...: a sample for each of that many page faults.
record_faults() {
	perf record -q -B -N --no-bpf-event -c 1 -d "${@:2}" -- "$BUILD/fault" "$1"
}
