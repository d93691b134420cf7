# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A machine to try installing on, quickly: a throw-away view of this one, with a real
# dkms and models of kernels.  tests/packaging/vm has real ones.

RUNNING=6.0.0-running

# throw_away COMMAND...: run a function of this shell where what it writes is discarded.
throw_away() {
	mkdir -p layers
	{ declare -p NAME VERSION OLD NEWER RUNNING; declare -f; } >definitions
	# shellcheck disable=SC2016 # for the inner shell
	unshare --mount --net bash -ec '
		mount -t tmpfs layers layers
		mkdir layers/{upper,work,root}
		mount -t overlay -o lowerdir=/,upperdir=layers/upper,workdir=layers/work \
			root layers/root
		mount --rbind /dev layers/root/dev
		mount --rbind /proc layers/root/proc
		mount -t tmpfs tests layers/root/mnt
		cp -a inputs/. definitions layers/root/mnt
		for dir in /lib/modules /usr/src /var/lib/dkms /etc/dkms /etc/kernel /boot /tmp; do
			mkdir -p "layers/root$dir"
			mount -t tmpfs empty "layers/root$dir"
		done
		exec chroot layers/root env -C /mnt -u TMPDIR \
			PATH=/usr/local/bin:/usr/sbin:/usr/bin \
			bash -exc ". ./definitions; \"\$@\"" - "$@"' - "$@"
}

# machine ARCH: with dkms, and with headers for the running kernel.
machine() {
	tar -C dkms -c . | tar -C / --keep-directory-symlink -x
	mv /usr/bin/uname /usr/bin/uname.real
	cat >/usr/bin/uname <<-EOF
		#!/bin/sh
		case \$1 in -m) echo $1 ;; -r) echo $RUNNING ;; *) uname.real "\$@" ;; esac
	EOF
	chmod +x /usr/bin/uname
	if [[ $1 == ppc64* ]]; then
		power_kernel $RUNNING
	else
		kernel $RUNNING X86_64
	fi
}

# kernel RELEASE OPTION...: its "kbuild" makes a module that holds only its version
# and release.  It fails if the source has a file broken.c, or if ARCH is wrong.
kernel() {
	local build=/lib/modules/$1/build

	mkdir -p "$build/include/generated"
	echo "#define UTS_RELEASE \"$1\"" >"$build/include/generated/utsrelease.h"
	touch "$build"/../modules.{dep,order,builtin,builtin.modinfo} "/boot/config-$1"
	# DKMS 3.0.13 takes a kernel without modules for one that was removed.
	as -o "$build/../other.ko" </dev/null
	printf 'CONFIG_%s=y\n' "${@:2}" >"$build/.config"
	cat >"$build/Makefile" <<EOF
modules:
	test \$(or \$(ARCH),powerpc) = powerpc
	@! test -e \$(M)/broken.c || { echo broken.c: error; false; }
	printf '.section .modinfo,"a"\n.asciz "version=%s", "vermagic=$1"\n' \\
		\$\$(cat \$(M)/VERSION) | as -o \$(M)/book3s_pmu_ext.ko
EOF
}

power_kernel() {
	kernel "$1" PPC_BOOK3S_64 PPC_PERF_CTRS CPU_LITTLE_ENDIAN "${@:2}"
}

# model_checker TREE: the real one would see this machine's CPU.  This one exits with
# the digit in /mnt/pmuext-status, or else 1.
model_checker() {
	find "$1/checker" -name '*.c' ! -name main.c -delete
	cat >"$(find "$1/checker" -name main.c)" <<-EOF
		#include <stdio.h>
		int main(void)
		{
			FILE *file = fopen("/mnt/pmuext-status", "r");

			return file ? getc(file) - '0' : 1;
		}
	EOF
}
