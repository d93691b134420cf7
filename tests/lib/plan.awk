# SPDX-License-Identifier: GPL-2.0
# Reads the output of tests, and fails each part whose results are not as many as its "1..N"
# lines add up to.  "# Subtest: NAME" starts a part; the variable "part" names the first.

function finish() {
	if (results != planned || !results) {
		printf "not ok %s: planned %d tests, and reported %d\n", part, planned, results
		failed = 1
	}
	planned = results = 0
}

/^# Subtest: / {
	if (parts++ || planned || results)
		finish()
	part = substr($0, length("# Subtest: ") + 1)
}
/^1\.\.[0-9]/	{ planned += substr($1, 4) }
/^(not )?ok /	{ results++ }

END {
	finish()
	exit failed
}
