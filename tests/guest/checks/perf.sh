# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Unmodified perf 6.12 as the judge.

plan 13
[ -e "$PMU/events/mem-loads" ] || plan 1

sizes=--data-page-size
[ -z "$NO_PAGE_SIZES" ] || sizes=''

# A 4K kernel has no THP under hash.
huge=THP
[ -d /sys/kernel/mm/transparent_hugepage ] || huge=hugetlb

# Saves a second each time.
quick='-q -B -N --no-bpf-event'

if [ ! -e "$PMU/events/mem-loads" ]; then
	perf mem record true >refusal 2>&1
	check 'perf mem refuses to run without the module' has refusal 'memory events not supported'
fi
load

keeps_cycles() {
	# shellcheck disable=SC2086 # several options
	perf record $quick -o cycles -d -e cycles -c 1000000 -- pmutest spin &&
		perf script -i cycles -F data_src | sort | uniq -c >sources &&
		equal "$(awk '{ print $2 }' sources)" 11e05080021
}

check 'perf record -d keeps the samples of cycles' keeps_cycles

real_page_sizes() {
	# shellcheck disable=SC2086 # several options
	perf record $quick -o faults -e minor-faults -c 1 -d $sizes --code-page-size \
		-- pmutest fault >pages &&
		perf script -i faults -F addr,data_page_size | awk '{ print $1, $2 }' >sampled || return

	has pages '^base' && has pages '^hugetlb' && has pages "^$huge" || return
	while read -r _ address size; do
		has sampled "^$address $(echo "$size" | in_units)\$" || return
	done <pages
}

in_units() {
	awk '{ for (unit = 0; $1 >= 2048; unit++) $1 /= 1024; print $1 substr("KMG", unit, 1) }'
}

if [ -n "$sizes" ]; then
	check 'perf script shows the page sizes of real faults' real_page_sizes
else
	skip 'perf script shows the page sizes of real faults' 'no kprobes'
fi

# shellcheck disable=SC2086 # several options
check 'cpu/mem-loads,ldlat=30/P opens' perf record $quick -e cpu/mem-loads,ldlat=30/P true
check 'perf stat counts a marked event by name' perf stat -e cpu/PM_MRK_INST_CMPL/ true

# From POWER9 the two events take turns on one counter, so exact counts need one at a time.
# shellcheck disable=SC2086 # several options
check 'perf mem record runs' perf mem -t load record $sizes $quick -c 1 -- pmutest inject \
	"load:onchip-l2-modified:$huge:96:6" load:local-memory:base:400:4 load:l2:base:12:2
perf mem report --stdio --stdio-color never -s "mem,snoop,local_weight${sizes:+,data_page_size}" |
	tr -s ' ' >out
base=${sizes:+ $(awk '/^KernelPageSize/ { print $2 "K"; exit }' /proc/self/smaps)}
large=${sizes:+ $(pmutest fault | awk 'NR == 2 { print $3 }' | in_units)}
check 'perf mem report: on-chip HITM' has out "% 6 core, same node L2 hit HitM 96$large"
check 'perf mem report: local memory' has out "% 4 RAM hit None 400$base"
check 'perf mem report: L2' has out "% 2 L2 hit None 12$base"

# Writes "SOURCE DATA_SRC" to data-src-values for each source of this CPU, for tests/judges/mem.
record_each_source() {
	pmutest sources >names
	# shellcheck disable=SC2046,SC2086 # several options, and an argument for each source
	perf record $quick -o each-source -d -c 1 -e cpu/mem-loads/ -- pmutest inject \
		$(sed 's/.*/load:&:base:100:1/' names) || return
	perf script -i each-source -F data_src |
		awk '{ getline name <"names"; print name, "0x" $1 }' >data-src-values
	equal "$(awk '!seen[$2]++ { print $1 }' data-src-values)" "$(cat names)"
}

check 'perf records a different data_src for each source' record_each_source
export_file data-src-values

# Enough loads to outlast several of mem-stores' turns.
# shellcheck disable=SC2086 # several options
check 'perf c2c record runs' perf c2c record -- $quick -c 1 -- pmutest inject \
	load:onchip-l2-modified:base:96:10000
perf c2c report --stdio 2>&1 | tr -s ' ' >out
check 'perf c2c report: local HITM' has out 'Load Local HITM : [1-9]'
check 'perf c2c report: no remote HITM' has out 'Load Remote HITM : 0'
check 'perf c2c report: one shared line' has out 'Total Shared Cache Lines : 1$'
