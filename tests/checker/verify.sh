# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What verify finds in forged samples, and what it lets pass.

plan 26

POWER9=(arch=ppc64le 'cpuid=78,4610')
POWER10=(arch=ppc64le 'cpuid=128,512')
KERNEL=0xc000000000123450

# finds FAULTS NOTES WORD...: the kinds that verify reports, in either byte order.
finds() {
	local order

	for order in '' big; do
		forge ${order:+"$order"} "${@:3}" >data
		exits "$((${#1} > 0))" verify --json data
		json '[.faults[].kind] | join(" ")' "$1"
		json '[.notes[].kind] | join(" ")' "$2"
	done
}

reports() {
	local good=$SAMPLE,0x1000,40,0x90429800862,65536

	forge "${POWER9[@]}" "event=4,0x401e0,$((ADDR | WEIGHT | DATA_SRC | DATA_PAGE))" name=loads \
		"$good" "$good" "$SAMPLE,0x1000,100,0x90451800862,2097152" \
		"$SAMPLE,0x1000,0,0x10229100144,12288" "$SAMPLE,0x1000,0,0x10229100144,12288" \
		record=2,0,1,7 record=13,0,3 record=13,0x8000,100 record=200,0,0 >data
	exits 1 verify data
	diff - out <<-EOF
		Machine   ppc64le, little-endian, POWER9
		Samples   5 in 9 records, of which 1 of unknown types were skipped
		Events    loads: 5

		Source                        Samples   Share  Mean latency
		load: on-chip L2, modified          3   60.0%            60  ########################
		store: L1                           2   40.0%             0  ################

		TLB               Samples   Share  Mean latency
		L1 hit                  4   80.0%            20  ########################
		L2 miss                 1   20.0%           100  ######

		Data page size      Samples   Share
		64 KiB                    2   40.0%  ########################
		2 MiB                     1   20.0%  ############
		not a power of 2          2   40.0%  ########################

		Latency           Samples   Share
		none                    2   40.0%  ########################
		32-63                   2   40.0%  ########################
		64-127                  1   20.0%  ############

		Lost      3 samples, 7 records of any type
		FAULT     impossible page size: 2, the first at offset 0x168
		          a data page of 12288 bytes
		Verdict   wrong: 2 faults
	EOF
}
check 'verify: the report' reports

finds_malformed_records() {
	local event=event=1,5,$((IP | CALLCHAIN))

	finds '' '' "$event" "$SAMPLE,1,1,2"
	finds malformed-record '' "$event" "$SAMPLE,1,2,2"
	finds malformed-record '' "$event" "$SAMPLE,1,0,2"
	finds malformed-record '' "$event" "$SAMPLE,1,0x2000000000000001,2"
	finds malformed-record '' "event=1,5,$RAW" "$SAMPLE,32:1,8:0"
	finds malformed-record '' "event=1,5,$STACK" "$SAMPLE,8,0,16"
	finds malformed-record '' "$event" record=10,0,1,2
	finds malformed-record '' "event=1,5,$ID" "event=1,6,$ID" "$SAMPLE,3"
	exits 1 dump data
}
check 'verify: malformed records' finds_malformed_records

finds_bad_data_src() {
	finds undefined-data-src '' "event=4,0,$DATA_SRC" "$SAMPLE,$KERNEL"
	finds contradictory-data-src '' "event=4,0,$DATA_SRC" "$SAMPLE,0x1c2"
}
check 'verify: undefined and contradictory data_src' finds_bad_data_src

finds_page_sizes() {
	local event=event=1,5,$((ADDR | DATA_PAGE | CODE_PAGE))

	finds '' '' "${POWER9[@]}" "$event" "$SAMPLE,0,0,4096" "$SAMPLE,1,$((16 << 30)),65536"
	finds impossible-page-size '' "${POWER9[@]}" "$event" "$SAMPLE,1,16384,4096"
	finds impossible-page-size '' "${POWER9[@]}" "$event" "$SAMPLE,1,4096,69632"
	finds impossible-page-size '' "${POWER9[@]}" "$event" "$SAMPLE,0,4096,4096"
	finds '' '' arch=aarch64 "$event" "$SAMPLE,1,16384,$((32 << 20))"
	finds impossible-page-size '' arch=aarch64 "$event" "$SAMPLE,1,512,0"
	finds impossible-page-size '' arch=x86_64 "$event" "$SAMPLE,1,65536,0"
}
check 'verify: page sizes, by architecture' finds_page_sizes

