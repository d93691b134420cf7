# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What a guest can ask of tests/vm.

# migrate_to CPU: every CPU gets that chip's PVR, and nothing else changes.  $CPU follows.
migrate_to() {
	local answer

	echo "GUEST MIGRATE $1" >/dev/console
	read -r answer </dev/console
	[ "$answer" = 'GUEST MIGRATED' ] || { echo "cannot migrate to '$1'"; return 1; }
	export CPU="$1"
}
