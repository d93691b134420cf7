# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Programs that others wrote, under unmodified perf.  Needs --model and two CPUs.

# profile COMMAND PID...: leaves perf.data, and the mappings of each in smaps.PID.
profile() {
	local pid record=$1

	shift
	# The programs and the model rest while perf starts and reports, to save time.
	kill -STOP "$@"
	echo "model reset; kill -CONT $*; sleep 2; kill -STOP $*; model marking=withheld" >burst
	$record --data-page-size --all-user -F 1000 "--pid=$(echo "$@" | tr ' ' ,)" sh burst || return
	for pid; do
		cat "/proc/$pid/smaps" >"smaps.$pid"
	done
}

# Leaves "ADDRESS PERMISSIONS SNOOP" in "placed", for each sample with an address.
agrees_with_smaps() {
	perf script -F pid,addr,data_src,data_page_size >samples || return
	awk '
		FNR == 1 { pid = substr(FILENAME, length("smaps.") + 1) }
		FILENAME != "samples" {
			if (split($1, ends, "-") == 2) {
				owner[++count] = pid
				from[count] = ("0x" ends[1]) + 0
				to[count] = ("0x" ends[2]) + 0
				rights[count] = $2
			}
			if ($1 == "MMUPageSize:")
				size[count] = $2 "K"
			next
		}
		$2 != "0" {
			address = ("0x" $2) + 0
			for (i = count; i; i--)
				if (owner[i] == $1 && address >= from[i] && address < to[i])
					break
			if (!i || size[i] != $NF)
				wrong = wrong "smaps has " (i ? size[i] : "nothing") " for " $0 "\n"
			print $2, rights[i], /HitM/ ? "HitM" : "other" >"placed"
			placed++
		}
		END { printf "%s%d samples\n", wrong, placed; exit wrong != "" || placed < 100 }
	' smaps.* samples
}

at_least() {
	[ "$1" -ge "$2" ] || { echo "got $1, wanted at least $2"; false; }
}

check_recording() {
	check "$1: addresses and page sizes agree with smaps" agrees_with_smaps
	check "$1: pmuext verify passes" pmuext verify perf.data
}

# busy NAME COUNT: waits for that many processes to have run for a while, and prints them.
busy() {
	local pids _

	for _ in $(seq 300); do
		pids=$(cat /proc/[0-9]*/stat 2>/dev/null |
			awk -v "name=($1" 'index($2, name) == 1 && $3 == "R" && $14 > 10 { print $1 }')
		[ "$(echo "$pids" | grep -c .)" -lt "$2" ] || break
		sleep 0.2
	done
	echo "$pids"
}

plan 10

load
model marking=withheld

datasym &
check 'datasym: is recorded' profile 'perf mem record' "$(busy datasym 1)"
kill -KILL $!
wait $! 2>/dev/null
check_recording datasym
perf mem report --stdio -q -s symbol_daddr,dso_daddr >listing 2>&1
check 'datasym: its two fields are named, and no other part of the variable' equal \
	"$(awk '/buf1/ { print $4, $5 }' listing | sort -u | xargs)" 'buf1+0x0 datasym buf1+0x38 datasym'

rm smaps.*
# One worker and its child.
setsid taskset 3 stress-ng --quiet --cacheline 1 --timeout 300 &
# Few of its accesses move the line, so leave out the fast loads.
# shellcheck disable=SC2046 # a word for each
check 'stress-ng: is recorded' profile \
	'perf record -d -W --sample-cpu -e cpu/mem-loads-slow/,cpu/mem-stores/' $(busy stress-ng-cache 2)
kill -KILL -$!
wait $! 2>/dev/null
check_recording stress-ng
check 'stress-ng: has HITMs' at_least "$(grep -c HitM placed)" 10
check 'stress-ng: nearly all are in shared memory' \
	at_least "$(grep -c 'rw-s HitM' placed)" $(($(grep -c HitM placed) * 9 / 10))
perf c2c report --stdio --no-source >listing 2>&1
check "stress-ng: c2c's worst line has most of them" has listing '^ +0 +0x[0-9a-f]+ .* ([5-9].|100)\...% '
model reset
