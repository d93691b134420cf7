# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The forms of perf.data that this host cannot record, and damaged files.

plan 19

# A sample with every field, whose values that dump shows are 1 to 13.
EVERYTHING=("event=1,5,0xffffff,0,0x1f,$((1 << 17 | 1 << 19)),3,5"
	"$SAMPLE,1,1,32:2,32:3,4,5,1,0,32:6,32:0,7,2,0,0,0,1,0,0,1,0,1,-512,32:12,zeros:12,\
1,0,0,0,0,0,6,0,0,2,2,1,1,zeros:40,16,0,0,8,9,0x142,0,2,0,0,10,0,4096,65536,8,0")
EVERYTHING_DUMPED='event="forged" pid=2 tid=3 cpu=6 time=4 period=7 ip=0x1 callchain=1 addr=0x5'
EVERYTHING_DUMPED+=' phys_addr=0xa data_page_size=4096 code_page_size=65536 weight=9 data_src=0x142'
EVERYTHING_DUMPED+=' source="load: L1"'

reads_every_field() {
	forge "$@" "${EVERYTHING[@]}" >data
	exits 0 dump data
	equal "$(<out)" "$EVERYTHING_DUMPED"
	exits 0 dump - <data
	equal "$(<out)" "$EVERYTHING_DUMPED"
	exits 0 dump --json - < <(cat data)
	json '[.pid, .addr, .code_page_size, .source]' '[2,"0x5",65536,"load: L1"]'
}
check 'reader: every field, in a file' reads_every_field
check 'reader: every field, in a pipe' reads_every_field pipe
check 'reader: every field, in a big-endian file' reads_every_field big
check 'reader: every field, in a big-endian pipe' reads_every_field big pipe

# addresses WANTED WORD...
addresses() {
	forge "${@:2}" >data
	exits 0 dump --json data
	equal "$(jq -r .addr out | xargs)" "$1"
}

reads_branch_stacks() {
	local event=event=1,5,$((ADDR | BRANCHES)),0,0,$((1 << 17 | 1 << 19))

	addresses '0x1 0x2 0x3 0x4' "$event" "$SAMPLE,1,0" "$SAMPLE,2,0,-1" "$SAMPLE,3,1,0,0,0,0" \
		"$SAMPLE,4,1,0,0,0,0,0"
}
check 'reader: branch stacks with and without their extras' reads_branch_stacks

tells_events_apart() {
	addresses '0x7 0x8' big "event=1,5,$((IDENTIFIER | ADDR))" \
		"event=1,6,$((IDENTIFIER | IP | ADDR))" "$SAMPLE,2,9,7" "$SAMPLE,1,8"
	forge pipe "event=1,5,$((ADDR | ID))" "event=1,6,$((ADDR | ID))" \
		record=78,0,2,2,0x6f7774 "$SAMPLE,1,2" "$SAMPLE,1,2" "$SAMPLE,1,0" >data
	exits 0 verify --json data
	json '[.events[] | .name, .samples]' '["forged",1,"two",2]'
}
check 'reader: several events' tells_events_apart

skips() {
	addresses '0x1 0x2 0x3' "$@" "event=1,5,$ADDR" record=4000,0,9,9 "$SAMPLE,1" \
		record=71,0,24,zeros:32 bytes=zeros:24 "$SAMPLE,2" \
		record=66,0,32:16,32:0 bytes=zeros:16 "$SAMPLE,3"
}
check 'reader: unknown records and payloads are skipped' skips
check 'reader: likewise in a big-endian pipe' skips big pipe

counts_unknown_records() {
	forge "event=1,5,$ADDR" record={63,86,87,4000},0,0,0,0,0 "$SAMPLE,1" >data
	exits 0 verify --json data
	json .unknown_records 3
}
check 'reader: types on either side of those known are counted' counts_unknown_records

passes_over_features() {
	forge reserved=first arch=s390x "event=1,5,$ADDR" "$SAMPLE,1" >data
	exits 0 verify data
	has out s390x
}
check 'reader: an unknown header feature shifts no other' passes_over_features

decompresses() {
	local type

	for type in 81 83; do
		addresses '0x1 0x2 0x3' big "event=1,5,$ADDR" "$SAMPLE",{1,2} "zstd=$type,5" "$SAMPLE,3"
		forge "event=1,5,$ADDR" "$SAMPLE,1" bytes=32:9,16:2,16:16 "zstd=$type,500" >data
		refuses 'compressed data ends within a record.* 1 samples' verify data
	done
	PMUEXT=$BUILD/no-zstd/pmuext refuses 'built without zstd' verify data

	forge "event=1,5,$ADDR" "$SAMPLE,1,2" zstd=81,500 >data
	exits 1 verify data
	has out 'the first at offset 0xf0 \(compressed\)'
	forge "event=1,5,$ADDR" record=81,0,1,2 >data
	refuses 'cannot decompress' verify data
	forge "event=1,5,$ADDR" record=83,0,9,2 >data
	refuses 'outgrows its record' verify data
}
check 'reader: compressed records' decompresses

