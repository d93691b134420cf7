# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# For the checks of pmuext.

PARANOID=/proc/sys/kernel/perf_event_paranoid

# Leaves the level as it was for the next check.
# shellcheck disable=SC2064 # the level now
trap "echo $(cat $PARANOID) >$PARANOID" EXIT
chmod 777 .

# exits STATUS COMMAND...: leaves its output in "out".
exits() {
	local wanted="$1"

	shift
	"$@" >out 2>&1
	equal "$?" "$wanted" || { cat out; false; }
}

# says STATUS PATTERN COMMAND...
says() {
	local wanted="$1" pattern="$2"

	shift 2
	exits "$wanted" "$@" && has out "$pattern"
}

as_nobody() {
	mkdir -p /etc
	grep -qs ^nobody: /etc/passwd || echo "nobody:x:65534:65534::/tmp:/bin/sh" >>/etc/passwd
	su nobody -c "$*"
}
