# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Boot with --cpu power7.

plan 3

refused POWER7 ENODEV 'unsupported CPU \(PVR 0x003f'
