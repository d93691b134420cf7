# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# In the guest: the time to load and unload, and the heap that loading leaves allocated.

time -f 'insmod %e s' insmod /book3s_pmu_ext.ko
time -f 'rmmod %e s' rmmod book3s_pmu_ext

cd /sys/kernel/tracing || exit
echo 8192 >buffer_size_kb
printf 'kmem:%s\n' kmalloc kmem_cache_alloc kfree kmem_cache_free >set_event
load
# For what is freed after a grace period.
sleep 1
echo 0 >tracing_on
awk '{ match($0, / ptr=[^ ]*/); pointer = substr($0, RSTART, RLENGTH) }
     /free: / { delete held[pointer] }
     /pmutest/ && match($0, /bytes_alloc=/) { held[pointer] = substr($0, RSTART + RLENGTH) + 0 }
     END { for (pointer in held) sum += held[pointer]; print "heap", sum, "bytes" }' trace
