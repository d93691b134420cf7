# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian packages of any release and architecture, unpacked into the cache by an
# apt with private state.  The host's sources are read, never changed.

# The host's own mirror of the Debian archive.
debian_mirror() {
	local mirror

	# shellcheck disable=SC2016 # apt expands the field
	mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
		'Release: bookworm' 'Component: main' | sed -n 1p)
	[[ $mirror ]] || die "apt's sources name no mirror of Debian 12 (bookworm)"
	printf '%s\n' "$mirror"
}

# private_apt SUITE ARCH|source: print an APT_CONFIG file whose indexes are up to date.
private_apt() {
	local dir

	dir=$(cached "apt/$1-$2" "$(date +%F)" make_private_apt "$1" "$2")
	printf '%s\n' "$dir/apt.conf"
}

make_private_apt() {
	local dir=$1 suite=$2 arch=$3 kind=deb mirror each
	local keyring=/usr/share/keyrings/debian-archive-keyring.gpg

	progress INDEX "Debian $suite, $arch"
	mirror=$(debian_mirror)
	[[ $arch != source ]] || kind=deb-src arch=amd64
	mkdir -p "$dir"/{lists/partial,archives/partial,empty}
	touch "$dir/status"
	for each in "${suite%-backports}" "$suite"; do
		echo "$kind [signed-by=$keyring] $mirror $each main"
	done | uniq >"$dir/sources.list"
	cat >"$dir/apt.conf" <<-EOF
		Dir::State "$dir";
		Dir::State::status "$dir/status";
		Dir::Cache "$dir";
		Dir::Etc::SourceList "$dir/sources.list";
		Dir::Etc::SourceParts "$dir/empty";
		Dir::Etc::Preferences "$dir/empty/none";
		Dir::Etc::PreferencesParts "$dir/empty";
		APT::Architecture "$arch";
		APT::Architectures { "$arch"; };
		APT::Default-Release "$suite";
		APT::Install-Recommends "false";
		APT::Sandbox::User "$(id -un)";
		Acquire::Languages "none";
		Acquire::Retries "3";
		Debug::NoLocking "true";
	EOF
	APT_CONFIG=$dir/apt.conf quietly "$dir/log" apt-get update --error-on=any \
		-o Acquire::GzipIndexes=false
}

# debian_depends SUITE ARCH PACKAGE PATTERN: the dependencies that match.
debian_depends() {
	local config

	config=$(private_apt "$1" "$2")
	APT_CONFIG=$config apt-cache depends "$3" | awk '$1 == "Depends:" { print $2 }' |
		grep -E "$4" || die "$3 in Debian $1 depends on nothing like $4"
}

# debian_unpack DIR SUITE ARCH download|install PACKAGE...: "download" takes
# the packages alone, "install" their dependencies too.
debian_unpack() {
	local dir=$1 config debs deb

	config=$(private_apt "$2" "$3")
	progress FETCH "${*:5} ($2, $3)"
	debs=$dir/.debs
	mkdir -p "$debs/partial"
	APT_CONFIG=$config quietly "$debs/log" env -C "$debs" \
		apt-get -y -d -o Dir::Cache::Archives="$debs" "${@:4}"
	for deb in "$debs"/*.deb; do
		dpkg-deb --fsys-tarfile "$deb" | tar -C "$dir" --keep-directory-symlink -x
	done
	rm -r "$debs"
}

# upstream_source SUITE PACKAGE: print the tree of a source package.
upstream_source() {
	cached "source/$2" "$1" make_upstream_source "$@"
}

make_upstream_source() {
	local dir=$1 config

	config=$(private_apt "$2" source)
	progress FETCH "$3 ($2, source)"
	APT_CONFIG=$config quietly "$dir.log" env -C "$dir" apt-get source --download-only "$3"
	tar -C "$dir" --strip-components=1 -xf "$dir"/*.orig.tar.*[z2]
}

# debian_root NAME SUITE ARCH PACKAGE...: print a tree in which they can run.
debian_root() {
	cached "debian/$1" "${*:2}" make_debian_root "${@:2}"
}

make_debian_root() {
	local dir=$1 each

	for each in bin sbin lib lib64; do
		mkdir -p "$dir/usr/$each"
		ln -s "usr/$each" "$dir/$each"
	done
	debian_unpack "$dir" "$2" "$3" install "${@:4}"
}

# in_root ROOT PROGRAM ARG...: become an x86-64 program of a debian_root, with
# that tree's own C library.
in_root() {
	local libs=$1/usr/lib/x86_64-linux-gnu

	exec "$libs/ld-linux-x86-64.so.2" --library-path "$libs" "$1/usr/bin/$2" "${@:3}"
}

# install_packages LIST...: install on the host those that it lacks.
install_packages() {
	local wanted missing sudo=()

	wanted=$(sed '/^#/d; /^$/d' "$@" | sort -u)
	mapfile -t missing < <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' |
		sed -n 's/^installed //p' | sort -u | comm -13 - <(echo "$wanted"))
	((${#missing[@]})) || return 0

	((EUID == 0)) || sudo=(sudo)
	progress INSTALL "${missing[*]}"
	quietly "$CACHE/install.log" "${sudo[@]}" apt-get update
	quietly "$CACHE/install.log" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y --no-install-recommends "${missing[@]}"
}
