# SPDX-License-Identifier: GPL-2.0
obj-m := book3s_pmu_ext.o

include $(src)/compat/probe.mk

book3s_pmu_ext-y := core-book3s-ext.o driver.o chip.o migration.o \
		    sysfs-files.o sysfs-events.o supplied.o version-cap.o \
		    open-hook.o event-code.o counter-hook.o registers.o \
		    overflow.o filter.o sample-regs.o mem-src.o \
		    cpus.o power8-events.o power9-events.o power10-events.o power12-events.o

# backport/backport.h explains these conditions.
book3s_pmu_ext-$(PROBED_NMI_HASH_FAULT_FATAL) += backport/hash-bolt.o backport/call-list.o
ifdef CONFIG_KPROBES
adds_types := $(or $(PROBED_DATA_PAGE_SIZE_MISSING),$(PROBED_CODE_PAGE_SIZE_MISSING), \
		   $(PROBED_WEIGHT_STRUCT_MISSING))
book3s_pmu_ext-$(or $(adds_types),$(PROBED_SIGTRAP_MISSING),$(PROBED_SAMPLE_FIELDS_UNFLAGGED)) += \
	backport/record.o backport/page-walk.o backport/symbols.o
book3s_pmu_ext-$(adds_types) += backport/open.o backport/trampoline.o
endif

ccflags-y := -I$(obj) -D'pr_fmt(fmt)=KBUILD_MODNAME ": " fmt' \
	     -DPMUEXT_VERSION='"$(shell cat $(src)/VERSION)"'
