# SPDX-License-Identifier: GPL-2.0
# Runs the probes before anything is built.  Each answer, PROBED_fact_form, is then
# a macro in compat/probed.h, and a variable of value y in the rest of Kbuild.

probed := $(obj)/compat/probed.h

targets += compat/probed.h
clean-files += compat/probed.h

# Cleaning and modpost read Kbuild too, but have no compiler flags and need no answers.
ifneq ($(filter %/Makefile.build,$(MAKEFILE_LIST)),)

# To make, the header is all comments.  But make updates what it includes, and starts again.
include $(probed)
$(foreach answer,$(filter PROBED_%,$(shell cat $(probed) 2>/dev/null)),$(eval $(answer) := y))

# The release is in the command so that building for another kernel probes again.
# Linux 4.14 gives only objects a KBUILD_MODNAME, which pr_fmt and some headers need.
quiet_cmd_probe = PROBE   $@
      cmd_probe = $(CONFIG_SHELL) $(src)/compat/probe.sh $@ $(src)/compat/probes.c \
		  $(CC) $(c_flags) -DRELEASE=$(KERNELRELEASE) -I$(abspath $(objtree))/include \
		  -UKBUILD_MODNAME -DKBUILD_MODNAME='"probe"'

# Only once: a source that is dated in the future would keep make starting again.
ifndef MAKE_RESTARTS
$(probed): $(src)/compat/probe.sh $(src)/compat/probes.c \
	   $(objtree)/include/generated/autoconf.h FORCE
	$(call if_changed,probe)
endif

endif
