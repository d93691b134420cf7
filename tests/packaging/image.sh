# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A Debian 12 ppc64el system on a disk image.  Emulation is slow, so the host
# unpacks the packages and the guest only configures them.

IMAGE_PACKAGES=(
	'?essential' apt systemd tiny-initramfs linux-{image,headers}-powerpc64le
	dkms openssl libzstd-dev git build-essential debhelper dh-dkms rpm
)

# download_debs DIR SUITE STATUS PACKAGE...: with the dependencies that a system
# with this dpkg status file lacks.
download_debs() {
	local config

	config=$(private_apt "$2" ppc64el)
	progress FETCH "${*:4} ($2, ppc64el)"
	mkdir -p "$1/partial"
	APT_CONFIG=$config quietly "$1.log" apt-get -y -d -o Dir::Cache::Archives="$1" \
		-o Dir::State::status="$3" -o Dir::Cache::pkgcache= install "${@:4}"
}

# slim_kernel DEB BOOT: drop the modules that no guest uses, for depmod would read
# them all, and put the kernel and an initramfs in the directory BOOT.
slim_kernel() {
	local deb=$1 boot=$2 tree=$2/package release busybox

	mkdir -p "$boot"/root/{bin,lib}
	dpkg-deb --raw-extract "$deb" "$tree"
	release=$(ls "$tree/lib/modules")
	find "$tree" -name '*.ko*' -regextype egrep \
		! -regex '.*/(virtio[a-z_]*|ext4|jbd2|mbcache|crc16|crc32c_generic)\.ko.*' -delete
	dpkg-deb -Znone --root-owner-group --build "$tree" "$deb" >/dev/null

	echo "$release" >"$boot/release"
	mv "$tree/boot/vmlinux-$release" "$boot/image"
	mv "$tree/lib/modules" "$boot/root/lib"
	/sbin/depmod -b "$boot/root" "$release"
	busybox=$(system_part powerpc64le-linux-gnu)
	cp "$busybox/root/bin/busybox" "$boot/root/bin"
	install "$TOP/tests/packaging/guest/initramfs" "$boot/root/init"
	pack "$boot"
	rm -r "$tree" "$boot/root"
}

# slim_headers DEB: uncompressed, and without those of other architectures.
slim_headers() {
	local tree=$1.tree

	dpkg-deb --raw-extract "$1" "$tree"
	find "$tree" -regextype egrep -regex '.*-common/arch/[^/]*' -type d ! -name powerpc \
		-prune -exec rm -r {} +
	dpkg-deb -Znone --root-owner-group --build "$tree" "$1" >/dev/null
	rm -r "$tree"
}

# unpack_as_dpkg ROOT DEB: what "dpkg --unpack" does, but for running the preinst.
unpack_as_dpkg() {
	local root=$1 deb=$2 info=$1/var/lib/dpkg/info name

	name=$(dpkg-deb --field "$deb" Package)
	[[ $(dpkg-deb --field "$deb" Multi-Arch) != same ]] || name+=:ppc64el
	dpkg-deb --fsys-tarfile "$deb" | tar -C "$root" --keep-directory-symlink -xv |
		sed 's|^\./$|./.|; s|^\.||; s|/$||' >"$info/$name.list"
	dpkg-deb --ctrl-tarfile "$deb" | tar -C "$info" -x --transform "s|^\./\(.\)|$name.\1|"
	printf '%s\nStatus: install ok unpacked\n\n' "$(<"$info/$name.control")" >>"$info/../status"
	rm "$info/$name.control"
}

# debian_image: print a directory that holds "disk", and "first" and "second" for
# boot_debian.  The second kernel's packages wait, not installed, in /srv.
debian_image() {
	cached packaging/image \
		"$(digest "$TOP"/tests/packaging/{image.sh,guest/{initramfs,configure}})" make_image
}

make_image() {
	local dir=$1 root=$1/root deb

	download_debs "$dir/debs" bookworm /dev/null "${IMAGE_PACKAGES[@]}" usr-is-merged
	progress UNPACK "Debian 12 for ppc64el"
	slim_kernel "$dir"/debs/linux-image-[0-9]*.deb "$dir/first"
	mkdir -p "$root"/{usr/{bin,sbin,lib,lib64},var/lib/dpkg/info,mnt,srv}
	ln -s usr/{bin,sbin,lib,lib64} "$root"
	echo 1 >"$root/var/lib/dpkg/info/format"
	for deb in "$dir"/debs/*.deb; do
		unpack_as_dpkg "$root" "$deb"
	done

	sed 's/^Status: .*/Status: install ok installed/' "$root/var/lib/dpkg/status" >"$dir/status"
	download_debs "$dir/newer" bookworm-backports "$dir/status" \
		linux-{image,headers}-powerpc64le
	slim_kernel "$dir"/newer/linux-image-[0-9]*.deb "$dir/second"
	for deb in "$dir"/newer/linux-{headers,kbuild}-[0-9]*.deb; do
		slim_headers "$deb"
	done
	mv "$dir"/newer/*.deb "$root/srv"

	install "$TOP/tests/packaging/guest/configure" "$root/sbin/configure-image"
	make_disk "$root" "$dir/disk" 3G
	rm -r "$root" "$dir"/{debs,newer,status}
	progress BOOT "to configure it, once; some minutes (log: $dir/console)"
	boot_debian "$dir/first" init=/sbin/configure-image "$dir/disk" >"$dir/console"
	grep -qx 'GUEST DONE' "$dir/console" || die "the guest failed; see $dir/console"
}

# make_disk DIR FILE SIZE: under fakeroot, the files are root's whoever owns them.
make_disk() {
	fakeroot /sbin/mke2fs -q -t ext4 -O ^has_journal,^metadata_csum -d "$1" "$2" "$3"
}

# boot_debian KERNEL ARGUMENTS DISK...: print the console until the guest reboots.
boot_debian() {
	local qemu disk drives=()
	# QEMU translates a program again for each address that it is loaded at.
	local quick='norandmaps mitigations=off init_on_alloc=0 apparmor=0 audit=0'

	qemu=$(debian_root qemu bookworm-backports amd64 qemu-system-ppc)
	for disk in "${@:3}"; do
		drives+=(-drive "file=$disk,format=raw,if=virtio,cache=unsafe")
	done
	export -f in_root
	timeout --foreground 2h bash -c 'in_root "$@"' - "$qemu" qemu-system-ppc64 \
		-L "$qemu/usr/share/qemu" -M pseries,x-vof=on -cpu power9 -smp 1 -m 3G \
		-nodefaults -display none -serial stdio -no-reboot "${drives[@]}" \
		-kernel "$1/image" -initrd "$1/cpio" \
		-append "console=hvc0 quiet panic=-1 oops=panic $quick $2" </dev/null 2>&1 |
		sed -u 's/\r//g'
}
