# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# sysfs cannot allocate while the module replaces or restores its files.  Boot as for the
# check "migration", on a kernel with CONFIG_FAILSLAB and slub_debug=A,kernfs_node_cache.

plan 7

FAILSLAB=/sys/kernel/debug/failslab
echo N >$FAILSLAB/ignore-gfp-wait
echo Y >$FAILSLAB/cache-filter
echo 0 >$FAILSLAB/verbose
echo 100 >$FAILSLAB/probability

# fail_allocations COUNT: of the next sysfs files.
fail_allocations() {
	echo "$1" >$FAILSLAB/times
}

fail_allocations 0
sysfs_snapshot >stock
load
check 'the old chip has its names' supplies marked-events

fail_allocations 1000000
migrate_to power10
check 'the new names cannot be published' wait_for_log 'cannot add'
check 'supplied then lists nothing that needs a file' \
	not grep -E 'marked-events|mem-events|ldlat' "$MODULE/supplied"

fail_allocations 0
check 'they are published once there is memory' wait_for_log 'POWER10: supplying'
check 'and supplied lists them again' supplies marked-events

fail_allocations 5
unload
check 'rmmod met the failures' equal "$(cat $FAILSLAB/times)" 0
echo 0 >$FAILSLAB/probability
sysfs_snapshot >unloaded
check "and still put back each of the kernel's files" cmp stock unloaded
