# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the callers use these variables
# What is installed and packaged, under which name.  Leaves the caller in the top directory.

set -euo pipefail
umask 022
# The variables on the command line of the calling make.  Its job server is closed.
OVERRIDES=$(sed -n 's/.* -- /-- /p' <<<" ${MAKEFLAGS:-}")
unset MAKEFLAGS GNUMAKEFLAGS CDPATH GREP_OPTIONS GZIP POSIXLY_CORRECT TAR_OPTIONS
export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin
cd "${BASH_SOURCE[0]%/*}/.." || exit

export -n NAME VERSION
NAME=book3s-pmu-ext
MODULE=book3s_pmu_ext
VERSION=$(<VERSION)
MODULE_FILES=(dkms.conf Kbuild Makefile VERSION ./*.[chS] backport compat include)
work=

die() {
	printf '%s: %s\n' "$NAME" "$*" >&2
	exit 1
}

# require COMMAND PACKAGE
require() {
	type -P "$1" >/dev/null || die "there is no $1 command: install the $2 package"
}

# copy_sources DIR FILE...: without what a build left, and readable by all.
copy_sources() {
	mkdir -p "$1"
	tar -c --mode=u+w,go=rX --exclude={'*.o','*.ko','*.mod','*.mod.c','.*.cmd','.*.d','*~'} \
		--exclude={'probed.*',.probes,Module.symvers,modules.order,obj,checker/pmuext} \
		"${@:2}" | tar -C "$1" -x --no-same-owner
}

# unsuitable HEADERS: DKMS would skip this kernel.
unsuitable() {
	# shellcheck disable=SC2016 # for the inner shell
	bash -c '. ./dkms.conf; pmuext_unsuitable "$0"' "$1/.config"
}

# check_suitable HEADERS
check_suitable() {
	! unsuitable "$1" ||
		die "the kernel of $1 is unsuitable: it needs CONFIG_PPC_BOOK3S_64," \
			"CONFIG_PPC_PERF_CTRS and, if it is preemptible, CONFIG_TASKS_RCU"
}

# isolated COMMAND...: Kbuild and DKMS obey too many variables to name, ARCH among them.
isolated() {
	env -i "PATH=$PATH" "HOME=${HOME:-/}" "TMPDIR=${work:-/tmp}" \
		${LD_LIBRARY_PATH:+"LD_LIBRARY_PATH=$LD_LIBRARY_PATH"} \
		${KBUILD_SIGN_PIN:+"KBUILD_SIGN_PIN=$KBUILD_SIGN_PIN"} "$@"
}

# make_work_dir [EXEC_DIR]: set $work to a directory that goes at exit, with a name that
# make can take.  Given EXEC_DIR, a last resort, programs can be run there.
make_work_dir() {
	local dir tried=("${TMPDIR:-/tmp}" /tmp /var/tmp "$@")

	trap 'rm -rf "$work"' EXIT
	for dir in "${tried[@]}"; do
		dir=$(realpath -m "$dir")
		[[ $dir =~ ^[-+./_[:alnum:]]+$ && -d $dir && -w $dir ]] || continue
		work=$(mktemp -d -p "$dir")
		export TMPDIR=$work
		install /dev/null "$work/program"
		[[ $# == 0 || -x $work/program ]] && return
		rm -r "$work"
	done
	die "none of ${tried[*]} is writable${1:+, not noexec} and without a space: set TMPDIR"
}

# build_module HEADERS MAKE_ARGUMENT...: in $work/module.
build_module() {
	copy_sources "$work/module" "${MODULE_FILES[@]}"
	isolated "MAKEFLAGS=$OVERRIDES" make -C "$1" "M=$work/module" "-j$(nproc)" "${@:2}" modules
}

# make_output_dir DIR: set $out.
make_output_dir() {
	out=$(realpath -m "$1")
	{ mkdir -p "$out" && [[ -w $out ]]; } || die "cannot write in $out: set BUILD"
}

# deliver FILE...
deliver() {
	local file

	for file in "$@"; do
		mv "$file" "$out"
		echo "Made $out/${file##*/}"
	done
}

# build_rpm RPMBUILD_ARGUMENT...: and deliver it.  ~/.rpmmacros may name other directories.
build_rpm() {
	local flags

	require rpmbuild 'rpm-build or rpm'
	read -ra flags <<<"${RPMFLAGS:-}"
	rpmbuild --define "_topdir $work/rpm" --define "_rpmdir $work/rpms" \
		--define "_tmppath $work" "${flags[@]}" "$@"
	deliver "$work"/rpms/*/*.rpm
}

# fill_in TEMPLATE: print it, with the variable WORD for each @WORD@.
fill_in() {
	local text word DATE MAINTAINER

	DATE=$(date -uR -r VERSION)
	MAINTAINER=$(sed -n 's/^Maintainer: //p' debian/control)
	text=$(<"$1")
	while read -r word; do
		text=${text//@$word@/"${!word}"}
	done < <(grep -o '@[A-Z_]\+@' "$1" | tr -d @)
	printf '%s\n' "$text"
}

[[ $VERSION =~ ^[0-9][0-9A-Za-z.+~]*$ ]] ||
	die "VERSION holds '$VERSION'; dpkg and rpm want a digit, then letters, digits and . + ~"
