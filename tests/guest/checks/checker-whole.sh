# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# All of pmuext check, and its report, as an ordinary user.  Needs --model and 4 CPUs.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

plan 5

# What a kernel or its reserve of huge pages may lack, and cycles, which the model leaves alone.
EXCUSES='no such page|cannot have SDAR|cycles show no kernel address # SKIP'

skips_nothing() {
	local table=${CPU#power}

	[ "$table" -le 10 ] || table=10
	equal "$(grep SKIP tap | grep -Ev "$EXCUSES")" '' &&
		equal "$(grep -c '^ok .* gives the source in its name (' tap)" \
			"$(grep PM_MRK_DATA_FROM "/tables/power$table" | grep -vc _CYC)"
}

# Apart from event codes, nothing is as large as an address.
names_nobody() {
	has report.json '"partition": "emulator"' &&
		grep -Ev '^ *"(config[12]?|pvr)": "0x[0-9a-f]+",$' report.json >rest &&
		has rest histogram && equal "$(grep -E 'secret|nobody|/|0x|[0-9]{11}' rest)" ''
}

# outcomes FILE
outcomes() {
	grep -E '^(ok|not ok|# (confirmed|refuted|undecided):)' "$1" |
		sed -E 's/^(ok|not ok) [0-9]+ -/\1/' | grep -v -e SKIP -e undecided | sort
}

# Word for word, but for what only the machine could try.
verify_agrees() {
	says 0 '^# It is from an emulator or a model' pmuext verify report.json &&
		outcomes tap >live && outcomes out | grep -v 'as on the machine' >again &&
		[ "$(wc -l <again)" -gt 60 ] && equal "$(comm -13 live again)" ''
}

load
hostname secret-host
echo 2 >"$PARANOID"
echo 8 >/proc/sys/vm/nr_hugepages
check 'check passes' exits 0 as_nobody pmuext check --report "$PWD/report.json"
cp out tap
echo 0 >/proc/sys/vm/nr_hugepages

check 'check skips no test for want of marking, caches, cores or chips' skips_nothing
check 'the experiments confirm what the model has by default' \
	has tap "^# [1-9][0-9] confirmed, $([ "$CPU" = power8 ] && echo 2 || echo 0) refuted"
check 'the report names no host, user, path or address' names_nobody
check 'verify comes to the same results from the report' verify_agrees
export_file report.json
