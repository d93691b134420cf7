# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Applies each remedy and runs each command that pmuext status prints.  Needs --model.

# shellcheck source=tests/guest/checks/lib/pmuext.sh
. /checks/lib/pmuext.sh

plan 10

release=$(uname -r)
tree=/lib/modules/$release
other=$(echo "$release" | tr 0-9 1-90)

# install_in DIRECTORY FILE: for modprobe to find.
install_in() {
	rm -rf "$tree"
	mkdir -p "$tree/$1"
	ln -s "$2" "$tree/$1/book3s_pmu_ext.ko"
	echo "$1/book3s_pmu_ext.ko:" >"$tree/modules.dep"
}

# cured PATTERN COMMAND...: status says so, and no longer once its remedy has been run.
cured() {
	local pattern="$1"

	shift
	says 1 "missing: $pattern" "$@" && equal "$(grep -c '^Remedy: ' out)" 1 &&
		sh -ec "$(sed -n 's/^Remedy: //p' out)" && exits 0 "$@"
}

# cured_by_installing PATTERN
cured_by_installing() {
	says 1 "missing: $1" pmuext status &&
		has out "^Remedy: install a build for $release, .* then modprobe book3s_pmu_ext\$" &&
		install_in extra /book3s_pmu_ext.ko && cured 'the module is not loaded$' pmuext status
}

start_again() {
	[ ! -d "$MODULE" ] || unload
	rm -rf /lib/modules
}

names_a_weak_update() {
	mkdir -p "/lib/modules/$other/extra"
	cp stale.ko "/lib/modules/$other/extra/book3s_pmu_ext.ko"
	install_in weak-updates "/lib/modules/$other/extra/book3s_pmu_ext.ko"
	cured_by_installing "the module is built for $other, but this kernel is $release"
}

names_a_refused_build() {
	not pmutest insmod stale.ko &&
		cured_by_installing "the module is built for $other, but this kernel is $release"
}

kprobes_off() {
	echo 0 >/sys/kernel/debug/kprobes/enabled
	cured "$@"
}

# commands_work COUNT [as_nobody]: each of that many leaves samples, and its report has output.
commands_work() {
	local command

	exits 0 ${2:+"$2"} pmuext status || return
	sed -n '/^These work for this user:$/,$s/^  //p' out >commands
	equal "$(wc -l <commands)" "$1" || return
	while read -r command; do
		rm -f perf.data
		# The guest has neither a terminal nor addr2line.
		command=$(echo "$command" | sed 's/PROGRAM/pmuext --help >\/dev\/null/
			s/record/& -B -N --no-bpf-event/; s/c2c report/& --stdio --no-source/')
		echo "$command"
		exits 0 ${2:+"$2"} eval "$command" </dev/null && [ -s out ] &&
			says 0 '^Samples +[1-9]' pmuext verify perf.data || return
	done <commands
}

c2c_is_refused_until_allowed() {
	says 0 '^Note: perf c2c record is refused' as_nobody pmuext status &&
		{ as_nobody perf c2c record true >refusal 2>&1; has refusal 'paranoid setting is 2'; } &&
		sh -ec "$(sed -n 's/^Note: .* to allow it: //p' out)" &&
		says 0 '^  perf c2c record -- ' as_nobody pmuext status &&
		as_nobody perf c2c record -B -N --no-bpf-event -o allowed -- pmuext --help &&
		says 0 '^Samples +[1-9]' pmuext verify allowed
}

offers_no_memory_command() {
	model marking=withheld
	says 0 '^Note: perf mem .* counts no marked events' pmuext status && commands_work 1
}

sed "s/$release/$other/g" /book3s_pmu_ext.ko >stale.ko
check 'status: a module that is not installed' cured_by_installing '.* nor installed'
start_again
check 'status: a weak update from another release' names_a_weak_update
start_again
check 'status: a build that was refused' names_a_refused_build

echo 2 >"$PARANOID"
if [ "$OUR_PAGE_SIZES" ]; then
	check 'status: kprobes off' kprobes_off '.*switched off' as_nobody pmuext status
	unload
	check 'status: kprobes off before loading' kprobes_off '.*switched off' pmuext status
else
	skip 'status: kprobes off' 'the module needs none on this kernel'
	skip 'status: kprobes off before loading' 'the module needs none on this kernel'
fi
rm -rf /lib/modules

echo 3 >"$PARANOID"
if as_nobody pmuext status >/dev/null; then
	skip 'status: perf_event_paranoid 3' 'the kernel has no such level'
else
	check 'status: perf_event_paranoid 3' cured 'perf_event_paranoid is 3' as_nobody pmuext status
fi

echo 2 >"$PARANOID"
check 'status: its commands work for root' commands_work 4
check 'status: its commands work for a user' commands_work 4 as_nobody
check 'status: c2c is refused until its remedy is applied' c2c_is_refused_until_allowed
check 'status: no memory command where the PMU is withheld' offers_no_memory_command
model reset
