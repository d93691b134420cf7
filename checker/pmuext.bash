# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Completion for pmuext.  Where it offers nothing, bash offers file names.

_pmuext() {
	local current=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
	local command='' options='--json --help --version' word words

	# bash splits --cpu=power9 into three words.
	[[ $current != = ]] || current=
	[[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}

	for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		case $word in
		status | check | verify | dump | decode) command=${command:-$word} ;;
		esac
	done
	case $command in
	check) options+=' --list --cpus --report' ;;
	verify) options+=' --onchip --cpu' ;;
	dump) options+=' --onchip' ;;
	decode) options+=' --onchip --cpu --sier --mmcra' ;;
	esac

	case $option,$command,$current in
	--cpu,*) words=$("$1" decode --help | grep -oE 'power[0-9]+') ;;
	--onchip,*) words='hops lvlnum' ;;
	--report,* | --cpus,*) words= ;;
	*,*,-*) words=$options ;;
	*,check,*) words=$("$1" check --list 2>/dev/null | cut -d ' ' -f 1) ;;
	*,,*) words='status check verify dump decode' ;;
	*) words= ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _pmuext pmuext
