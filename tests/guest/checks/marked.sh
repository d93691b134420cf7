# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Real accesses through the module's events.  Needs --model and three CPUs.

load
pmutest marked
model reset
