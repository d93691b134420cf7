# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Loading and unloading: the log line, the parameter, and sysfs before and after.

plan 16
[ "$OUR_PAGE_SIZES" ] || plan 1

sysfs_snapshot >before
find "$PMU/" >paths

# What the kernel lacks is what the module must say that it supplies.
wanted=marked-events
[ -e "$PMU/events/mem-loads" ] || wanted="$wanted mem-events"
wanted="$wanted ldlat data-src"
# The generic driver's is too narrow for the codes.
replaced=''
has_cpu_driver || replaced=$PMU/format/event:config:0-19
pmutest has_page_sizes || [ "$NO_PAGE_SIZES" ] || wanted="$wanted page-sizes weight-struct"

check 'insmod succeeds' module_log pmutest insmod /book3s_pmu_ext.ko
check 'it logs one line' equal "$(wc -l <log)" 1
check 'the line says what is supplied' has log "supplying $wanted(;|$)"
check 'so does sysfs' equal "$(cat "$MODULE/supplied")" "$wanted"
check 'both count the withheld names alike' equal "$(sed 's/; /\n/g' log |
	sed -n 's/^names withheld: //p')" "$(cat "$MODULE/withheld")"
[ -z "$NO_PAGE_SIZES" ] ||
	check 'the line says what is missing' has log 'CONFIG_KPROBES: page-sizes weight-struct$'

sysfs_snapshot >during
check "the kernel's own names are left alone" equal "$(grep -vxFf during before)" "$replaced"
check "the PMU's capabilities give the version" cmp "$PMU/caps/book3s_pmu_ext" "$MODULE/version"
check 'onchip is hops by default' equal "$(cat "$MODULE/parameters/onchip")" hops
supplies page-sizes || [ ! -e /sys/kernel/debug/kprobes ] ||
	check 'no kprobe is used' equal "$(grep -v _trampoline /sys/kernel/debug/kprobes/list)" ''

check 'rmmod succeeds' rmmod book3s_pmu_ext
sysfs_snapshot >after
check 'sysfs is then as before' cmp before after
check 'and has no new file or directory' equal "$(find "$PMU/" | sort)" "$(sort paths)"

check 'a bad onchip is refused' not module_log pmutest insmod /book3s_pmu_ext.ko onchip=hop
check 'the refusal names the choices' has log 'onchip must be hops or lvlnum'

# As if built for another release whose symbol versions match.
release=$(uname -r)
pmutest replace "$release" "2${release#?}" </book3s_pmu_ext.ko >stale.ko
refused 'a build for another release' ENOEXEC \
	"$(echo "built for 2${release#?}, but this kernel is $release: build" | tr + .)" stale.ko
pmutest loading
