# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The command line, decode, and what is installed.

plan 14

COMMANDS=(status check verify dump decode)

helps() {
	local command

	for command in '' "${COMMANDS[@]}"; do
		exits 0 ${command:+"$command"} --help
		has out "^Usage: pmuext ${command:-COMMAND}"
		has out '--json'
		exits 0 ${command:+"$command"} --version
		equal "$(<out)" "pmuext $(<"$TOP/VERSION")"
	done
}
check 'every command has --help and --version' helps

refuses_misuse() {
	refuses 'give a command'
	refuses "unknown command 'verfy'" verfy
	refuses "unknown option '--jason'" verify --jason x
	refuses "unknown option '-x'" verify -xy z
	refuses '--cpu needs a value' decode --cpu
	refuses "not 'power7'" verify --cpu power7 x
	refuses "not 'both'" verify --onchip both x
	refuses 'status takes no --cpu' status --cpu power9
	refuses 'needs a recording' dump
	refuses "unexpected 'b'" verify a b
	refuses 'needs a data_src value' decode
	refuses 'needs --cpu' decode --sier 8002
	refuses 'go with --sier' decode --cpu power9 8002
}
check 'misuse is refused with its cause' refuses_misuse

is_polite() {
	refuses 'is x86_64, not POWER' status
	refuses 'is x86_64, not POWER' check
	exits 2 status --json
	json '[.arch, .cpu]' '["x86_64",null]'
}
check 'status and check say that this is not POWER' is_polite

decodes_data_src() {
	exits 0 decode 0x90429800862
	has out '^data_src 0x90429800862: load: on-chip L2, modified$'
	has out 'mem_hops +another core'
	has out 'on_power +the N/A bit of mem_lvl only separates'
	exits 0 decode --json 0x82400800442 0x10a29800042
	json '.[0].mem_snoop' '{"value":16,"meaning":"modified"}'
	has out 'the module writes 0x90429800862'
	json '.[1].meaning' 'load: L2 miss-handling buffer, modified'
	exits 0 decode --json --onchip=lvlnum 0x10a29800042
	json '.[0].meaning' 'load: on-chip L2, modified'
	exits 1 decode 0x146
	has out 'both a load and a store'
}
check 'decode explains data_src' decodes_data_src

decodes_sier() {
	exits 0 decode --json --cpu power9 --sier 0x40000000008008
	json '.[0] | [.meaning, .data_src]' '["load: remote memory","0x193a29102042"]'
	exits 0 decode --json --cpu Power11 --sier SIER:0x40000000008008 --mmcra 0xc000001
	json '.[0] | [.meaning, .weight.value]' '["load: local attached memory",512]'
	exits 0 decode --json --cpu power9 --sier 0x80c2
	json '.[0] | [.translation.meaning, .data_src]' '["table walk","0x10251100142"]'
	exits 0 decode --cpu power9 --sier 0x38002
	has out 'type +reserved'
}
check 'decode explains SIER for the CPU given' decodes_sier

takes_pasted_values() {
	local typed

	for typed in 1e05080021 0X1E05080021 ' 0x1e05080021, ' $'0x1e05080021\r' \
		data_src=0x1e05080021 'data_src: 0x1e05080021' 0x0000001e05080021; do
		exits 0 decode "$typed"
		has out '^data_src 0x1e05080021: N/A$'
	done
	exits 0 decode 10205100142
	has err 'as hexadecimal'
	for typed in '' 0x 0x12g '1 2' 1,234 1.5 +5 SIER:0x8002; do
		refuses 'is no data_src value' decode "$typed"
	done
	refuses 'more than 64 bits' decode 0x10000000000000000
}
check 'decode takes values as they are pasted' takes_pasted_values

takes_pasted_lines() {
	local typed decoded='|OP LOAD|LVL L1 hit|SNP None|TLB N/A|LCK N/A'

	for typed in ' . data_src: 0x10229100142' \
		"  a.out  612  9.01:  1 cpu/mem-loads/P:  7fff8000  10229100142 $decoded  12  1000 main" \
		'event="e" addr=0x10 data_src=0x10229100142 source="load: L1"' \
		'{"addr":"0x10","data_src":"0x10229100142"}' \
		$'... weight: 12\r\n . data_src: 0x10229100142\r\n ... thread: a.out:612\r\n' \
		$'\xef\xbb\xbf> data_src:\xc2\xa00x10229100142' $'\xe2\x80\x9c0x10229100142\xe2\x80\x9d' \
		'(0x10229100142).' "$("$PMUEXT" decode 0x10229100142)"; do
		exits 0 decode --json "$typed"
		json 'map(.data_src)' '["0x10229100142"]'
		equal "$(<err)" ''
	done
	exits 0 decode --json . data_src: 0x142
	json 'map(.data_src)' '["0x142"]'
	exits 0 decode --json $'0x142\r0x442\n\n' "142 $decoded"$'\n'"842 $decoded"
	json 'map(.data_src)' '["0x142","0x442","0x142","0x842"]'

	typed='ABI:2  sier2:0x7  sier:0x8002  mmcra:0x8180001'
	exits 0 decode --json --cpu power9 --sier "$typed" --mmcra "$typed"
	json '.[0] | [.sier, .weight.value]' '["0x8002",12]'
	refuses 'more than one' decode --cpu power9 --sier "$typed $typed"
	for typed in 'data_src: 1,234' data_src=1.02E+10 'data_src: 0x12g' 'addr: 0x10' \
		$'0x142\njunk' $'data_src: 0x1\xef\xbc\x92' 'my_data_src: 0x142'; do
		refuses 'is no data_src value' decode "$typed"
	done
	refuses "'0xzz' is no" decode 0x142 0xzz
}
check 'decode finds the values in pasted lines' takes_pasted_lines

