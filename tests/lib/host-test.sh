# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The start of a test on the host: it runs in a directory that is removed afterwards.

# shellcheck source=tests/lib/all.sh
. "${BASH_SOURCE[0]%/*}/all.sh"
# shellcheck source=tests/lib/check.sh
. "$TOP/tests/lib/check.sh"

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK" || exit
