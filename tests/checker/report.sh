# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# pmuext verify on reports: those in tests/reports, and changed copies of one.

REPORTS=("$TOP"/tests/reports/*.json)
REPORT=$TOP/tests/reports/model-power8.json

plan $((${#REPORTS[@]} + 6))

verifies() {
	exits 0 verify "$1"
	has out '^ok [0-9]+ - a chase sized for L1 hits in L1 \([0-9]+ of'
	if [[ $1 == */model-* ]]; then
		has out '^# It is from an emulator or a model'
	else
		equal "$(grep -c '^# It is from an emulator' out)" 0
	fi
}
for report in "${REPORTS[@]}"; do
	check "today's tables fit ${report##*/}" verifies "$report"
done

# edited FILTER: leaves that in "report".
edited() {
	jq "$1" "$REPORT" >report
}

# The model's POWER8 has no eligibility 5 or 7.
failed() {
	json '[.tests[], .experiments[] | select(.result == "failed" or .result == "refuted").id] -
		["experiment.eligibility.5", "experiment.eligibility.7"]' "$1"
}

judges_the_registers() {
	edited '(.runs[] | select(.event == "PM_MRK_DATA_FROM_RL2L3_MOD").histogram[][2]) = 3'
	exits 1 verify --json report
	json .verdict wrong
	failed '["named.PM_MRK_DATA_FROM_RL2L3_MOD","experiment.sub-index.remote-modified"]'

	edited '.tests["source.l2"] = "failed" | .experiments["experiment.threshold.3-4"] = "refuted"'
	exits 0 verify --json report
	failed '[]'

	edited '(.runs[] | select(.event | test("FROM_(L2|L2_MEPF)$"))) |= (.histogram = [] | .samples = 0)'
	exits 1 verify --json report
	failed '["named.PM_MRK_DATA_FROM_L2"]'

	exits 1 verify --cpu power10 "$REPORT"
	has out '^not ok [0-9]+ - PM_MRK_DATA_FROM_RMEM'
}
check 'verify goes by the registers and its own tables, not by the results' judges_the_registers

keeps_the_machines_failures() {
	edited '.tests.signals = "failed"'
	exits 1 verify --json report
	failed '["signals"]'
	edited '(.runs[] | select(.workload == "kernel").fault) = "kernel-address"'
	exits 1 verify --json report
	failed '["user-only.loads"]'
	edited '.runs = [] | .run_count = 0'
	exits 4 verify --json report
	json .verdict unproven
}
check 'what only the machine could show still counts' keeps_the_machines_failures

reads_any_layout() {
	local filter

	exits 0 verify "$REPORT"
	mv out wanted
	for filter in 'jq -c .' 'jq -S --tab .later=1' 'sed s/$/\r/' 'tr \n \r' 'sed 1s/^/\xef\xbb\xbf\n/' \
		'sed s/^/>\x20/' 'sed s/^\x20\x20/\xc2\xa0\xc2\xa0/' 'sed s/,\x20/,\n/' 'sed s/-loads/\\u002dloads/'; do
		$filter <"$REPORT" >report
		exits 0 verify report
		# Sorted keys change the order of the tests.
		diff <(grep -v Unproven wanted | sed 's/^ok [0-9]*//' | sort) \
			<(grep -v Unproven out | sed 's/^ok [0-9]*//' | sort)
	done
	"$PMUEXT" verify - <"$REPORT" | cmp - wanted
}
check 'a report is read as editors and mailers leave it' reads_any_layout

refuses_edit() {
	edited "$2"
	refuses "$1" verify report
}

refuses_damage() {
	refuses_edit 'version 2, which needs a newer pmuext' '.version = 2 | del(.runs)'
	refuses_edit 'JSON, but not a report' '{ name: "other" }'
	refuses_edit 'PVR 0x00990100; try one with --cpu' '.machine.pvr = "0x00990100"'
	exits 0 verify --cpu power8 report
	refuses_edit 'line [0-9]+: "kernel" is missing' 'del(.machine.kernel)'
	refuses_edit '"runs" is not an array' '.runs = 1'
	refuses_edit 'not as many results and runs' 'del(.runs[3])'
	refuses_edit 'not as many results and runs' 'del(.tests.signals)'
	refuses_edit 'does not add up' 'del(.runs[3].histogram[0])'
	refuses_edit 'does not have 12 numbers' '.runs[3].histogram[0] += [1]'
	refuses_edit '"ldst" is not a whole number from 0 to 7' '.runs[3].histogram[0][1] = 8'
	refuses_edit '"counted" is not a whole number' '.runs[3].counted = -1'
	refuses_edit 'no workload "mars"' '.runs[3].workload = "mars"'
	refuses_edit 'no known result' '.tests.signals = "fine"'
	refuses_edit '"columns" are not' '.columns |= reverse'
	refuses_edit 'more than 2048 items' '.runs[0].histogram = [range(3000)]'
	exits 2 verify --json report
	json .verdict incomplete

	sed '3p' "$REPORT" >report
	refuses '"version" is there twice' verify report
	{ echo 'Dear all,'; cat "$REPORT"; } >report
	refuses "line 1: expected a value, not 'Dear all,'" verify report
	cat "$REPORT" "$REPORT" >report
	refuses 'expected the end' verify report
	iconv -t UTF-16 "$REPORT" >report
	refuses 'save it as UTF-8' verify report
	{ printf '{"a":'; printf '[%.0s' {1..1000}; } >report
	refuses 'no deeper nesting' verify report
	cp "$REPORT" report
	truncate -s 17M report
	refuses 'cannot be over 16 MiB' verify report
}
check 'a damaged report, or a later one, is refused with the cause' refuses_damage

refuses_every_cut() {
	local size

	for ((size = $(wc -c <"$REPORT") - 2; size > 0; size -= 1 + size / 3)); do
		head -c "$size" "$REPORT" >report
		refuses 'cut short at line|line [0-9]+: expected' verify report
	done
}
check 'a report that is cut anywhere is refused' refuses_every_cut

keeps_text_harmless() {
	edited '.machine.firmware = "a\u001b[2J\nok 1" | .tests["b\u0007"] = "passed" | .result_count += 1'
	exits 0 verify report
	has out '^# firmware +a\\x1b\[2J\\x0aok 1$'
	has out '^ok [0-9]+ - b\\x07 '
}
check 'text from a report stays text' keeps_text_harmless
