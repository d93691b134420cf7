# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Events across insmod and rmmod.

pmutest lifecycle
