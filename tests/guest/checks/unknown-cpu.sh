# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Boot with --cpu future.

plan 4

sysfs_snapshot >before
check 'insmod succeeds' module_log pmutest insmod /book3s_pmu_ext.ko
check 'it says what is left' has log "unknown CPU: supplying ${OUR_PAGE_SIZES:+page-sizes}"
check 'it claims no source and no name' not grep -E 'data-src|events' "$MODULE/supplied"
sysfs_snapshot >during
check 'it publishes nothing' cmp before during

pmutest an_unknown_chip_gets_no_source invalid_address_is_0 page_sizes_of_real_faults \
	user_only_events_reveal_nothing_of_the_kernel page_sizes_need_neither_addr_nor_ip
