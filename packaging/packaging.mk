# SPDX-License-Identifier: GPL-2.0
# Installing, and making packages in $(BUILD).  docs/install.md is the manual.

# Not from the environment, where conda and others keep a machine's name in it.
BUILD = build

# Through bash, since the source may be on a noexec file system.
install uninstall:
	@bash packaging/install $@

dist deb rpm:
	@bash packaging/package $@ "$(BUILD)"

kmod-deb kmod-rpm:
	@bash packaging/kmod/package $(@:kmod-%=%) "$(BUILD)" "$(KDIR)"

test-packages:
	@tests/packaging/vm

.PHONY: install uninstall dist deb rpm kmod-deb kmod-rpm test-packages
