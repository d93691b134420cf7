# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash

# awkwardly COMMAND...: from a shell that exports what our scripts and their tools might
# take for their own.
awkwardly() (
	local tmp

	tmp=$(mktemp -d --suffix=' tmp')
	trap 'rm -rf "$tmp"' EXIT
	mkdir "$tmp"/{checker,packaging}
	umask 077
	export O=/proc/none KDIR=/none ARCH=ppc64le BUILD=/proc/none CDPATH=$tmp TMPDIR=$tmp \
		TAR_OPTIONS=--no-recursion POSIXLY_CORRECT=1 LC_ALL=C.UTF-8 LANGUAGE=de \
		PATH=/usr/bin:/bin {NAME,VERSION,RELEASE,MODULE,work}=9
	"$@"
)
