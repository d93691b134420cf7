# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Every allocation of init fails in turn.  Needs a kernel with CONFIG_FAILSLAB.

plan 2

echo N >/sys/kernel/debug/failslab/ignore-gfp-wait
echo 0 >/sys/kernel/debug/failslab/verbose

steps="open an event on the PMU
add format/
open PM_MRK_
add events/PM_MRK_
add caps/
add 'supplied'"
pmutest has_page_sizes || steps="$steps
open a software clock"

unnamed_steps() {
	echo "$steps" | while read -r step; do
		grep -qF "cannot $step" causes || echo "$step"
	done
}

# The number of allocations varies a little, so a round can pass over a step.
fail_each() {
	for _ in 1 2 3; do
		pmutest fail_allocations "${FAULT_STRIDE:-97}" >>causes || { cat causes; return 1; }
		[ "$(unnamed_steps)" ] || break
	done
}

check 'each failed allocation is ENOMEM, is named, and leaves nothing' fail_each
tail -n 1 causes | sed 's/^/# /'
check 'each kind of step was among them' equal "$(unnamed_steps)" ''

pmutest a_failed_load_lets_no_event_open_while_its_terms_are_in_sysfs

load
pmutest every_field_at_once | sed 's/$/ after those failures/'