forgives_what_perf_did_not_flush() {
	local noise

	# Just enough of it to fill a record, since it cannot be compressed.
	mapfile -t noise < <(awk 'BEGIN {
		srand(1)
		for (i = 0; i < 16372; i++)
			printf "bytes=32:%.0f\n", rand() * 2 ^ 32
	}')
	forge "event=1,5,$ADDR" "$SAMPLE,1" bytes=32:200,16:0,16:65528 "${noise[@]}" zstd=81,65527 >data
	exits 0 verify --json data
	json '[.samples, .unflushed]' '[1,true]'
}
check 'reader: a full last compressed record may lack its end' forgives_what_perf_did_not_flush

refuses_what_is_no_recording() {
	: >empty
	echo '# perf script output' >text
	mkdir directory
	refuses 'empty: it is empty' verify empty
	refuses 'text: not perf.data' verify text
	refuses "directory: cannot open its file 'data'" dump directory
	refuses 'not perf.data' verify /dev/zero
	exits 2 verify --json missing
	json '[.verdict, .error.cause]' '["incomplete","No such file or directory"]'
}
check 'reader: what is no recording is refused' refuses_what_is_no_recording

says_what_a_file_is() {
	local tool magic

	forge "event=1,5,$ADDR" "$SAMPLE,1" >data
	for tool in gzip xz; do
		"$tool" <data >packed
		refuses "not perf.data, but compressed: unpack it, or pipe it from '$tool -dc'" verify packed
		exits 0 verify - < <("$tool" -dc packed)
	done
	tar -cf archive data
	refuses 'not perf.data, but a tar archive: unpack it' verify archive
	refuses 'a tar archive' dump - < <(cat archive)
	printf 'PK\3\4' >archive
	refuses 'a zip archive' verify archive
	for magic in PERFFILE ELIFFREP; do
		{ printf %s $magic; tail -c +9 data; } >old
		refuses 'old: too old' verify old
	done
}
check 'reader: packed and ancient files are called that' says_what_a_file_is

notices_a_pipe_cut_between_records() {
	local start=(pipe perf=6.12 "event=1,5,$ADDR") round=record=68,0

	addresses '0x1 0x2' "${start[@]}" "$SAMPLE,1" $round "$SAMPLE,2" $round record=13,0,1
	# As "perf inject" orders them.
	addresses '0x1 0x2' "${start[@]}" $round $round "$SAMPLE",{1,2}
	forge "${start[@]}" "$SAMPLE,1" $round "$SAMPLE,2" >data
	refuses 'cut short: perf record did not finish it.* 2 samples' verify data
	forge "${start[@]}" "$SAMPLE,1" >data
	refuses 'did not finish it' verify data
	forge "${start[@]}" >data
	refuses 'ends with its header' verify data
	forge >data
	refuses 'damaged: 0 bytes of events' verify data
}
check 'reader: a pipe that is cut between records is refused' notices_a_pipe_cut_between_records

reports_damage() {
	forge "event=1,5,$ADDR" "$SAMPLE",{1,2} bytes=0 "$SAMPLE,3" >data
	refuses 'damaged: no record has type 0 and size 0, at offset 0x110; 2 samples' verify data
	has out '^Samples +2 '
	exits 2 dump data
	equal "$(wc -l <out)" 2
	forge "event=1,5,$ADDR" bytes=32:9,16:2,16:24,1 >data
	refuses 'a record outgrows the data' verify data
	forge "event=1,5,$ADDR" record=71,0,-1,zeros:32 >data
	refuses 'within a record.s payload' verify data
	forge "event=1,5,$((1 << 25))" >data
	refuses 'unknown sample fields \(0x2000000\)' verify data
}
check 'reader: damage is reported with its offset' reports_damage

reads_an_unfinished_file() {
	forge "event=1,5,$ADDR" "$SAMPLE",{1,2} | head -c $((0x110)) >data
	dd if=/dev/zero of=data bs=8 seek=6 count=1 conv=notrunc
	refuses 'did not finish it, at offset 0x110; 2 samples' verify data
}
check 'reader: a file whose perf record was killed' reads_an_unfinished_file

refuses_every_cut() {
	local size

	forge arch=x86_64 "event=1,5,$ADDR" "$SAMPLE",{1,2} >whole
	for ((size = $(wc -c <whole) - 1; size >= 8; size -= 3)); do
		head -c "$size" whole >data
		PMUEXT=$BUILD/no-zstd/pmuext exits 2 verify data
		has err 'cut short.*at offset 0x'
	done
	forge pipe "event=1,5,$ADDR" "$SAMPLE",{1,2} | head -c -1 >data
	refuses 'standard input: cut short.*1 samples' verify - < <(cat data)
}
check 'reader: a file cut anywhere is refused' refuses_every_cut

has_limits() {
	local events

	mapfile -t events < <(yes "event=1,5,$ID" | head -n 4096)
	forge "${events[@]}" "$SAMPLE,4096" >data
	exits 0 verify --json data
	json '.events[4095].samples' 1
	forge "${events[@]}" "${events[0]}" "$SAMPLE,1" >data
	refuses 'more events than the limit of 4096' verify data
}
check 'reader: 4096 events are read, and more refused' has_limits
