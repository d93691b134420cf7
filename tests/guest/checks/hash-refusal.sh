# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A kernel with 64 KiB pages that needs bolting, booted with --hpt-page-size=4k.

plan 3

refused '4 KiB hash entries' EOPNOTSUPP 'hash MMU: .* 64 KiB pages with 4 KiB entries'
