# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The guest's files.  An initramfs is several archives end to end, so each part
# is cached on its own, as "cpio" in its directory.

MODULE_SOURCES=("$TOP"/{Kbuild,VERSION,*.[ch]} "$TOP"/{backport,include}/*.[chS] "$TOP"/compat/*.[chsm]*)

pack() {
	(cd "$1/root" && find . | cpio -o -H newc -R 0:0 --quiet) >"$1/cpio"
}

# kbuild KERNEL DIR ARG...: run kbuild on an external module.
kbuild() {
	local args

	mapfile -t args <"$1/make-args"
	make -C "$1/build" "M=$2" "-j$(nproc)" "${args[@]}" "${@:3}"
}

# copy_module_source DIR: without anything that a build in the checkout left.
copy_module_source() {
	local file

	for file in "${MODULE_SOURCES[@]}"; do
		[[ $file == *.mod.c || $file == */probed.* ]] ||
			install -D "$file" "$1/${file#"$TOP"/}"
	done
}

# modules_part KERNEL: the module, built in "source", and the stimulus.
modules_part() {
	CACHE=$BUILT cached "modules/${1##*/}" \
		"$(digest "$1.key" "${MODULE_SOURCES[@]}" "$TOP"/tests/stimulus/*)" make_modules "$1"
}

make_modules() {
	local dir=$1 kernel=$2

	progress BUILD "the module for ${kernel##*/}"
	copy_module_source "$dir/source"
	quietly "$dir/log" kbuild "$kernel" "$dir/source" modules
	cp -r "$TOP/tests/stimulus" "$dir"
	quietly "$dir/stimulus.log" kbuild "$kernel" "$dir/stimulus" modules
	mkdir "$dir/root"
	cp "$dir"/{source,stimulus}/*.ko "$dir/root"
	"${CROSS}strip" --strip-debug "$dir"/root/*.ko
	if [[ -f $kernel/build/certs/signing_key.pem ]]; then
		"$kernel"/build/scripts/sign-file sha256 "$kernel"/build/certs/signing_key.{pem,x509} \
			"$dir"/root/{book3s_pmu_ext,signed}.ko
	fi
	pack "$dir"
}

# copy_with_libraries FROM TO PROGRAM: from one Debian tree into another.
copy_with_libraries() {
	local library

	install -D "$(realpath "$1/$3")" "$2/$3"
	for library in $("${CROSS}readelf" -d "$2/$3" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
		library=usr/lib/powerpc64le-linux-gnu/$library
		[[ -e $2/$library ]] || copy_with_libraries "$1" "$2" "$library"
	done
}

# build_perf PART NAME SUITE TRIPLET: a static perf from that release's kernel source.
build_perf() {
	local build=$1/build linux

	linux=$(debian_source "$3")
	progress BUILD "$2 for $4, once"
	mkdir "$build"
	# DEBUG leaves out optimisation, which is most of the time.
	quietly "$1/log" make -C "$linux/tools/perf" "-j$(nproc)" "O=$build" ARCH=powerpc \
		"CROSS_COMPILE=$4-" LDFLAGS=-static WERROR=0 DEBUG=1 EXTRA_CFLAGS=-g0 \
		NO_{LIBELF,LIBTRACEEVENT,JEVENTS,LIBPYTHON,LIBPERL,SHELLCHECK}=1 "$build/perf"
	install -D -s "--strip-program=$4-strip" "$build/perf" "$1/root/usr/bin/$2"
	rm -r "$build"
}

# system_part TRIPLET: busybox and perf 6.12.
system_part() {
	cached "guest/system-$1" 1 "make_system_${1%%-*}"
}

make_system_powerpc64le() {
	local root=$1/root debian

	debian=$(debian_root guest bookworm-backports ppc64el linux-perf busybox-static)
	install -D "$debian/bin/busybox" "$root/bin/busybox"
	copy_with_libraries "$debian" "$root" usr/bin/perf
	mkdir "$root/lib64"
	ln -s /usr/lib/powerpc64le-linux-gnu/ld64.so.2 "$root/lib64"
	pack "$1"
}

# Debian has no big-endian binaries, so these are built from its sources.
make_system_powerpc64() {
	local dir=$1 busybox
	local make=(make "-j$(nproc)" CROSS_COMPILE=powerpc64-linux-gnu- LDFLAGS=-static)

	busybox=$(upstream_source trixie busybox)
	progress BUILD "big-endian busybox, once"
	mkdir "$dir/busybox"
	quietly "$dir/log" "${make[@]}" -C "$busybox" "O=$dir/busybox" defconfig
	sed -i 's/^\(CONFIG_SHA.*_HWACCEL\)=y/# \1 is not set/' "$dir/busybox/.config"
	quietly "$dir/log" "${make[@]}" -C "$dir/busybox" busybox
	install -D "$dir/busybox/busybox" "$dir/root/bin/busybox"
	rm -r "$dir/busybox"
	build_perf "$dir" perf bookworm-backports powerpc64-linux-gnu
	pack "$dir"
}

# old_perf_part: perf 5.10, whose recordings every later perf can read.
old_perf_part() {
	cached guest/old-perf 1 make_old_perf
}

# Debian 11 no longer has binaries for POWER.
make_old_perf() {
	build_perf "$1" perf_5.10 bullseye powerpc64le-linux-gnu
	pack "$1"
}

# selftests_part: the kernel's own tests of the PMU driver, from Debian's 6.12.
selftests_part() {
	cached guest/selftests 1 make_selftests
}

make_selftests() {
	local dir=$1 tests cc test

	tests=$(debian_source bookworm-backports)/tools/testing/selftests/powerpc
	cc=(env -C "$dir" "${CROSS}gcc" -O2 -w -D_GNU_SOURCE '-DGIT_VERSION=""' "-I$tests/include")
	progress BUILD "the kernel's PMU selftests, once"
	quietly "$dir/log" "${cc[@]}" -c "$tests"/{harness,utils}.c \
		"$tests"/pmu/{event.c,lib.c,loop.S,branch_loops.S,sampling_tests/misc.c}
	mkdir -p "$dir/root/selftests"
	for test in "$tests"/pmu/{sampling,event_code}_tests/*_test*.c; do
		quietly "$dir/log" "${cc[@]}" -s -o "root/selftests/$(basename "$test" .c)" \
			"$test" "$dir"/*.o
	done
	pack "$dir"
}

# programs_part: stress-ng, and the workload of perf's own test of data symbols.
programs_part() {
	cached guest/programs 1 make_programs
}

make_programs() {
	local debian tools

	debian=$(debian_root stress-ng bookworm ppc64el stress-ng)
	copy_with_libraries "$debian" "$1/root" usr/bin/stress-ng
	# Debian's perf has the workload, but not its symbols.
	tools=$(debian_source bookworm-backports)/tools
	quietly "$1/log" "${CROSS}gcc" -O0 "-I$tools/include" -o "$1/root/usr/bin/datasym" \
		-include "$tools/perf/tests/workloads/datasym.c" -x c - \
		<<<'int main(void) { return datasym(0, 0); }'
	pack "$1"
}

# checker_part TRIPLET
checker_part() {
	CACHE=$BUILT cached "guest/checker-$1" \
		"$(digest "$TOP"/{VERSION,mem-src.c,cpus.c,power*-events.c,include/*} \
			"$TOP"/checker/{Makefile,*/*.[ch]})" \
		make_checker "$1"
}

