# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# "make install" and the other targets, on machines as they are.

test_make_install_refuses_x86() {
	machine x86_64
	install_refused 'needs 64-bit POWER, not x86_64'
}

test_make_install_names_what_is_missing() {
	machine ppc64le
	chmod -R a+rX .
	fails 'only root' setpriv --reuid=nobody make -C source install
	install_refused 'cannot install the checker' PREFIX=/proc/none
	install_refused 'checker does not build' CC=false
	install_refused "PREFIX is 'opt'" PREFIX=opt
	install_refused 'DESTDIR and PREFIX cannot hold' 'PREFIX=/a"b'
	power_kernel "$RUNNING" PREEMPTION
	install_refused 'unsuitable.*CONFIG_TASKS_RCU'
	rm -r "/lib/modules/$RUNNING/build"
	install_refused "no headers.*linux-headers-$RUNNING"
	rm /usr/sbin/dkms
	install_refused 'install the dkms package'
}

test_a_failed_upgrade_keeps_what_worked() {
	machine ppc64le
	make -C source install
	touch newer/broken.c
	fails 'the installed one stays' make -C newer install
	installed_for "$VERSION" "$RUNNING"
	test -x /usr/local/bin/pmuext
}

test_a_source_tree_in_usr_src_is_not_lost() {
	machine ppc64le
	mv source "/usr/src/$NAME-$VERSION"
	fails 'move that elsewhere' make -C "/usr/src/$NAME-$VERSION" install
	mkdir "/usr/src/$NAME-$VERSION/.git"
	fails 'move that elsewhere' make -C newer install
	test -e "/usr/src/$NAME-$VERSION/COPYING"
}

test_the_cpu_is_judged_though_tmp_is_noexec() {
	machine ppc64le
	noexec /tmp /var/tmp
	cp -r source /tmp
	echo 2 >pmuext-status
	fails 'of no use on this machine' make -C /tmp/source install
	echo 9 >pmuext-status
	fails 'status 9, so the CPU is unchecked' make -C /tmp/source install
	nothing_installed
	echo 0 >pmuext-status
	make -C /tmp/source install
	installed_for "$VERSION" "$RUNNING"
	equal "$(ls -A /usr/src)" "$NAME-$VERSION"
}

test_packages_are_made_though_tmp_is_noexec() {
	machine ppc64le
	noexec /tmp /var/tmp
	make -C source deb rpm kmod-deb
	equal "$(find source/build -mindepth 1 | sed 's/.*\.//' | sort | xargs)" \
		'deb deb deb rpm rpm'
	noexec source/build
	fails 'not noexec.*set TMPDIR' make -C source deb
}

test_a_read_only_source_will_do() {
	machine ppc64le
	mount --bind -o ro source source
	make -C source install DESTDIR=/mnt/staged
	test -x staged/usr/local/bin/pmuext
	test -s "staged/usr/src/$NAME-$VERSION/Kbuild"
	make -C source install
	installed_for "$VERSION" "$RUNNING"
	make -C source dist BUILD=/mnt/out
	test -s "out/$NAME-$VERSION.tar.gz"
	fails 'cannot write in /mnt/source/build: set BUILD' make -C source dist
	fails 'build in a writable copy' make -C source
}

test_spaces_and_an_awkward_shell_will_do() {
	machine ppc64le
	mv source 'a source'
	awkwardly make -C 'a source' install 'PREFIX=/opt/a prefix'
	# This time there is a trial build.
	awkwardly make -C 'a source' install 'PREFIX=/opt/a prefix'
	installed_for "$VERSION" "$RUNNING"
	setpriv --reuid=nobody sh -c '"/opt/a prefix/bin/pmuext"; test $? = 1'
	equal "$(find /usr/src /opt/a\ prefix /lib/modules/ ! -perm -o=r)" ""
	awkwardly make -C 'a source' uninstall 'PREFIX=/opt/a prefix'
	nothing_installed
	equal "$(find '/opt/a prefix' -type f)" ""
}
