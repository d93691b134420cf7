# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The new sample types, from perf_event_open() to the ring.

load
pmutest layout attrs
