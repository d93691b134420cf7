# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# pmuext verify on kernel addresses in the registers of a user-only event.

# In the order of their bits in sample_regs_intr and sample_regs_user.
REGISTERS=(r{0..31} nip msr orig_r3 ctr link xer ccr softe trap dar dsisr sier mmcra mmcr{0..3}
	sier2 sier3 pmc{1..6} SDAR SIAR)
CONTEXT_REGISTERS=(r{0..31} nip ctr link xer ccr softe)
KERNEL_ADDRESS=0xc000000000123450 USER_ADDRESS=0x7fff80001230
KERNEL_MSR=0x8000000000009033 USER_MSR=0x800000000280f033
# -2.1, which cannot be told from a kernel address by its value.
AMBIGUOUS_DOUBLE=0xc000cccccccccccd
# The data_src of a sample that is no access, and of loads that these releases write.
NO_ACCESS=0x11e05080021 LOAD_0_1=0x90405800842 LOAD_0_2=0x90429800842 LOAD_0_3=0x90429800862

plan 14

# forge_sample intr|user NAME=VALUE...: writes "data", with one sample of cycles:u that has just
# those registers.  These variables change it:
#   version       the module's version in the header; empty for none
#   source_value  adds the field data_src
#   event         TYPE,CONFIG
#   flags         of forge's event
#   words         more arguments for forge
forge_sample() {
	local -A value_of=()
	local pair index mask=0 values='' sample_type=$REGS masks body

	for pair in "${@:2}"; do
		value_of[${pair%=*}]=${pair#*=}
	done
	for index in "${!REGISTERS[@]}"; do
		[[ -v value_of[${REGISTERS[index]}] ]] || continue
		mask=$((mask | 1 << index)) values+=,${value_of[${REGISTERS[index]}]}
	done
	masks=0,$mask body=${source_value:+$source_value,}2$values
	[[ $1 == intr ]] || sample_type=$REGS_USER masks=$mask,0 body=2$values${source_value:+,$source_value}
	[[ ! $source_value ]] || sample_type=$((sample_type | DATA_SRC))
	# shellcheck disable=SC2086 # several words
	forge $words arch=ppc64le cpuid=78,4610 ${version:+"cap=book3s_pmu_ext,$version"} \
		"event=$event,$sample_type,$flags,0,0,$masks" name=cycles:u "$SAMPLE,$body" >data
}
version=0.3.0 source_value='' event=0,0 flags=1 words=''

# assert_finding fault|note|none [EXAMPLE]: what verify reports for "data".
assert_finding() {
	local -A expected=(
		[fault]="[[\"kernel-register\"],[]]" [note]="[[],[\"unhidden-register\"]]"
		[none]='[[],[]]'
	)

	exits "$([[ $1 == fault ]] && echo 1 || echo 0)" verify --json data
	json '[[.faults[].kind], [.notes[].kind]]' "${expected[$1]}"
	[[ ! ${2:-} ]] || json '.faults + .notes | .[0].example' "$2"
}

# assert_each fault|note|none SET MSR REGISTER...: with a kernel address in each register in turn.
assert_each() {
	local register example

	for register in "${@:4}"; do
		example="$register $KERNEL_ADDRESS in cycles:u"
		[[ $2 == intr ]] || example+=' (--user-regs)'
		[[ $1 != none ]] || example=''
		forge_sample "$2" "msr=$3" "$register=$KERNEL_ADDRESS"
		assert_finding "$1" "$example"
	done
}

checks_interrupt_registers() {
	assert_each fault intr $KERNEL_MSR "${CONTEXT_REGISTERS[@]}" orig_r3 SDAR SIAR
	assert_each fault intr $USER_MSR orig_r3 SDAR SIAR
}
check 'registers: 0.3.0, each interrupt register' checks_interrupt_registers

checks_user_registers() {
	assert_each fault user $USER_MSR orig_r3 SDAR SIAR
	assert_each note user $KERNEL_MSR "${CONTEXT_REGISTERS[@]}"
}
check 'registers: 0.3.0, each user register' checks_user_registers

checks_release_0_2() {
	local version='' source_value=$LOAD_0_2

	assert_each fault intr $KERNEL_MSR r{0..31} orig_r3 ctr link SDAR SIAR
	assert_each note intr $KERNEL_MSR nip xer ccr softe
	assert_each note intr $USER_MSR orig_r3
	assert_each note user $USER_MSR orig_r3
	assert_each fault user $USER_MSR SDAR SIAR

	version=0.2.0 source_value=''
	assert_each note intr $KERNEL_MSR r1 orig_r3 ctr link
	assert_each fault intr $KERNEL_MSR SDAR SIAR
}
check 'registers: a fault in 0.2.0 only if that release hides the register' checks_release_0_2

checks_earlier_releases() {
	local version='' source_value

	for source_value in '' 0x142 $NO_ACCESS $LOAD_0_1; do
		assert_each note intr $KERNEL_MSR r1 nip orig_r3 SDAR SIAR
		assert_each note user $USER_MSR orig_r3
	done
}
check 'registers: a note for stock kernels and 0.1.0' checks_earlier_releases

checks_other_events() {
	local event

	for event in 1,0 9,0; do
		assert_each note intr $KERNEL_MSR r1 orig_r3 SDAR
	done
	for event in 3,0 4,0x401e0; do
		assert_each fault intr $KERNEL_MSR r1
	done
	flags=0 assert_each none intr $KERNEL_MSR r1 orig_r3 SDAR
}
check "registers: a fault only in a user-only event of the CPU's PMU" checks_other_events

accepts_user_values() {
	local set value

	for set in intr user; do
		assert_each none $set $USER_MSR "${CONTEXT_REGISTERS[@]}"
		# -1, -100, -2.0, -2.5, -3.0 and -4.1
		for value in -1 -100 0xc00{0,4,8}000000000000 0xc010666666666666; do
			forge_sample $set {r1,r3,ctr,link,orig_r3}="$value"
			assert_finding none
			forge_sample $set msr=$KERNEL_MSR {r3,ctr,orig_r3}="$value"
			assert_finding none
		done
		forge_sample $set {r3,ctr}=$AMBIGUOUS_DOUBLE
		assert_finding none
		forge_sample $set r1=$USER_ADDRESS {r2,r3,ctr,link}=$AMBIGUOUS_DOUBLE
		assert_finding none
	done
}
check "registers: a user program's own values are no finding" accepts_user_values

ignores_pmu_registers() {
	local set

	for set in intr user; do
		assert_each none $set $KERNEL_MSR trap dar dsisr sier mmcra mmcr{0..3} sier2 sier3 pmc{1..6}
	done
}
check 'registers: SIER, MMCRA and the like may have any top bits' ignores_pmu_registers

infers_the_context() {
	local register

	for register in nip r1 r13 link r2; do
		forge_sample intr nip=0 r0=$KERNEL_ADDRESS $register=$KERNEL_ADDRESS
		assert_finding fault "r0 $KERNEL_ADDRESS in cycles:u; also $register"
	done
	forge_sample intr nip=$USER_ADDRESS {r0,link}=$KERNEL_ADDRESS
	assert_finding none
}
check 'registers: without msr, nip, r1, r13, link or r2 shows a kernel context' infers_the_context

knows_each_kernel_region() {
	local address

	# The linear map of a second node, modules, vmemmap, and the last two on old hash kernels.
	for address in 0xc000201cc0f03d80 0xc008000001a40120 0xc00c000000481200 0xd000000003c20088 \
		0xf000000000481200; do
		forge_sample intr "r1=$address"
		assert_finding fault "r1 $address in cycles:u"
	done
}
check 'registers: each region of the kernel' knows_each_kernel_region

reads_the_version() {
	local version words

	for words in big pipe 'big pipe' cap=pmu_name,POWER9; do
		version=0.3.0 assert_each fault intr $KERNEL_MSR nip
	done
	words=''
	for version in 0.3.1 0.10.0 1.0.0; do
		assert_each fault intr $KERNEL_MSR nip
	done
	for version in 0.2.9 0.0.1 unknown; do
		assert_each note intr $KERNEL_MSR nip
	done
	version='' words=cap=book3s_pmu_ext_other,0.3.0 assert_each note intr $KERNEL_MSR nip

	forge pipe "event=0,0,$IP" record=80,0,28,32:1,32:64 "$SAMPLE,1" >data
	refuses 'header feature 28 is shorter' verify data
	forge pipe "event=0,0,$IP" record=80,0,28 "$SAMPLE,1" >data
	exits 0 verify data
}
check "registers: the module's version is read from CPU_PMU_CAPS" reads_the_version

# forge_later_sample DATA_SRC: leaks in nip and in r1, and then a sample with that value.
forge_later_sample() {
	forge arch=ppc64le "event=4,0x401e0,$((DATA_SRC | REGS)),1,0,0,0,$((1 << 32 | 1 << 1))" \
		"$SAMPLE,$NO_ACCESS,2,0,$KERNEL_ADDRESS" \
		"$SAMPLE,$NO_ACCESS,2,$KERNEL_ADDRESS,$KERNEL_ADDRESS" "$SAMPLE,$1,2,0,0" >data
}

takes_data_src_as_evidence() {
	local findings='[.faults, .notes | map([.count, .example[:3]])]' load

	forge_later_sample $LOAD_0_3
	assert_finding fault
	json "$findings" '[[[2,"nip"]],[]]'
	# 0.2.0 and 0.3.0 both write the second.
	for load in $LOAD_0_2 0x10229100142; do
		forge_later_sample "$load"
		exits 1 verify --json data
		json "$findings" '[[[1,"r1 "]],[[1,"nip"]]]'
	done
}
check 'registers: the data_src of a later sample shows the release' takes_data_src_as_evidence

checks_both_sets_of_a_sample() {
	local orig_r3=$((1 << 34)) version

	for version in 0.3.0 0.2.0; do
		forge arch=ppc64le "cap=book3s_pmu_ext,$version" \
			"event=0,0,$((REGS | REGS_USER)),1,0,0,$orig_r3,$orig_r3" \
			"$SAMPLE,2,$KERNEL_ADDRESS,2,0" "$SAMPLE,2,0,2,$KERNEL_ADDRESS" "$SAMPLE,0,0" \
			"$SAMPLE,2,$KERNEL_ADDRESS,2,$KERNEL_ADDRESS" >data
		assert_finding "$([[ $version == 0.3.0 ]] && echo fault || echo note)"
		json '.faults + .notes | .[0].count' 3
	done
}
check 'registers: one set does not mask the other' checks_both_sets_of_a_sample

# notes_real_leak NAME NOTES PATTERN: for a recording of tests/checker/recordings.
notes_real_leak() {
	exits 0 verify --json "$TOP/tests/checker/recordings/$1.data"
	json '[.notes[].kind] | join(" ")' "$2"
	has out "$3"
}
check 'registers: 0.2.0 without -d' notes_real_leak 0.2.0-5.10-power9-leak 'skid unhidden-register' \
	'r1 0xc[0-9a-f]{15} in cycles:u; also r2, link'
check 'registers: 0.2.0 with -d' notes_real_leak 0.2.0-5.10-power9-orig-r3 unhidden-register \
	'orig_r3 0xc[0-9a-f]{15} in cycles:u \(--user-regs\)'
