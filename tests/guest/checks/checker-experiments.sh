# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The experiments under the other reading of each fact.  Needs --model and 4 CPUs.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

# ends SETTING OUTCOME EXPERIMENT...: the report says so, and verify finds the same in it.
ends() {
	local setting="$1" outcome="$2" name status=0

	shift 2
	model reset "$setting"
	# shellcheck disable=SC2046 # an argument for each
	exits 0 pmuext check --report report $(printf 'experiment.%s ' "$@") || return
	for name; do
		has report "\"experiment.$name\": \"$outcome\"" || { cat out; return 1; }
	done
	grep "^# $outcome: " out >live
	# A wrong sub-index also fails the test of the event that showed it.
	case $outcome,$1 in refuted,sub-index.*) status=1 ;; esac
	exits "$status" pmuext verify report && equal "$(grep -Fxcf live out)" $#
}

try() {
	plan 1
	check "with $1, $2: $(shift 2; echo "$*")" ends "$@"
}

load
try translation=swapped refuted translation.tlb-hit translation.walk
try counter=dead refuted threshold.3-4
try pair67=dead refuted threshold.6-7
try pair67=dead undecided thresh-met.address
try thresh_met=no-address refuted thresh-met.address
try thresh_met=no-source refuted thresh-met.source

case $CPU in
power8)
	try distance=swapped refuted sub-index.remote-modified sub-index.distant-shared
	try l4=paired refuted sub-index.remote-memory
	try translation=absent refuted translation.l3 translation.memory
	try mode1=accesses refuted mode-1
	try eligibility1=all refuted eligibility.1
	try eligibility1=nothing refuted eligibility.1
	try eligibility57=all refuted eligibility.5 eligibility.7
	try eligibility57=works confirmed eligibility.5 eligibility.7 ;;
power10)
	try distance=swapped refuted sub-index.remote-attached sub-index.distant-attached
	try memory=plain undecided sub-index.local-attached
	try finish=waits refuted finish-cycles ;;
esac
model reset
