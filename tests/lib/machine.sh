# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The emulated machine.  Each *_arguments function prints QEMU's arguments, one to a line.

declare -A PVR=(
	[power8]=0x004d0200 [power9]=0x004e1202 [power10]=0x00801200 [power11]=0x00821200
	[power12]=0x00830100 [future]=0x008f0100
)

# board_arguments MACHINE CPU COMPAT HPT_PAGE_SIZE
board_arguments() {
	case $1 in
	pseries)
		printf '%s\n' -M "pseries,x-vof=on,cap-hpt-max-page-size=$4${3:+,max-cpu-compat=$3}"
		# Mitigations that TCG lacks, and would warn about.
		printf '%s\n' -M cap-cfpc=broken,cap-sbbc=broken,cap-ibs=broken,cap-ccf-assist=off
		printf '%s\n' -cpu "$2" ;;
	powernv)
		printf '%s\n' -M "powernv${2#power}"
		printf '%s\n' -device ipmi-bmc-sim,id=bmc -device isa-ipmi-bt,bmc=bmc,irq=10 ;;
	*)	die "unknown machine '$1'" ;;
	esac
}

# model_arguments MODE CPUS SETTINGS: each chip is a NUMA node with 1 GiB.
model_arguments() {
	local chip_of=(0 0 1 2 1 2 0 0) chips=$(($2 < 3 ? 1 : $2 == 3 ? 2 : 3)) plugin each

	(($2 <= ${#chip_of[@]})) || die "the model has at most ${#chip_of[@]} CPUs"
	plugin=$(model_plugin)/model.so,mode=${1#power}
	for ((each = 0; each < chips; each++)); do
		printf '%s\n' -object "memory-backend-ram,id=chip$each,size=1G" \
			-numa "node,nodeid=$each,memdev=chip$each"
	done
	for ((each = 0; each < $2; each++)); do
		printf '%s\n' -numa "cpu,node-id=${chip_of[each]},core-id=$each"
		plugin+=,chip=${chip_of[each]}
	done
	printf '%s\n' -m "${chips}G" -accel tcg,thread=single -plugin "$plugin$3"
}

model_plugin() {
	CACHE=$BUILT cached model "$(digest "$TOP"/tests/model/*.[ch])" make_model_plugin
}

make_model_plugin() {
	progress BUILD 'the model of the marking hardware'
	quietly "$1/log" gcc -O2 -flto -Wall -Werror -shared -fPIC -fvisibility=hidden \
		-o "$1/model.so" "$TOP"/tests/model/*.c
}

# serve_migrations SOCKET: reads the console, and answers migrate_to on standard output.
serve_migrations() {
	local cpu

	grep -a --line-buffered '^GUEST MIGRATE ' | while read -r _ _ cpu; do
		if [[ ${PVR[$cpu]:-} ]] && "$TOP/tests/lib/set-pvr" "$1" "${PVR[$cpu]}"; then
			echo GUEST MIGRATED
		else
			echo GUEST STAYED
		fi
	done
}
