# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The cmocka cases.

cd "$(mktemp -d -p "$WORK")" || exit
{ CMOCKA_MESSAGE_OUTPUT=TAP "$BUILD/units" 2>&1 || echo 'not ok the unit tests as a whole'; } |
	sed -E '/^# (not )?ok - /d; s/^((not )?ok) [0-9]+ -/\1/; /^(not )?ok /y/_/ /
		/^((not )?ok |# |1\.\.)/!s/^/# /'
