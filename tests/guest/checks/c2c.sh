# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# One recording for each source, for tests/judges/c2c.  Made by perf 5.10, as no
# perf reads the files of a later one.

plan 3
[ ! "$NATIVE_PAGE_SIZES" ] || plan 1

record_each() {
	for source in $(pmutest sources); do
		perf_5.10 record -q -B -N --no-bpf-event -d -W --sample-cpu -c 1 -e cpu/mem-loads/ \
			-o "$1-$source.data" -- pmutest inject "load:$source:base:100:7" || return
	done
}

# Mainline's own encoding, for comparison.
! pmutest has_page_sizes || check 'perf 5.10 records each source without the module' record_each stock
load
check 'perf 5.10 records each source' record_each module
for file in *.data; do
	# Without libbpf, perf 5.10 ends its header with empty sections that 7.3 rejects.
	dd if=/dev/zero of="$file" bs=1 seek=75 count=1 conv=notrunc 2>/dev/null
	export_file "$file"
done

check 'perf 5.10 runs perf c2c record' \
	perf_5.10 c2c record -- -o c2c -- pmutest inject load:onchip-l2-modified:base:100:7
perf_5.10 c2c report -i c2c --stats >stats 2>&1
check 'and finds local HITM' has stats 'Load Local HITM +: +[1-9]'
