# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the callers use these variables
# What the packaging tests on the host and in the guest both start from.

# shellcheck source=tests/packaging/awkward.sh
. "$TOP/tests/packaging/awkward.sh"

NAME=book3s-pmu-ext
VERSION=$(<"$TOP/VERSION")
# The release that upgrades are tested from.
OLD=0.1.0
OLD_COMMIT=7ac043a006d1c49f85ec91a13b0a883cf1caabb4
NO_HISTORY="$OLD is not in this tree's git history"

has_history() {
	git -C "$TOP" cat-file -e "$OLD_COMMIT^{commit}" 2>/dev/null
}

# unpack_old DIR
unpack_old() {
	mkdir -p "$1"
	git -C "$TOP" archive "$OLD_COMMIT" | tar -C "$1" -x
}

# make_key NAME: NAME.key and NAME.crt, in DER.  It is small, to fit in the place of
# the certificate of Debian's 6.12.
make_key() {
	openssl req -x509 -newkey rsa:1024 -nodes -subj "/CN=${1##*/}" -config /dev/null \
		-keyout "$1.key" -outform der -out "$1.crt" 2>/dev/null
}

# make_kmod TREE KERNEL ARGUMENT...: make, as for a cross build against a listed kernel.
make_kmod() {
	local args

	mapfile -t args <"$2/make-args"
	make -C "$1" "KDIR=$2/build" "${args[@]}" "${@:3}"
}
