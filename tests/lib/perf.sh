# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's builds of perf, run on the host.

# perf_root VERSION
perf_root() {
	local -A suites=([5.10]=bullseye [6.1]=bookworm [6.12]=trixie [7.3]=trixie-backports)

	debian_root "perf-$1" "${suites[$1]}" amd64 linux-perf
}

# use_perf VERSION: choose what "perf" runs.
use_perf() {
	PERF_ROOT=$(perf_root "$1")
	PERF_PROGRAM=perf
	[[ $1 != 5.10 ]] || PERF_PROGRAM=perf_5.10
}

perf() (
	in_root "$PERF_ROOT" "$PERF_PROGRAM" "$@"
)
