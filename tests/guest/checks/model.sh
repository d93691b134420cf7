# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The model itself.  Needs --model, and the CPU's own driver in its own mode.

plan 1

pmutest model
check 'the model refuses an unknown setting' not model marking=none
model reset
