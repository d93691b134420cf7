# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Real recordings, and perf as the judge of what is in them.

# The samples as "TID ADDR IP" by perf, and by pmuext.
by_perf() {
	perf script -G -F tid,addr,ip -i "$1" | awk '{ print $1, $2, $3 }' | sort
}

by_pmuext() {
	exits 0 dump "$1"
	sed -E 's/.* tid=([0-9]+) .* ip=0x([^ ]+) .*addr=0x([^ ]+) .*/\1 \3 \2/' \
		<(sed 's/ phys_addr=[^ ]*//' out) | sort
}

# agrees OPTION...: with perf, on a recording made with these.
agrees() {
	if [[ $1 == pipe ]]; then
		record_faults 3000 -e minor-faults:u "${@:2}" -o - | cat >data
		by_perf - <data >wanted
	else
		record_faults 3000 -e minor-faults:u "$@" -o data
		by_perf data >wanted
	fi
	(($(wc -l <wanted) > 100))
	by_pmuext data | diff wanted - | head
	exits 0 verify --json data
	json '[.samples, .unknown_records, .arch]' "[$(wc -l <wanted),0,\"x86_64\"]"
	json '.events[0].name' minor-faults:u
}

agrees_on_page_sizes() {
	record_faults 300 -e '{minor-faults:u,page-faults:u}:S' --data-page-size --code-page-size -o data
	exits 0 verify --json data
	json '[.data_page_sizes[] | select(.name == "4 KiB") | .samples][0]' \
		"$(perf report -D -i data | grep -c 'data page size: 4K')"
}

needs_the_whole_directory() {
	local part

	record_faults 300 -e minor-faults:u --threads -o data
	refuses 'name its directory' verify data/data
	for part in data/data.*; do
		mv "$part" aside
		refuses "cut short: ${part#*/} is missing" verify data
		mkfifo "$part"
		refuses "not a regular file, at .* of ${part#*/}" dump data
		mv aside "$part"
	done
	exits 0 verify data
	printf x >>data/data.0
	refuses 'cut short.* of data.0' verify data
}

needs_the_whole_pipe() {
	local end

	record_faults 300 -e minor-faults:u -o - | cat >data
	exits 0 verify - < <(perf inject -b -i - <data | cat)
	# Before the header of the last round, which is of type 68 and size 8.
	end=$(LC_ALL=C grep -obUaP 'D\0{5}\x08\0' data | cut -d: -f1 | tail -n 1)
	refuses 'did not finish it' verify - < <(head -c "$end" data)
}

counts_losses() {
	record_faults 100000 -e minor-faults:u -m 1 --call-graph dwarf,1024 -o data
	exits 0 verify --json data
	json .lost_records "$(perf script -i data --show-lost-events -G -F tid |
		awk '/PERF_RECORD_LOST lost/ { sum += $NF } END { print sum + 0 }')"
	json '.lost_records > 0' true
}

peak_kib() {
	/usr/bin/time -f %M -o peak "$BUILD/no-zstd/pmuext" verify - >out
	cat peak
}

needs_no_more_memory_for_more() {
	local few many

	few=$(record_faults 10000 -e minor-faults:u -o - | peak_kib)
	many=$(record_faults 500000 -e minor-faults:u -m 128 -o - | peak_kib)
	has out '^Samples +[0-9]{6} '
	((few > 0 && many > 0 && many < few + 512))
}

# perf's own decoder needs an Intel CPU's trace, so the samples are forged as it makes them.
agrees_on_event_trace() {
	local samples=() type evds count

	for type in {0..31}; do
		count=$((type % 4))
		evds=$(seq -f ",$((type * 9 % 256)),0xfee%g" -s '' "$count")
		samples+=("$SAMPLE,32:$((1028 + 16 * count)),8:$((type | type % 3 << 6)),8:$((type * 7)),\
16:$count$evds,zeros:1024")
	done
	forge arch=x86_64 "event=0x80000000,7,$RAW" name=evt "${samples[@]}" >data
	perf script -F synth -i data | awk '{ $1 = $1; print }' >wanted
	equal "$(wc -l <wanted)" 32
	exits 0 dump --json data
	jq -r '["cfe:", .cfe, "IP:", .cfe_ip, "vector:", .vector, (.evd[] | .type + ":", .payload)] |
		map(tostring) | join(" ")' out | diff wanted -
	exits 0 dump data
	has out '^event="evt" cfe="IRET" cfe_ip=1 vector=14 evd_cnt=2 EVD_18=0xfee1 EVD_18=0xfee2$'
	exits 0 verify data
}

agrees_on_big_endian() {
	forge big arch=ppc64 "event=1,5,$((IP | TID | ADDR | CPU | DATA_SRC))" \
		"$SAMPLE,0x1234,32:7,32:8,0x5678,32:1,32:0,0x142" >data
	equal "$(by_perf data)" '8 5678 1234'
	equal "$(by_pmuext data)" '8 5678 1234'
}

plan 2
use_perf 6.12
check 'perf script -F synth agrees on Event Trace samples' agrees_on_event_trace
check 'perf script agrees on a big-endian file' agrees_on_big_endian

# Only a host that forbids perf events is excused.  Any other failure fails the tests below.
if ! record_faults 1 -e minor-faults:u -o "$WORK/trial" 2>"$WORK/refusal" &&
	grep -Eqi 'perf_event_paranoid|permission|not permitted' "$WORK/refusal"; then
	plan 1
	skip 'real recordings' 'this host forbids perf events'
	return
fi
plan $((5 + 4 + 3 * 8))
check 'perf agrees on page sizes in a group that samples its counts' agrees_on_page_sizes
check 'perf agrees on lost records' counts_losses
check 'a --threads directory must be whole' needs_the_whole_directory
check 'a pipe must be whole' needs_the_whole_pipe
check 'memory does not grow with the recording' needs_no_more_memory_for_more

for version in 5.10 6.1 6.12 7.3; do
	use_perf "$version"
	forms=(-T pipe '-e page-faults:u -g -W -I --user-regs --sample-cpu -R'
		'pipe -e page-faults/call-graph=dwarf,stack-size=256/u')
	[[ $version == 5.10 ]] || forms+=(-z 'pipe -z' --threads '--threads -z')
	for form in "${forms[@]}"; do
		# shellcheck disable=SC2086 # a form is several options
		check "perf $version agrees on: $form" agrees $form
	done
done
