# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The packages of a built module.

# kmod deb|rpm RELEASE [ARGUMENT]...: it goes in out/.
kmod() {
	make -C source "kmod-$1" "KDIR=/lib/modules/$2/build" BUILD=/mnt/out "${@:3}"
}

rpm_install() {
	rpm --nodeps --ignorearch -U "$@"
}

# has_kmod RELEASE: modprobe would take the package's module.
has_kmod() {
	equal "$(modinfo -k "$1" -n book3s_pmu_ext)" "/lib/modules/$1/$NAME/book3s_pmu_ext.ko"
	equal "$(modinfo -k "$1" -F vermagic book3s_pmu_ext)" "$1"
}

lacks_module() {
	test -s "/lib/modules/$1/modules.dep.bin"
	not grep book3s_pmu_ext "/lib/modules/$1/modules.dep"
}

test_kmod_debs_sit_side_by_side_without_dkms_or_headers() {
	local other=6.1.0_Big+

	machine ppc64le
	kernel $other PPC_BOOK3S_64 PPC_PERF_CTRS
	kmod deb "$RUNNING"
	kmod deb $other
	rm -r /lib/modules/*/build /usr/sbin/dkms
	dpkg_install "out/kmod-$NAME-${RUNNING}_${VERSION}_ppc64el.deb"
	dpkg_install "out/kmod-$NAME-6.1.0.big+_${VERSION}_ppc64.deb"
	has_kmod "$RUNNING"
	dpkg --purge "kmod-$NAME-$RUNNING"
	lacks_module "$RUNNING"
	has_kmod $other
}

test_kmod_rpms_sit_side_by_side_and_keep_their_signature() {
	local other=5.14.0-427.13.1.el9_4.ppc64le

	machine ppc64le
	power_kernel $other
	install -D sign-file "/lib/modules/$other/build/scripts/sign-file"
	make_key fleet
	kmod rpm "$RUNNING"
	kmod rpm $other SIGN_KEY=/mnt/fleet.key SIGN_CERT=/mnt/fleet.crt
	rm -r /lib/modules/*/build /usr/sbin/dkms
	quiet rpm_install "out/kmod-$NAME-$RUNNING-$VERSION-1.ppc64le.rpm"
	quiet rpm_install "out/kmod-$NAME-$other-$VERSION-1.ppc64le.rpm"
	has_kmod "$RUNNING"
	rpm -e "kmod-$NAME-$RUNNING"
	lacks_module "$RUNNING"
	has_kmod $other
	equal "$(modinfo -k $other -F signer book3s_pmu_ext)" fleet
}

# RHEL's weak updates take what is in extra/, and SUSE's the packages named *-kmp-*.
test_a_kmod_rpm_offers_nothing_to_weak_updates() {
	machine ppc64le
	kmod rpm "$RUNNING"
	rpm -qp --list --provides --requires --scripts out/*.rpm >facts
	has facts "^/lib/modules/$RUNNING/$NAME/book3s_pmu_ext.ko"
	not grep -E '/extra/|/updates/|-kmp-|weak-modules|^(ksym|kernel|kmod)\(' facts
}

test_a_kmod_package_may_come_before_its_kernel() {
	machine ppc64le
	power_kernel 6.1.0-next
	kmod deb 6.1.0-next
	rm -r /lib/modules/6.1.0-next
	dpkg_install out/*.deb
	dpkg --purge "kmod-$NAME-6.1.0-next"
	test ! -e /lib/modules/6.1.0-next
}

test_a_kmod_deb_and_dkms_keep_each_other_out() {
	machine ppc64le
	kmod deb "$RUNNING"
	make -C source install
	fails "run 'make uninstall'" dpkg_install out/*.deb
	make -C source uninstall
	dpkg_install out/*.deb
	fails "kmod-$NAME-.* holds the module" make -C source install
	fails 'conflicting packages' dpkg_install dkms.deb
	has_kmod "$RUNNING"
}

test_a_kmod_rpm_and_dkms_keep_each_other_out() {
	machine ppc64le
	kmod rpm "$RUNNING"
	make -C source install
	fails "run 'make uninstall'" rpm_install out/*.rpm
	make -C source uninstall
	rpm --nodeps -i dkms.rpm
	fails "$NAME-dkms conflicts with" rpm --ignorearch -U out/*.rpm
	# In the order of "dnf swap".
	rpm_install out/*.rpm
	rpm --nodeps -e "$NAME-dkms"
	has_kmod "$RUNNING"
}

test_kmod_names_what_is_wrong_and_makes_nothing() {
	machine ppc64le
	make_key one
	make_key other
	kernel 6.1.0-unsuitable PPC_BOOK3S_64
	power_kernel 6.1.0@odd
	fails 'no kernel headers in /lib/modules/none' kmod deb none
	fails 'is unsuitable' kmod rpm 6.1.0-unsuitable
	fails "release, '6.1.0@odd', cannot" kmod deb 6.1.0@odd
	fails 'SIGN_CERT needs SIGN_KEY' kmod deb "$RUNNING" SIGN_CERT=/mnt/one.crt
	fails 'there is no .*sign-file' kmod deb "$RUNNING" SIGN_KEY=/mnt/one.key
	install -D sign-file "/lib/modules/$RUNNING/build/scripts/sign-file"
	fails 'cannot sign' kmod deb "$RUNNING" SIGN_KEY=/mnt/one.key SIGN_CERT=/mnt/other.crt
	touch source/broken.c
	fails "does not build for Linux $RUNNING" kmod rpm "$RUNNING"
	equal "$(ls -A out)" ""
}
