# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# On 5.10 and POWER8, every test of a feature must fail until the module is loaded.

pmutest --without-module events filters thresholds groups decode addresses registers layout attrs
