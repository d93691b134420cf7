# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What every host-side script needs: the checkout, the cache and messages.

set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${BOOK3S_PMU_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/book3s-pmu-ext}
# What is built from this checkout stays in it, so that checkouts can share the cache.
BUILT=$TOP/build/tests
CROSS=powerpc64le-linux-gnu-
export TOP CACHE BUILT CROSS

progress() {
	printf '  %-7s %s\n' "$1" "${*:2}" >&2
}

die() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
	exit 2
}

# quietly LOG COMMAND...: show the command's output only if it fails.
quietly() {
	local log=$1

	shift
	mkdir -p "${log%/*}"
	"$@" >"$log" 2>&1 && return
	tail -n 40 "$log" >&2
	die "'$1' failed; all its output is in $log"
}

# cached NAME KEY BUILDER ARG...: print the cache directory NAME, after having
# "BUILDER DIRECTORY ARG..." fill it unless it was last filled for this KEY.
cached() {
	local dir=$CACHE/$1 key=$2

	shift 2
	mkdir -p "${dir%/*}"
	(
		flock 9
		if [[ ! -f $dir.key || $(<"$dir.key") != "$key" ]]; then
			rm -rf "$dir" "$dir.key"
			mkdir "$dir"
			"$1" "$dir" "${@:2}" >&2 9>&-
			printf '%s\n' "$key" >"$dir.key"
		fi
	) 9>"$dir.lock"
	printf '%s\n' "$dir"
}

# digest FILE...: a cache key that changes with the files' contents.
digest() {
	cat "$@" | sha256sum | cut -c1-16
}
