# SPDX-License-Identifier: GPL-2.0
# For people.  The kernel's build system reads Kbuild instead.

KDIR ?= /lib/modules/$(shell uname -r)/build

# Shells export these for other ends, which would mislead Kbuild.
ifeq ($(origin O),environment)
undefine O
endif
ifeq ($(origin ARCH),environment)
ifneq ($(ARCH),powerpc)
undefine ARCH
endif
endif

stop = { echo "$(1)" >&2; exit 1; }
# Kbuild pastes M into rules and commands as it is.
plain_path = ! pwd -P | tr -d '+,./=@_~-' | LC_ALL=C grep -q '[[:space:][:punct:]]'

modules:
	@test -d "$(KDIR)" || $(call stop,No kernel headers in $(KDIR): install them or set KDIR.)
	@$(plain_path) || $(call stop,Kbuild cannot take the space or punctuation in $$(pwd -P).)
	@test -w . || $(call stop,Kbuild writes beside the source: build in a writable copy.)
	$(MAKE) -C "$(KDIR)" M="$(CURDIR)" modules

checker:
	$(MAKE) -C checker

clean:
	@! test -d "$(KDIR)" || ! { $(plain_path); } || $(MAKE) -C "$(KDIR)" M="$$(pwd -P)" clean
	$(MAKE) -C checker clean

demo lint soak:
	@tests/$@

test:
	@tests/run

test-all:
	@tests/run --all

bench:
	@tests/bench/run

-include packaging/packaging.mk

.PHONY: modules checker clean demo lint soak test test-all bench
