# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each folder of checker/ uses only those after it, and no files use each other in a circle.

plan 2

LAYERS='commands live evidence analysis perfdata util include'

# Prints "USER USED" for each #include, and for each symbol taken from another object.
# A source and its header count as one.
uses() {
	(cd "$TOP/checker" && grep -H '^#include "' -- */*.[ch]) |
		sed -E 's/\.[ch]:#include "(.*)\.h".*/ \1/'
	(cd "$TOP/checker" && printf '%s\n' */*.c) | sed 's/c$/o/' |
		(cd "$BUILD/sanitized/obj" && xargs nm -A -g -P) | sed 's/\.o:/ /' |
		awk '$3 == "U" { needs[$1, $2] } $3 != "U" { home[$2] = $1 }
			END {
				for (need in needs) {
					split(need, part, SUBSEP)
					if (part[2] in home) print part[1], home[part[2]]
				}
			}'
}

uses_only_lower_folders() {
	uses >edges
	has edges '^commands/main commands/verify$'
	has edges '^util/text util/base$'
	awk -F '[ /]' -v layers="$LAYERS" '
		BEGIN { for (n = split(layers, name, " "); n; n--) depth[name[n]] = n }
		NF != 4 || !depth[$1] || depth[$3] < depth[$1] { print "upward:", $0; wrong = 1 }
		END { exit wrong }' edges
}
check 'each folder uses only those below it' uses_only_lower_folders

has_no_circle() {
	uses >edges
	tsort edges >order
	has order '^util/base$'
}
check 'no files use each other in a circle' has_no_circle
