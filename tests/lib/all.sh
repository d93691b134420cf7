# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash

# shellcheck source=tests/lib/common.sh
. "${BASH_SOURCE[0]%/*}/common.sh"
# shellcheck source=tests/lib/debian.sh
. "$TOP/tests/lib/debian.sh"
# shellcheck source=tests/lib/kernel.sh
. "$TOP/tests/lib/kernel.sh"
# shellcheck source=tests/lib/guest.sh
. "$TOP/tests/lib/guest.sh"
# shellcheck source=tests/lib/machine.sh
. "$TOP/tests/lib/machine.sh"
# shellcheck source=tests/lib/perf.sh
. "$TOP/tests/lib/perf.sh"
