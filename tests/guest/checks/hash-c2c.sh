# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The demo's false sharing, recorded on all CPUs while the hash table is resized.  Needs --model.

plan 10

# An ordinary interrupt maps the module again, so an NMI comes first only while all else sleeps.
cat >workload <<'EOF'
count_resizes() {
	dmesg | grep -c 'HPT resize to shift .* complete'
}

first=$(count_resizes)
counters
while sleep 2 && [ $(($(count_resizes) - first)) -lt 20 ]; do :; done
echo "# $(($(count_resizes) - first)) resizes while recording" >resizes
EOF

insmod /percpu_filler.ko
load
pmutest resize_hpt &
resizer=$!

# With a frequency, each tick calls the module too.
for period in '' --count=211; do
	check "perf c2c record -a $period runs" \
		perf c2c record -- -a -B -N --no-bpf-event $period -o c2c -- sh workload
	check 'the table was resized meanwhile' has resizes '^# ([2-9][0-9]|[0-9]{3,}) resizes'
	cat resizes
	perf c2c report -i c2c --stdio --no-source >listing 2>&1
	check 'c2c finds one offset' has listing ' [1-9][0-9.]*% .*% .*% .*% +0x0 .* count_received'
	check 'and the other' has listing ' [1-9][0-9.]*% .*% .*% .*% +0x40 .* count_sent'
	check 'pmuext finds no fault in the recording' pmuext verify c2c
done

kill $resizer
wait
rmmod percpu_filler
