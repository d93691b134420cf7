# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The module's memory stays mapped for NMIs under the hash MMU.  RESIZES=COUNT on the
# kernel's command line sets how often each case resizes the table.

export RESIZES="${RESIZES:-8}"

insmod /hpte_reader.ko && insmod /percpu_filler.ko || exit
pmutest hash
rmmod percpu_filler hpte_reader
