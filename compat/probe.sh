#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# probe.sh HEADER PROBES COMPILER...: find out which form of each fact the kernel has.
#
# PROBES holds blocks "#ifdef PROBE_fact__form".  Exactly one form of each fact
# must compile, and HEADER then defines PROBED_fact_form.  So a probe that breaks
# stops the build, rather than quietly answering no.
set -eu

header=$1
probes=$2
shift 2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

forms_of() {
	sed -n "s/^#ifdef PROBE_$1__//p" "$probes"
}

for fact in $(sed -n 's/^#ifdef PROBE_\(.*\)__.*/\1/p' "$probes" | uniq); do
	for form in $(forms_of "$fact"); do
		"$@" "-DPROBE_${fact}__$form" -w -fsyntax-only "$probes" \
			>"$work/$fact.$form.log" 2>&1 &&
			echo "#define PROBED_${fact}_$form 1" >>"$work/$fact" &
	done
	wait

	if [ "$(grep -cs . "$work/$fact")" != 1 ]; then
		cat "$work/$fact".*.log
		echo "error: probe $fact: expected exactly one of these forms to compile:" \
			"$(forms_of "$fact" | xargs); see $probes"
		exit 1
	fi >&2
	cat "$work/$fact" >>"$work/all"
done

cp "$work/all" "$header"
