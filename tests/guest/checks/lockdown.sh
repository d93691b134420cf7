# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Run last, as neither switch can be turned back.  Needs tests/configs/lockdown.config.

plan 7

status_says() {
	pmuext status >report 2>&1
	has report "$1"
}

mount -t securityfs securityfs /sys/kernel/security
echo confidentiality >/sys/kernel/security/lockdown
module_log pmutest insmod /book3s_pmu_ext.ko
check 'lockdown refuses an unsigned module' has log '^EPERM$'
check 'pmuext status names lockdown' status_says 'lockdown demands a signature'

echo 1 >/sys/module/module/parameters/sig_enforce
module_log pmutest insmod /book3s_pmu_ext.ko
check 'signature enforcement refuses an unsigned module' has log '^EKEYREJECTED$'
# Hides lockdown, which pmuext would name first.
umount /sys/kernel/security
check 'pmuext status names signatures' status_says 'signatures are enforced'
mount -t securityfs securityfs /sys/kernel/security

check 'a signed module loads' pmutest insmod /signed.ko
pmutest page_sizes_of_real_faults data_src_of_every_type_ldst_and_sub_index |
	sed '/^#/!s/$/ under lockdown/'
check 'pmuext status asks for no reboot out of lockdown' pmuext status
pmuext check --report saved >refusal 2>&1
check 'pmuext check refuses a report without registers' has refusal 'needs registers'