make_checker() {
	progress BUILD "pmuext for $2"
	quietly "$1/log" make -C "$TOP/checker" "-j$(nproc)" "CC=$2-gcc" LDFLAGS=-static NO_ZSTD=1 \
		"O=$1/build"
	install -D "$1/build/pmuext" "$1/root/bin/pmuext"
	pack "$1"
}

# pmutest_part TRIPLET: the tests that are written in C.
pmutest_part() {
	CACHE=$BUILT cached "guest/pmutest-$1" \
		"$(digest "$TOP"/tests/{guest/pmutest/*,expected/*.h,stimulus/*.h} \
			"$TOP"/tests/model/{request,guest/ask}.h)" make_pmutest "$1"
}

make_pmutest() {
	progress BUILD "pmutest for $2"
	mkdir -p "$1/root/bin"
	quietly "$1/log" "$2-gcc" -O1 -Wall -Werror -D_GNU_SOURCE -static -pthread -s \
		-o "$1/root/bin/pmutest" "$TOP"/tests/guest/pmutest/*.c
	pack "$1"
}

# model_part TRIPLET: the guest's side of the model.
model_part() {
	CACHE=$BUILT cached "guest/model-$1" "$(digest "$TOP"/tests/model/{*.h,guest/*})" \
		make_model_part "$1"
}

make_model_part() {
	mkdir -p "$1/root/bin"
	cp "$TOP/tests/model/guest/model.sh" "$1/root"
	quietly "$1/log" "$2-gcc" -O1 -Wall -Werror -static -s -o "$1/root/bin/model" \
		"$TOP/tests/model/guest/model.c"
	pack "$1"
}

# examples_part: the false-sharing example as "counters", and with its fix as "padded".
examples_part() {
	CACHE=$BUILT cached guest/examples "$(digest "$TOP/docs/examples/counters.c")" make_examples
}

make_examples() {
	local cc=("${CROSS}gcc" -O1 -g -pthread "$TOP/docs/examples/counters.c")

	mkdir -p "$1/root/bin"
	"${cc[@]}" -o "$1/root/bin/counters"
	"${cc[@]}" -DPADDING=128 -o "$1/root/bin/padded"
	pack "$1"
}

# event_table CPU: "NAME CODE" for each row of the module's table.
event_table() {
	sed -n 's/^\t{ "\(PM_.*\)", \(.*\) },$/\1 \2/p' "$TOP/$1-events.c"
}

# scripts_part DIR: init, the checks, and what they compare with.
scripts_part() {
	local cpu

	mkdir -p "$1/root/tables"
	cp -r "$TOP"/tests/guest/{init,lib.sh,host.sh,checks} "$TOP/tests/lib/check.sh" "$1/root"
	for cpu in power8 power9 power10 power12; do
		event_table $cpu >"$1/root/tables/$cpu"
	done
	pack "$1"
}
