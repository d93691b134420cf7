# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# pmuext on a live kernel, and on what perf records there.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

plan 8
! has_cpu_driver || plan 1

# Both ways of recording SIER and MMCRA are tested, except that 4.19 refuses a bare -I.
registers=-I
perf record -q -B -N --no-bpf-event -e r401e0 -I -o trial true >refusal 2>&1 ||
	registers=--intr-regs=dar,dsisr

# A load from each source that the CPU has, and a store.
record_every_source() {
	local source loads='' sources='unknown l1 l2 l3 local-memory remote-memory distant-memory
		onchip-l2-shared onchip-l2-modified onchip-l3-shared onchip-l3-modified
		remote-shared remote-modified distant-shared distant-modified offchip-cache l1-miss'

	case $CPU in
	power8 | power9) sources="$sources onchip-cache" ;;
	*) sources="$sources memory local-attached remote-attached distant-attached" ;;
	esac
	for source in $sources; do
		loads="$loads load:$source:base:300:1"
	done
	INJECTED=$(($(echo "$sources" | wc -w) + 1))
	# shellcheck disable=SC2086 # an argument for each source
	perf record -q -B -N --no-bpf-event -e r401e0 -c 1 -d -W "$registers" -o data -- \
		pmutest inject $loads store:l1:base:0:1
}

passes_stock_samples() {
	record_every_source && says 0 "^Registers $INJECTED samples" pmuext verify data &&
		has out 'misleads perf c2c'
}

# passes_our_samples OPTION...: of pmuext verify.
passes_our_samples() {
	record_every_source && says 0 "^Registers $INJECTED samples" pmuext verify "$@" data &&
		has out '^load: on-chip L3, modified +1 .* 300 ' && equal "$(grep -c '^Note' out)" 0
}

notices_the_wrong_cpu() {
	case $CPU in
	power8 | power9) says 1 'not what the registers say' pmuext verify --cpu power10 data ;;
	*) says 1 'not what the registers say' pmuext verify --cpu power9 data ;;
	esac
}

names_the_machine() {
	local driver=full

	has_cpu_driver || driver='generic compat'
	exits 1 pmuext status && has out "^PMU driver +$driver" &&
		has out '^marked-events +missing: the module is not loaded' &&
		tr '[:upper:]' '[:lower:]' <out >lower && has lower "^cpu +$CPU " &&
		has lower "^mmu +$MMU," && { [ ! "$COMPAT" ] || has lower "in $COMPAT mode"; }
}

supplied='marked-events mem-events ldlat data-src'
[ ! -e "$PMU/events/mem-loads" ] || supplied='marked-events ldlat data-src'
[ ! "$OUR_PAGE_SIZES" ] || supplied="$supplied page-sizes weight-struct"

lists_what_is_supplied() {
	if [ "$NO_PAGE_SIZES" ]; then
		says 1 '^page-sizes +missing: .*no kprobes' pmuext status
	else
		exits 0 pmuext status
	fi && equal "$(sed -n 's/ *supplied by the module$//p' out | xargs)" "$supplied"
}

proves_what_qemu_can_show() {
	if [ "$NO_PAGE_SIZES" ]; then
		says 1 '^not ok .* page size' as_nobody pmuext check
		return
	fi
	says 4 '^# Nothing was shown about memory sampling' as_nobody pmuext check &&
		has out '^ok [0-9]+ - every published event opens \(' &&
		has out '^ok [0-9]+ - data page size in base pages \(' &&
		has out '^ok [0-9]+ - code page size in a hugetlb page of [0-9]+ MiB \(' &&
		has out 'hits in L1 # SKIP this machine counts no marked events'
}

check 'status names the machine, and misses the module' names_the_machine
check 'check fails without the module' says 1 '^not ok .* marked-events' pmuext check features
! has_cpu_driver || check 'verify passes the kernel'\''s own samples' passes_stock_samples

load
echo 2 >"$PARANOID"
echo 1 >/proc/sys/vm/nr_hugepages
check 'status lists what the module supplies' lists_what_is_supplied
pmuext status --json >status.json
check 'its JSON has the features in an object of their own' \
	equal "$(grep -A1 '^  "features": {$' status.json | xargs)" 'features: { marked-events: {'
check 'check proves what QEMU can show, without root' proves_what_qemu_can_show
echo 0 >/proc/sys/vm/nr_hugepages

check 'verify decodes the module'\''s samples again' passes_our_samples
check 'verify notices the wrong CPU' notices_the_wrong_cpu
unload
load onchip=lvlnum
registers=--intr-regs=dar,dsisr
check 'verify knows onchip=lvlnum' passes_our_samples --onchip=lvlnum
