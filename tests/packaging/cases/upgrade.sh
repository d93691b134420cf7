# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# From the last release, as its own scripts and packages left it.

test_make_install_upgrades_the_last_release() {
	machine ppc64le
	power_kernel 6.1.0-next
	make -C old/source install
	installed_for "$OLD" "$RUNNING" 6.1.0-next
	echo stale >/usr/local/bin/pmuext
	make -C source install
	installed_for "$VERSION" "$RUNNING" 6.1.0-next
	not grep -x stale /usr/local/bin/pmuext
	make -C source uninstall
	nothing_installed
}

test_the_deb_upgrades_the_last_release() {
	machine ppc64le
	dpkg_install old/*-dkms_*.deb
	installed_for "$OLD" "$RUNNING"
	dpkg_install
	installed_for "$VERSION" "$RUNNING"
	dpkg --no-triggers --purge "$NAME-dkms"
	nothing_installed
}

test_the_rpm_upgrades_the_last_release() {
	machine ppc64le
	rpm --nodeps -i old/*-dkms-*.rpm
	installed_for "$OLD" "$RUNNING"
	quiet rpm --nodeps -U dkms.rpm
	installed_for "$VERSION" "$RUNNING"
	rpm -e "$NAME-dkms"
	nothing_installed
}