finds_kernel_addresses() {
	local user=event=4,0x401e0,$((IP | ADDR)),1

	finds kernel-address '' "${POWER9[@]}" "$user" "$SAMPLE,1,$KERNEL"
	finds kernel-address '' "${POWER9[@]}" "$user" "$SAMPLE,$KERNEL,1"
	finds kernel-address '' arch=x86_64 "$user" "$SAMPLE,1,0xffff888000001000"
	finds '' '' "${POWER9[@]}" "event=4,0,$((IP | ADDR))" "$SAMPLE,$KERNEL,$KERNEL"
	finds '' '' "${POWER9[@]}" "$user" "$SAMPLE,1,-1"
	finds '' '' arch=aarch64 "$user" "$SAMPLE,1,0xff00aaaa00001000"
	finds '' skid "${POWER9[@]}" "$user" "record=9,1,$KERNEL,0"
	finds '' skid "${POWER9[@]}" "event=0,0,$IP,1" "$SAMPLE,$KERNEL"
	finds '' kernel-touched "${POWER9[@]}" "event=1,2,$((IP | ADDR)),1" "$SAMPLE,1,$KERNEL"
}
check 'verify: kernel addresses in user-only events' finds_kernel_addresses

# An on-chip L2 hit of a modified line, with a latency of 3 << 2, and the same unmarked.
MARKED=event=4,0x401e0,$((WEIGHT | DATA_SRC | REGS)),0,0,0,0,$((3 << 43))
UNMARKED=${MARKED/4,0x401e0/0,0}
ONCHIP=2,0x2000000020800a,0x8180001

decodes_again() {
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90429800862,$ONCHIP"
	json .decoded_again 1
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90629800842,$ONCHIP"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x11e05080021,$ONCHIP"
	finds weight-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,3,0x90429800862,$ONCHIP"
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x90429800862,$ONCHIP"
	finds weight-mismatch '' "${POWER9[@]}" "${MARKED/0x401e0/0x34340401e0}" \
		"$SAMPLE,0,0x90429800862,$ONCHIP"
	# thresh_cmp's lowest bit is no part of the start and stop events beside it.
	finds '' '' "${POWER9[@]}" "${MARKED/0x401e0/0x100200401e0}" \
		"$SAMPLE,0,0x90429800862,$ONCHIP"
	finds '' '' "${POWER9[@]}" "$UNMARKED" "$SAMPLE,0,0x11e05080021,$ONCHIP"
	finds data-src-mismatch '' "${POWER9[@]}" "$UNMARKED" "$SAMPLE,0,0x90429800862,$ONCHIP"
	finds invalid-address '' "${POWER9[@]}" "event=4,0x401e0,$((ADDR | REGS)),0,0,0,0,$((3 << 43))" \
		"$SAMPLE,0x1000,2,0x8002,1"
}
check 'verify: the registers are decoded again' decodes_again

