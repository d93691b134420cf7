# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The module gives an ordinary user nothing but the new sample types.

has_cpu_driver || export GENERIC_DRIVER=1
pmutest privileges
