# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What depends on the version of DKMS.

test_a_failed_build_leaves_nothing() {
	machine ppc64le
	touch source/broken.c
	install_refused 'broken.c: error'
}

test_make_installs_upgrades_and_uninstalls() {
	machine ppc64le
	power_kernel 6.1.0-next
	kernel 6.2.0-unsuitable PPC_BOOK3S_64
	mkdir /lib/modules/6.3.0-no-headers
	quiet make -C source install
	installed_for "$VERSION" "$RUNNING" 6.1.0-next
	make -C newer install
	installed_for "$NEWER" "$RUNNING" 6.1.0-next
	make -C source uninstall
	nothing_installed
}

test_dkms_add_takes_a_source_tree() {
	machine ppc64le
	dkms add ./source
	dkms install "$NAME/$VERSION"
	installed_for "$VERSION" "$RUNNING"
}

# weak-modules would link one kernel's binary into the next.
test_each_kernel_gets_a_build_of_its_own() {
	machine ppc64le
	printf '#!/bin/sh\ntouch /mnt/weak\n' | install /dev/stdin /sbin/weak-modules
	dpkg_install
	power_kernel 6.1.0-next
	ARCH=ppc64le kernel_hook postinst 6.1.0-next
	installed_for "$VERSION" "$RUNNING" 6.1.0-next
	kernel_hook prerm 6.1.0-next
	installed_for "$VERSION" "$RUNNING"
	test ! -e weak
	# This DKMS would have called it.
	sed -i /^NO_WEAK_MODULES/d "/usr/src/$NAME-$VERSION/dkms.conf"
	dkms install "$NAME/$VERSION" -k 6.1.0-next
	test -e weak
}

test_an_unsuitable_kernel_is_skipped() {
	machine ppc64le
	dpkg_install
	power_kernel 6.1.0-unsuitable PREEMPTION
	quiet kernel_hook postinst 6.1.0-unsuitable
	not dkms build "$NAME/$VERSION" -k 6.1.0-unsuitable &>output
	has output BUILD_EXCLUSIVE
	installed_for "$VERSION" "$RUNNING"
}

test_a_suitable_kernel_is_served_from_an_unsuitable_one() {
	machine ppc64le
	kernel "$RUNNING" PPC_BOOK3S_64
	dpkg_install
	power_kernel 6.1.0-next
	kernel_hook postinst 6.1.0-next
	installed_for "$VERSION" 6.1.0-next
}

test_x86_is_skipped() {
	machine x86_64
	dpkg_install
	kernel_hook postinst "$RUNNING"
	rm -r "/lib/modules/$RUNNING/build"
	dkms autoinstall
	equal "$(dkms_status)" "$NAME/$VERSION: added"
}

test_the_deb_reinstalls_and_purges() {
	machine ppc64le
	dpkg_install
	dpkg_install
	fails 'belongs to the package' make -C source install
	installed_for "$VERSION" "$RUNNING"
	dpkg --no-triggers --purge "$NAME-dkms"
	nothing_installed
}

test_the_rpm_reinstalls_and_erases() {
	machine ppc64le
	kernel 6.1.0-unsuitable PPC_BOOK3S_64
	quiet env ARCH=ppc64le rpm --nodeps -i dkms.rpm
	installed_for "$VERSION" "$RUNNING"
	fails 'belongs to the package' make -C source uninstall
	rpm --nodeps --reinstall dkms.rpm
	installed_for "$VERSION" "$RUNNING"
	rpm -e "$NAME-dkms"
	nothing_installed
}
