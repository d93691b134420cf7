# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The values in a sample.

plan 1

load
pmutest decode addresses registers physical
unload
load onchip=lvlnum
check 'onchip=lvlnum is taken' equal "$(cat "$MODULE/parameters/onchip")" lvlnum
pmutest data_src_of_every_type_ldst_and_sub_index | sed 's/sub_index/& with onchip=lvlnum/'
