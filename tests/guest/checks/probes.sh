# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The machinery under the module's kprobe, and other people's use of it.

load
pmutest probes
if [ ! "$OUR_PAGE_SIZES" ]; then
	plan 1
	skip "someone else's probes" 'the module has no kprobe on this kernel'
	exit
fi
# So neither ftrace's switch nor the kprobe optimizer's can affect it.
check 'the kprobe is a plain trap' \
	has /sys/kernel/debug/kprobes/list '[sS]y[sS]_perf_event_open\+0x[0-9a-f]+ *$'
unload

symbols="kallsyms_lookup_name sys_perf_event_open perf_prepare_sample perf_instruction_pointer
	perf_output_begin_forward perf_output_begin_backward perf_output_sample perf_output_copy
	perf_output_end $(strings /book3s_pmu_ext.ko | grep -x current_kprobe)"
plan $((9 + 3 * $(echo "$symbols" | wc -w)))

add_probes() {
	insmod /foreign_probes.ko
}

remove_probes() {
	check "$1: their probes fired" grep -q '^[1-9]' /sys/module/foreign_probes/parameters/returns
	rmmod foreign_probes
}

right_records() {
	pmutest every_field_at_once short_long_and_cut_attrs | sed "s/^\(not \)\?ok /&$1: /"
}

add_probes
load
right_records "someone else's probes first"
remove_probes 'first'
right_records 'theirs removed'
add_probes
right_records "someone else's probes second"
unload
remove_probes 'second'

echo 0 >/sys/kernel/debug/kprobes/enabled
refused 'kprobes switched off' EOPNOTSUPP 'kprobes are switched off'
echo 1 >/sys/kernel/debug/kprobes/enabled

# A module that asks for a misspelt name meets what an inlined function would give it.
for name in $symbols; do
	pmutest replace "$name" "X${name#?}" </book3s_pmu_ext.ko >misspelt.ko
	refused "no $name" ENOENT "X${name#?}" misspelt.ko
done
pmutest replace sys_perf_event_open kprobe_handler </book3s_pmu_ext.ko >forbidden.ko
refused 'a function that must not be probed' EINVAL 'cannot put a kprobe on' forbidden.ko
load
right_records 'after those failures'
