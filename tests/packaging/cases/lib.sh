# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What the cases share.  They run in /mnt of a throw-away machine, under "set -e".

# DKMS 2 prints "NAME, VERSION".
dkms_status() {
	dkms status | sed "s|^$NAME, |$NAME/|" | sort
}

# installed_for VERSION KERNEL...: and for no other.
installed_for() {
	local kernel

	equal "$(dkms_status)" "$(printf "$NAME/$1, %s, ppc64le: installed\n" "${@:2}")"
	equal "$(echo /usr/src/*)" "/usr/src/$NAME-$1"
	for kernel in "${@:2}"; do
		equal "$(modinfo -k "$kernel" -F version book3s_pmu_ext)" "$1"
		equal "$(modinfo -k "$kernel" -F vermagic book3s_pmu_ext)" "$kernel"
	done
}

nothing_installed() {
	equal "$(find /usr/src /var/lib/dkms /lib/modules/ /usr/local/{bin,share} \
		-name 'book3s?pmu?ext*' -o -name 'pmuext*')" ""
}

# fails PATTERN COMMAND...
fails() {
	not "${@:2}" 2>error
	has error "$1"
}

# install_refused PATTERN ARGUMENT...
install_refused() {
	fails "$1" make -C source install "${@:2}"
	nothing_installed
}

# What a kernel's package runs.
kernel_hook() {
	"/etc/kernel/$1.d/dkms" "$2"
}

# dpkg_install [DEB]
dpkg_install() {
	dpkg --force-depends,architecture,unsafe-io --no-triggers -i "${1:-dkms.deb}"
}

# quiet COMMAND...: it succeeds, and raises no alarm.
quiet() {
	"$@" &>output || { cat output; false; }
	not grep -Ei 'error!|warning: linux|scriptlet failed' output
}

noexec() {
	local dir

	for dir in "$@"; do
		mount -t tmpfs -o noexec noexec "$dir"
	done
}
