# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Kernels to boot.  Each is a cache directory that holds "image", "build" (what
# modules are built against) and "make-args" (one argument of make a line).

# debian_source SUITE: print the tree of that release's kernel source.
debian_source() {
	cached "source/$1" "$1" make_debian_source "$1"
}

make_debian_source() {
	local dir=$1 package

	package=$(debian_depends "$2" amd64 linux-source '^linux-source-')
	debian_unpack "$dir" "$2" amd64 download "$package"
	progress UNPACK "$package"
	tar -C "$dir" --strip-components=1 -xf "$dir/usr/src/$package.tar.xz"
	rm -r "${dir:?}"/usr/{src,share}
}

# listed_kernel NAME: print the directory of a kernel in kernels.list.
listed_kernel() {
	local kind suite rest tree dir

	read -r _ kind suite rest < <(awk -v name="$1" '$1 "" == name' "$TOP/tests/kernels.list") ||
		die "tests/kernels.list has no kernel '$1'"
	if [[ $kind == binary ]]; then
		dir=$(cached "kernel/$1" "$suite $rest" make_debian_binary "$suite" "$rest")
	else
		tree=$(debian_source "$suite")
		dir=$(tree_kernel "$1" "$tree" "$rest")
	fi
	grep -qF "\"${1%%-*}." "$dir/build/include/generated/utsrelease.h" ||
		die "Debian $suite's kernel is not Linux ${1%%-*}: update tests/kernels.list"
	printf '%s\n' "$dir"
}

# tree_kernel NAME TREE FRAGMENTS MAKE_ARG...: print the directory of a kernel
# built from TREE, which is left as it is.  A fragment is a name or a path.
tree_kernel() {
	local each files=()

	for each in base $3; do
		[[ $each == */* ]] || each=$TOP/tests/configs/$each.config
		files+=("$each")
	done
	cached "kernel/$1" "$2 $(grep -h ^CONFIG "${files[@]}" | digest) ${*:4}" \
		make_tree_kernel "$2" "${files[*]}" "${@:4}"
}

make_tree_kernel() {
	local dir=$1 tree=$2 files make

	read -ra files <<<"$3"
	printf '%s\n' ARCH=powerpc "CROSS_COMPILE=$CROSS" "${@:4}" >"$dir/make-args"
	mapfile -t make <"$dir/make-args"
	make=(make -C "$tree" "O=$dir/build" "-j$(nproc)" "${make[@]}")

	progress BUILD "Linux ${dir##*/}, once; some minutes (log: $dir/log)"
	cat "${files[@]}" | tac | awk -F= '/^CONFIG/ && !seen[$1]++' >"$dir/wanted.config"
	quietly "$dir/log" "${make[@]}" "KCONFIG_ALLCONFIG=$dir/wanted.config" allnoconfig
	quietly "$dir/log" "${make[@]}" vmlinux modules
	"${CROSS}strip" -o "$dir/image" "$dir/build/vmlinux"
}

make_debian_binary() {
	local dir=$1 suite=$2 image headers common kbuild

	image=$(debian_depends "$suite" ppc64el "linux-image-$3" '^linux-image-')
	headers=linux-headers-${image#linux-image-}
	common=$(debian_depends "$suite" ppc64el "$headers" '.-common$')
	kbuild=$(debian_depends "$suite" ppc64el "$headers" '^linux-kbuild-')
	debian_unpack "$dir" "$suite" ppc64el download "$image" "$headers" "$common"
	# kbuild's helper programs run on the host.
	debian_unpack "$dir" "$suite" amd64 download "$kbuild"

	# The headers expect to be installed below /usr/src.
	sed -i "s| /usr/src/| $dir/usr/src/|" "$dir/usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" "$dir/build"
	ln -s "boot/vmlinux-${image#linux-image-}" "$dir/image"
	printf '%s\n' ARCH=powerpc "CROSS_COMPILE=$CROSS" CONFIG_DEBUG_INFO_BTF_MODULES= \
		>"$dir/make-args"
}

# prebuilt_kernel NAME HEADERS IMAGE MAKE_ARG...: print the directory of a
# kernel that somebody else has built.
prebuilt_kernel() {
	cached "kernel/$1" "${*:2}" make_prebuilt_kernel "${@:2}"
}

make_prebuilt_kernel() {
	ln -s "$2" "$1/build"
	ln -s "$3" "$1/image"
	printf '%s\n' ARCH=powerpc "CROSS_COMPILE=$CROSS" "${@:4}" >"$1/make-args"
}
