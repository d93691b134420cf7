# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What "make demo" runs in the guest.

say() {
	printf '\n%s\n' "$*"
}

# run COMMAND: shows it as typed, and leaves what it prints in "output".
run() {
	echo "\$ $1"
	sh -c "$1" >output 2>&1
}

# show PATTERN [COLUMNS]: the part of the output that matters.
show() {
	grep -E "$1" output | cut -c "${2:-1-}" | sed 's/^/    /; s/ *$//'
}

# expect WHAT COMMAND...: says nothing, unless the demo has gone wrong.
expect() {
	check "$@" | grep -v '^ok'
}

show_variables() {
	run 'perf mem report --stdio -s symbol_daddr,symbol,mem,snoop'
	awk -F '  +' '/^# Samples/ && tables++ { exit }
		/^# Overhead/ { $0 = "  " substr($0, 3) }
		/Data Symbol|counters\+/ {
			printf "    %8s %8s  %-18s %-19s %-23s %s\n", $2, $3, $4, $5, $6, $7
		}' output
}

say "Linux $(uname -r) and $(perf --version), both unmodified, on an emulated $CPU."
echo 'A MODEL marks the instructions.  Nothing here comes from POWER hardware.'

say '=== Without the module'
run 'perf c2c record counters' || show .

say '=== With it'
run 'insmod /book3s_pmu_ext.ko && dmesg'
show 'book3s_pmu_ext: .*supplying'

say '--- Two threads count in two variables, 64 bytes apart (docs/examples/counters.c).'
run 'perf c2c record counters'
show Captured
run 'perf c2c report --stdio --no-source'
show 'Load (Local|Remote) HITM'
show 'Num +RmtHitm| count_(received|sent) ' 8-43,66-73,118-127,156-175
expect 'c2c finds one offset' has output ' [1-9][0-9.]*% .*% .*% .*% +0x0 .* count_received'
expect 'c2c finds the other' has output ' [1-9][0-9.]*% .*% .*% .*% +0x40 .* count_sent'
show_variables
expect 'perf mem names the variable' has output 'counters\+0x40 .* count_sent .* HitM'

say '--- They share a 128-byte line.  With the variables 128 bytes apart:'
run 'perf c2c record padded'
show_variables
expect 'the padded program is sampled' has output 'counters\+0x80 .* count_sent'
# A thread that the scheduler moves takes its line along, once.
expect 'it has no HITMs' not grep -E '% +([2-9]|[0-9]{2,}) .*counters\+.* HitM' output

say 'The HITMs are gone.  docs/false-sharing.md explains each step.'
expect 'the kernel log is clean' clean_log