escapes_invisible_characters() {
	local bytes

	# Right-to-left override, isolate and mark, Arabic mark, zero width, separator, BOM, tag.
	for bytes in '\xe2\x80\xae' '\xe2\x81\xa7' '\xe2\x80\x8f' '\xd8\x9c' '\xe2\x80\x8b' \
		'\xe2\x80\xa8' '\xef\xbb\xbf' '\xf3\xa0\x81\x81'; do
		forge "event=1,5,$IP" "name=$(printf 'é%bא' "$bytes")" "$SAMPLE,1" >data
		exits 0 verify data
		grep -F "é${bytes}א: 1" out
		exits 0 dump --json data
		json .event "é${bytes}א"
	done
}
check 'characters that reorder or hide text are escaped' escapes_invisible_characters

keeps_text_harmless() {
	local name=$'\e[2J"\\\xff\n\xc2\x9bé' safe='\x1b[2J"\\xff\x0a\xc2\x9bé' command

	forge "arch=$name" "event=1,5,$IP" "name=$name" "$SAMPLE,1" >data
	exits 0 verify --json data
	json '[.arch, .events[0].name] | unique[]' "$safe"
	exits 0 dump --json data
	json .event "$safe"
	for command in verify dump; do
		exits 0 "$command" data
		has out 'x1b\[2J'
		equal "$(tr -d '\n -~' <out | sed 's/é//g')" ''
	done
	exits 2 verify "$name"
	equal "$(<err)" "pmuext: $safe: No such file or directory"
}
check 'names from files and arguments stay text' keeps_text_harmless

reports_a_full_disk() {
	local command status

	forge "event=1,5,$IP" "$SAMPLE,1" >data
	for command in verify dump; do
		status=0
		"$PMUEXT" "$command" data >/dev/full 2>err || status=$?
		equal "$status" 2
		has err 'cannot write the output: No space left'
	done
}
check 'a failed write is an error' reports_a_full_disk

shows_progress() {
	local feed='(cat start; for i in 1 2 3; do sleep 0.2; cat mib mib mib mib mib; done)' records

	mapfile -t records < <(yes record=200,0,zeros:32760 | head -n 32)
	forge pipe "event=1,5,$IP" >start
	forge pipe "event=1,5,$IP" "${records[@]}" | tail -c 1M >mib
	script -qec "$feed | '$PMUEXT' verify -" /dev/null >out
	has out $'pmuext: 0 samples, [0-9]+ MiB\r\e\\[K'
	exits 0 verify - < <(eval "$feed")
	equal "$(<err)" ''
}
check 'progress is shown on a terminal only' shows_progress

installs() {
	local make=(env -u MAKEFLAGS make -s -C "$TOP/checker" "O=$BUILD/no-zstd" NO_ZSTD=1
		'CFLAGS=-O2 -Werror' LDFLAGS=-static "DESTDIR=$PWD/a root" PREFIX=/usr)

	"${make[@]}" install
	equal "$(find 'a root' -type f -printf '%P %m\n' | sort)" "usr/bin/pmuext 755
usr/share/bash-completion/completions/pmuext 644
usr/share/man/man1/pmuext.1 644"
	"${make[@]}" uninstall
	equal "$(find 'a root' -type f)" ''
}
check 'install and uninstall' installs

options_of() {
	"$PMUEXT" "$1" --help | grep -oE -- '(^  |, )--[a-z]+' | tr -d ', ' | sort -u
}

has_a_whole_manual() {
	local command option

	groff -man -ww -Tascii -P-cbou "$TOP/checker/pmuext.1" >out 2>err
	equal "$(<err)" ''
	for command in "${COMMANDS[@]}"; do
		has out "pmuext $command"
		options_of "$command" >options
		has options '^--json$'
		for option in $(<options); do
			has out "$option([^a-z]|$)"
		done
	done
}
check 'the man page has every command and option' has_a_whole_manual

completions() {
	local COMP_WORDS=(pmuext "$@") COMP_CWORD=$# COMPREPLY=()

	_pmuext "$PMUEXT"
	printf '%s\n' "${COMPREPLY[@]}" | sort
}

completes() {
	local command

	# shellcheck source=checker/pmuext.bash
	. "$TOP/checker/pmuext.bash"
	equal "$(completions d)" $'decode\ndump'
	equal "$(completions verify --cpu power9)" power9
	equal "$(completions --json verify --onchip = l)" lvlnum
	for command in "${COMMANDS[@]}"; do
		options_of "$command" >options
		has options '^--json$'
		equal "$(completions "$command" --)" "$(<options)"
	done
}
check 'bash completes commands, options and their values' completes