holds_the_tlb_against_sier() {
	local each

	# SIER's low byte, and the data_src of an L1 hit with that translation.
	for each in 72:0x10229100142 92:0x10249100142 a2:0x10251100142 f2:0x10231100142; do
		finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,${each#*:},2,0x80${each%:*},1"
	done
	json '[.tlb[].name]' '["L1 miss"]'
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x10229100142,2,0x80a2,1"
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x10029080182,2,0x800e,1"
	json .sources[0].name 'load: L1 miss'
	# Version 0.1 is held to its own values, bit for bit.
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x10205080182,2,0x80ae,1"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90605800842,$ONCHIP"
}
check 'verify: mem_dtlb' holds_the_tlb_against_sier

compares_with_the_values_of_0_2() {
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90429800842,$ONCHIP"
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x191651208042,2,0x80ac,1"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90429200842,$ONCHIP"
	has out 'give 0x90429800842 on POWER9'
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x90451800842,$ONCHIP"
	# A value that has not changed is compared with the current release.
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x10229100142,$ONCHIP"
	has out 'give 0x90429800862 on POWER9'
}
check 'verify: a value of 0.2 must match that release bit for bit' compares_with_the_values_of_0_2

finds_kernel_registers() {
	local mask=$((3 << 57)) later=0x10229100142 old=0x10205100142
	local user=("${POWER9[@]}" "event=4,0x401e0,$((DATA_SRC | REGS)),1,0,0,0,$mask")

	finds '' '' "${user[@]}" "$SAMPLE,$later,2,1,1"
	finds kernel-register '' "${user[@]}" "$SAMPLE,$later,2,$KERNEL,1"
	finds kernel-register '' "${user[@]}" "$SAMPLE,$later,2,1,$KERNEL"
	finds '' unhidden-register "${user[@]}" "$SAMPLE,$old,2,$KERNEL,1"
	finds kernel-register '' "${user[@]}" "$SAMPLE,0x11e05080021,2,$KERNEL,1" \
		"$SAMPLE,$later,2,1,1"
	finds kernel-register '' "${POWER9[@]}" "event=4,0x401e0,$((DATA_SRC | REGS_USER)),1,0,0,$mask" \
		"$SAMPLE,2,$KERNEL,1,$later"
	finds '' '' "${POWER9[@]}" "event=4,0x401e0,$((DATA_SRC | REGS)),0,0,0,0,$mask" \
		"$SAMPLE,$later,2,$KERNEL,$KERNEL"
}
check 'verify: kernel addresses in SDAR and SIAR' finds_kernel_registers

finds_the_registers() {
	local old=event=4,0x401e0,$((DATA_SRC | REGS)),0,0,0,0,$((3 << 41 | 5))
	local wide=event=4,0x401e0,$((WEIGHT_STRUCT | DATA_SRC | REGS)),0,0,0,0,$((3 << 43 | 1 << 49))
	local sier2=$((5 << 26 | 6 << 50))
	local other_cycles=$SAMPLE,0x600090000000c,0x90429800862,$ONCHIP,$sier2

	# Linux 4.19 has them as DAR and DSISR only.
	finds data-src-mismatch '' "${POWER9[@]}" "$old" "$SAMPLE,0x142,2,7,7,0x8004,1"
	finds '' '' "${POWER9[@]}" "$old" "$SAMPLE,0x442,2,7,7,0x8004,1" "$SAMPLE,0x142,0"
	# In a page fault they are really DAR and DSISR.
	finds '' '' "${POWER9[@]}" "${old/4,0x401e0/1,5}" "$SAMPLE,0x142,2,7,7,0x8004,1"
	finds '' '' arch=x86_64 "$old" "$SAMPLE,0x142,2,7,7,0x8004,1"

	finds '' '' "${POWER10[@]}" "$wide" "$SAMPLE,0x600050000000c,0x90429800862,$ONCHIP,$sier2"
	finds '' '' "${POWER10[@]}" "$wide" "$SAMPLE,12,0x90429800862,$ONCHIP,$sier2" \
		"$SAMPLE,0x6000500000000,0x90429800862,$ONCHIP,$sier2"
	finds weight-mismatch '' "${POWER10[@]}" "$wide" "$other_cycles"
	finds '' '' "${POWER10[@]}" "${wide/,0,/,2,}" "$other_cycles"

	finds '' unknown-cpu arch=ppc64le "$MARKED" "$SAMPLE,12,0x90629800842,$ONCHIP"
	exits 1 verify --cpu power9 data
}
check 'verify: which registers, and of which CPU' finds_the_registers

passes_stock_kernels() {
	finds '' misleads-c2c "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x808042,$ONCHIP"
	has out 'the module writes 0x90429800862'
	finds '' misleads-c2c "${POWER10[@]}" "$MARKED" "$SAMPLE,12,0x82400800442,$ONCHIP"
	finds '' power9-table "${POWER10[@]}" "$MARKED" "$SAMPLE,0,0x202042,2,0x40000000008008,1"
	finds '' '' "${POWER9[@]}" "$UNMARKED" "$SAMPLE,12,0x142,2,0x8002,0x8180000"
	finds '' '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0,2,0x18002,1" "$SAMPLE,0,0x5080023,2,0x8000,1"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x442,$ONCHIP"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,0,0x144,2,0x8002,1"
	finds data-src-mismatch '' "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x5080021,$ONCHIP"
	# On x86 this value means what it says.
	finds '' '' arch=x86_64 "event=4,0,$DATA_SRC" "$SAMPLE,0x808042"
}
check 'verify: stock encodings pass, and the misleading ones are noted' passes_stock_kernels

knows_both_onchip_encodings() {
	finds '' onchip-lvlnum "${POWER9[@]}" "$MARKED" "$SAMPLE,12,0x10a29800042,$ONCHIP"
	exits 0 verify --json --onchip=lvlnum data
	json '[.sources[0].name, .notes]' '["load: on-chip L2, modified",[]]'
	exits 0 dump --onchip=lvlnum data
	has out 'source="load: on-chip L2, modified" tlb="L1 hit" sier=0x2000000020800a mmcra=0x8180001$'
	finds data-src-mismatch onchip-lvlnum "${POWER9[@]}" "$MARKED" \
		"$SAMPLE,12,0x10c29800042,$ONCHIP"
}
check 'verify: both on-chip encodings' knows_both_onchip_encodings

L1_LOAD=0x10229100142 L1_STORE=0x10229100144 L3_LOAD=0x10629100842

# many COUNT DATA_SRC: that many samples, for an event that has no other field.
many() {
	printf "$SAMPLE,$2 %.0s" $(seq "$1")
}

holds_the_access_against_the_event() {
	local raw=event=4,0x401e0,$DATA_SRC name

	for name in cpu/mem-loads/ cpu/mem-loads,ldlat=30/P mem-loads:u cpu/period=9,mem-loads-slow/; do
		finds '' '' "${POWER9[@]}" "$raw" "name=$name" "$SAMPLE",{$L1_LOAD,0x11e05080021,0}
		finds wrong-access '' "${POWER9[@]}" "$raw" "name=$name" "$SAMPLE",{$L1_LOAD,$L1_STORE}
	done
	finds wrong-access '' "${POWER9[@]}" "$raw" name=cpu/mem-stores/ "$SAMPLE,0x142"
	# By its code, and by the module's terms.
	finds wrong-access '' "${POWER10[@]}" "event=4,0x353c0401e0,$DATA_SRC" "$SAMPLE,$L1_LOAD"
	finds wrong-access '' "${POWER9[@]}" "$raw,0,0,0,0,0,$((1 << 32))" "$SAMPLE,$L1_STORE"
	finds '' '' "${POWER9[@]}" "$raw,0,0,0,0,0,$((1 << 32))" "$SAMPLE,0x144"
	finds '' '' "${POWER9[@]}" "$raw,0,0,0,0,0,$((3 << 32))" "$SAMPLE",{$L1_LOAD,$L1_STORE}
	finds '' '' "${POWER9[@]}" "$raw" name=cpu/mem-loads-aux/ "$SAMPLE,$L1_STORE"
	finds '' '' arch=x86_64 "$raw" name=cpu/mem-loads/ "$SAMPLE,0x144"
}
check 'verify: loads and stores against their event' holds_the_access_against_the_event

# shellcheck disable=SC2046 # a word for each sample
holds_the_source_against_the_event() {
	local l3=("${POWER9[@]}" "event=4,0x4d142,$DATA_SRC") other=event=4,0x401e0,$DATA_SRC

	finds '' '' "${l3[@]}" $(many 90 $L3_LOAD) $(many 10 $L1_LOAD) $(many 50 0x11e05080021)
	finds wrong-source '' "${l3[@]}" $(many 89 $L3_LOAD) $(many 11 $L1_LOAD)
	json '.faults[0] | [.count, .offset]' "[11,$((0xf0 + 89 * 16))]"
	has out 'only 89 of 100 samples'
	finds '' '' "${l3[@]}" $(many 19 $L1_LOAD)
	finds wrong-source '' "${l3[@]}" $(many 20 0x142)
	finds wrong-source '' "${POWER9[@]}" "$other" name=pm_mrk_data_from_l3:u $(many 20 $L1_LOAD)
	finds '' '' "${POWER9[@]}" "$other" name=PM_MRK_DATA_FROM_L3_CYC $(many 20 $L1_LOAD)
	# One code, two CPUs: ON_CHIP_CACHE on POWER8, and RMEM on POWER9.
	finds '' '' arch=ppc64le cpuid=77,512 "event=4,0x1d148,$DATA_SRC" $(many 20 0x90429800862)
	finds wrong-source '' "${POWER9[@]}" "event=4,0x1d148,$DATA_SRC" $(many 20 0x90429800862)
}
check 'verify: sources against their event' holds_the_source_against_the_event

# shellcheck disable=SC2046 # a word for each sample
allows_for_what_stock_values_cannot_tell() {
	local event=event=4,0x401e0,$DATA_SRC

	finds '' misleads-c2c "${POWER9[@]}" "$event" name=PM_MRK_DATA_FROM_L21_MOD $(many 20 0x808042)
	# Linux 5.10 calls POWER10's remote memory distant.
	finds '' '' "${POWER10[@]}" "$event" name=PM_MRK_DATA_FROM_RMEM $(many 20 0x204042)
	finds wrong-source '' "${POWER9[@]}" "$event" name=PM_MRK_DATA_FROM_RMEM $(many 20 0x204042)
}
check 'verify: stock sources against their event' allows_for_what_stock_values_cannot_tell

holds_the_latency_against_ldlat() {
	local event=event=4,0x401e0,$((WEIGHT_STRUCT | DATA_SRC)),0,0,0,0,0,30

	finds '' '' "${POWER9[@]}" "$event" "$SAMPLE",{30,0}",$L1_LOAD" "$SAMPLE,29,0x142"
	finds below-ldlat '' "${POWER9[@]}" "$event" "$SAMPLE,29,$L1_LOAD"
	finds '' '' "${POWER10[@]}" "$event" "$SAMPLE",{$((30 << 32 | 9)),9}",$L1_LOAD"
	finds below-ldlat '' "${POWER10[@]}" "$event" "$SAMPLE,$((7 << 32 | 588)),$L1_LOAD"
	# From version 0.3, a sample without a latency is discarded.
	finds below-ldlat '' "${POWER9[@]}" cap=book3s_pmu_ext,0.3.0 "$event" "$SAMPLE,0,$L1_LOAD"
	finds '' '' "${POWER9[@]}" cap=book3s_pmu_ext,0.3.0 \
		"event=4,0x401e0,$DATA_SRC,0,0,0,0,0,30" "$SAMPLE,$L1_LOAD"
	# Version 0.1 went by the weight, and only if the code measured one.
	finds '' '' "${POWER9[@]}" "$event" "$SAMPLE,29,0x10205100142"
	event=${event/0x401e0/0x35340401e0}
	finds '' '' "${POWER10[@]}" "$event" "$SAMPLE,$((7 << 32 | 588)),0x10205100142"
	finds below-ldlat '' "${POWER10[@]}" "$event" "$SAMPLE,29,0x10205100142"
}
check 'verify: latencies against ldlat' holds_the_latency_against_ldlat

checks_evd_cnt() {
	local event=event=0x80000000,7,$RAW

	finds '' '' "$event" "$SAMPLE,32:4,16:0,16:0" "$SAMPLE,32:36,16:0,16:2,zeros:32" \
		"$SAMPLE,32:1044,16:0,16:1,zeros:1040"
	finds evd-count '' "$event" "$SAMPLE,32:20,16:0,16:2,zeros:16"
	finds evd-count '' "$event" "$SAMPLE,32:36,16:0,16:1,zeros:32"
	finds evd-count '' "$event" "$SAMPLE,32:4,16:0,16:65535"
	exits 1 dump data
	finds '' '' "event=0x80000000,6,$RAW" "$SAMPLE,32:4,16:0,16:65535"
}
check 'verify: evd_cnt against the length' checks_evd_cnt

bounds_its_tables() {
	local samples=() i

	for ((i = 0; i < 3000; i++)); do
		samples+=("$SAMPLE,$((i << 26 | 0x42))")
	done
	forge "event=4,0,$DATA_SRC" "${samples[@]}" >data
	exits 1 verify --json data
	json '[.sources[].samples] | add' 3000
	json '.sources[] | select(.name == "others") | .samples' 952
}
check 'verify: thousands of different values are all counted' bounds_its_tables

# passes_recording NAME SAMPLES NOTES: every sample of it has its registers.
passes_recording() {
	exits 0 verify --json "$TOP/tests/checker/recordings/$1.data"
	json '[.samples, .decoded_again]' "[$2,$2]"
	json '[.notes[].kind] | join(" ")' "$3"
}
check 'verify: 0.1.0 on POWER8' passes_recording 0.1.0-5.10-power8 33 onchip-lvlnum
check 'verify: 0.1.0 on POWER9' passes_recording 0.1.0-5.10-power9 23 unhidden-register
check 'verify: 0.1.0 on POWER10' passes_recording 0.1.0-6.12-power10 33 unhidden-register
check 'verify: 0.2.0 on POWER9' passes_recording 0.2.0-5.10-power9 18 unhidden-register
check 'verify: 0.2.0 on POWER10' passes_recording 0.2.0-6.12-power10 21 unhidden-register
check 'verify: stock 5.10' passes_recording stock-5.10-power9 33 misleads-c2c
check 'verify: stock 6.12' passes_recording stock-6.12-power10 33 misleads-c2c

keeps_the_source_names() {
	local recordings=$TOP/tests/checker/recordings file

	for file in "$recordings"/*.data; do
		exits 0 verify --json "$file"
		jq -r --arg file "${file##*/}" '.sources[] | "\($file) \(.samples) \(.name)"' out
	done >actual
	diff "$recordings/sources.list" actual
}
check 'verify: earlier recordings keep their source names' keeps_the_source_names
