# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The probes' answers, as lines of fact_form.

# answers DIR: those of the module that was built there.
answers() {
	sed 's/^#define PROBED_\(.*\) 1$/\1/' "$1/compat/probed.h"
}

# expected_answers KERNEL [ANSWER]...: those of a listed kernel, but for the ones given.
expected_answers() {
	awk -v kernel="$1" -v given="${*:2}" '
		/^#/ { next }
		$1 == "fact" { for (i = 2; i <= NF; i++) if (kernel ~ $i) column = i; next }
		match(" " given, " " $1 "_[A-Z_]*") {
			print substr(given, RSTART, RLENGTH - 1)
			next
		}
		{ print $1 "_" $column }
	' "$TOP/tests/expected/probes.list"
}
