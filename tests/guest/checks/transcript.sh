# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Random attrs, for tests/judges/native to compare with a kernel that has page sizes.

plan 1

pmutest has_page_sizes || load

transcribe() {
	pmutest transcript 1 1500 >attrs || { tail -n 3 attrs; false; }
}

check 'every random attr is refused or gives well-formed records' transcribe
export_file attrs
