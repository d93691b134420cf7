# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Each flaw of the model fails the right tests, and no others.  Needs --model and 4 CPUs.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

plan 13

# finds FLAW FAILING PASSING: the last two are lists of tests.
finds() {
	model "flaw=$1"
	# shellcheck disable=SC2086 # an argument for each test
	says 1 "^# $(echo $3 | wc -w) passed, $(echo $2 | wc -w) failed, 0 skipped" \
		pmuext check $2 $3 && has out "^# Failed: $2\$"
}

shows_swapped_caches() {
	finds swapped-caches 'source.l2 named.PM_MRK_DATA_FROM_DL2L3_MOD' 'source.l3' &&
		has out '^# +[0-9]+ like config=0x[0-9a-f]+ sier=0x2000000060800c mmcra=0x[0-9a-f]+ .*remote cache, modified'
}

# POWER8's filter drops what is reported as another kind, so there it takes the filter to fail.
finds_mixed_kinds() {
	if [ "$CPU" = power8 ]; then
		finds no-filter loads.kind loads.addresses
	else
		finds mixed-kinds 'stores.kind loads.kind' loads.addresses
	fi
}

finds_closed_registers() {
	model compat=closed
	finds none 'named.PM_MRK_DATA_FROM_L3 ldlat.own' source.l3
}

hides_a_kernel_address() {
	model flaw=kernel-sdar
	says 0 '^# 3 passed' pmuext check user-only.sdar user-only.loads loads.addresses
}

misses_it_without_the_module() {
	model flaw=kernel-sdar
	says 1 '^# +SDAR 0xc' pmuext check user-only.sdar
}

skips_other_chips() {
	model reset
	says 0 'another chip .* # SKIP there is only one chip' pmuext check --cpus 0,1 'source.other-*' &&
		has out '^ok 1 - lines that another core wrote .* \(' &&
		says 0 'another core .* # SKIP there is no other core' \
			pmuext check --cpus 1,2 'source.other-*' &&
		has out '^ok 2 - lines that another chip wrote .* \('
}

proves_nothing_if_withheld() {
	model marking=withheld
	says 4 'SKIP this machine counts no marked events' pmuext check --report blind source.l1 &&
		exits 4 pmuext verify blind && exits 0 pmuext check page-faults
}

refuses_misuse() {
	mkdir -p full && mount -t tmpfs -o size=1 none full && echo old >full/report || return
	says 2 "no test here is named 'sauce'" pmuext check source.l1 sauce &&
		says 2 'CPU 4 is not online' pmuext check --cpus 0-4 &&
		says 2 "not '1-'" pmuext check --cpus 1- &&
		says 2 "cannot write 'no/report': No such file" pmuext check --report no/report &&
		says 2 'not a regular file' pmuext check --report full &&
		says 2 'No space left' pmuext check --report full/report events &&
		equal "$(grep -r '' full)" full/report:old && umount full &&
		says 0 '^source.l1 +a chase sized for L1' pmuext check --list source &&
		equal "$(wc -l <out)" 6
}

if pmuext check user-only.sdar | grep -q 'cannot have SDAR'; then
	skip 'a stock kernel shows a kernel address in SDAR' "this one's samples have no SDAR"
	skip 'the module hides it' "this one's samples have no SDAR"
	load
else
	check 'a stock kernel shows a kernel address in SDAR' misses_it_without_the_module
	load
	check 'the module hides it' hides_a_kernel_address
fi
check 'swapped caches fail, with their registers' shows_swapped_caches
check 'a flat latency fails' finds flat-latency 'latency.rises latency.named' source.memory
check 'wrong addresses fail' finds wrong-address 'stores.addresses loads.addresses' loads.kind
check 'a store among loads fails' finds_mixed_kinds
check 'an idle ldlat fails' finds no-filter 'ldlat.filters ldlat.own' loads.addresses
check 'another chip reported as this one fails' finds one-chip source.other-chip source.other-core
check 'an idle threshold fails' finds no-threshold slow-loads.interrupts slow-loads.kept
check 'a missing translation fails' finds no-translation 'tlb.hit tlb.miss' tlb.erat-hit
if [ "$CPU $COMPAT" = 'power10 power9' ]; then
	plan 1
	check 'MMCR3 and SIER2 that do nothing in POWER9 mode fail' finds_closed_registers
fi
check 'what the chosen CPUs lack is skipped, with status 0' skips_other_chips
check 'a withheld PMU gives status 4' proves_nothing_if_withheld
model reset
check 'bad names, CPUs and files are refused, and a report is never half written' refuses_misuse
