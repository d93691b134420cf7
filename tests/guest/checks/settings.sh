# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What each name and term leaves in the registers, for tests/judges/settings.  The CPU's own
# driver, in its own mode, does so without the module.

plan 2

if [ "$COMPAT" ] || ! has_cpu_driver; then
	load
fi

# transcribe TOOL FILE
transcribe() {
	pmutest "$1" >"$2" || { tail -n 3 "$2"; false; }
}

check 'the settings of every name are read' transcribe print_settings settings
check 'the settings of every term are read' transcribe print_term_settings terms
export_file settings
export_file terms
