# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# libFuzzer on verify, dump and decode.  FUZZ_RUNS and FUZZ_SEED make it a longer or another search.

plan 1

fuzzes() {
	local registers=event=4,0x401e0,$((ADDR | WEIGHT_STRUCT | DATA_SRC | REGS | DATA_PAGE)),1,0,0,0
	local form seed seeds=(
		"arch=ppc64le cpuid=128,512 $registers,$((3 << 43 | 1 << 49))
		 $SAMPLE,8,12,0x90429800862,2,0x2000000020800a,0x8180001,0,65536 record=2,0,1,7"
		"perf=6.12 arch=ppc64le cpuid=78,1 event=4,0x4d142,$((WEIGHT | DATA_SRC)),0,0,0,0,0,30
		 name=cpu/mem-loads/ record=69,0,1,1,0,0,0 $SAMPLE,9,0x10229100144 record=68,0"
		"arch=ppc64le cap=book3s_pmu_ext,0.3.0 event=0,0,$((REGS | REGS_USER)),1,0,0,$((1 << 34)),6
		 $SAMPLE,2,0xc000000000001230,2,0xc000000000004560,0xc000000000007890"
		"event=1,5,0xffffff,0,0x1f,0xa0000,3,5 $SAMPLE,zeros:216"
		"event=1,5,$((ID | CALLCHAIN)) event=0x80000000,7,$((ID | RAW)) $SAMPLE,1,1,9
		 $SAMPLE,2,32:20,16:1,16:1,0,9 record=78,0,2,1,0x41 record=71,0,8,zeros:32 bytes=0"
		"event=1,5,$ADDR $SAMPLE,1 $SAMPLE,2 zstd=81,20"
		"event=1,5,$ADDR $SAMPLE,1 $SAMPLE,2 zstd=83,20"
	)

	mkdir corpus
	printf ' . data_src: 0x142\n 442 |OP LOAD' >corpus/labelled
	printf '(0x142),\n"442"' >corpus/bare
	jq -c '.runs |= .[1:3] | .runs[] |= (.histogram |= .[:1] | .samples = .histogram[0][11]) |
		.tests = { events: "passed" } | .experiments = {} | .run_count = 2 | .result_count = 1' \
		"$TOP/tests/reports/model-power8.json" >corpus/report
	for seed in "${!seeds[@]}"; do
		for form in '' pipe big; do
			# shellcheck disable=SC2086 # each is several words
			forge $form ${seeds[seed]} >"corpus/$seed$form"
		done
	done
	"$BUILD/fuzz" "-seed=${FUZZ_SEED:-1}" "-runs=${FUZZ_RUNS:-10000}" -max_len=2048 -timeout=20 \
		-malloc_limit_mb=256 -close_fd_mask=3 "-artifact_prefix=$BUILD/" corpus 2>&1 | tee log
	has log '^Done [0-9]+ runs'
}
check 'fuzzing finds no crash, hang or leak' fuzzes
