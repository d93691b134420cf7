# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# An ordinary user records the registers of cycles:u with perf, and pmuext verifies the file.

plan 9

mkdir -p /etc
echo user:x:1000:1000::/tmp:/bin/sh >/etc/passwd
chmod 755 /
chown user .
paranoid=$(cat /proc/sys/kernel/perf_event_paranoid)
echo 2 >/proc/sys/kernel/perf_event_paranoid

# record_registers FILE OPTION...
record_registers() {
	su user -c "perf record -q -B -N --no-bpf-event -e cycles:u -c 1000000 -I --user-regs -o $* \
		-- dd if=/dev/zero of=/dev/null bs=1 count=30000 status=none"
}

# count_leaks FILE: the samples with a kernel address in some register, and all samples.
count_leaks() {
	perf script -f -i "$1" -F iregs,uregs | awk '
		{ leak_count += /:0x[cd]0[0-9a-f]{14}/ }
		END { print leak_count + 0, "of", NR }' >leaks
}

record_registers stock
count_leaks stock
check 'the stock kernel leaks' has leaks '^[1-9]'
pmuext verify stock >verify_output
check 'pmuext notes that, and passes the recording' equal "$? $(grep -c '^Note.*register' verify_output)" '0 1'

load
for option in '' -d; do
	record_registers module $option
	count_leaks module
	check "with the module${option:+ and $option}, no sample does" has leaks '^0 of [0-9]{2,}'
	pmuext verify module >verify_output
	check 'and pmuext finds no leak' equal "$? $(grep -c 'user-only register' verify_output)" '0 0'
done
unload

# The event is opened before insmod, so it leaks, but perf reads caps/ as it ends.
mkfifo -m 666 started loaded
su user -c "perf record -q -B -N --no-bpf-event -e cycles:u -c 1000000 -I -o late -- sh -c \
	'dd if=/dev/zero of=/dev/null bs=1 count=30000 2>started; read -r _ <loaded'" &
cat started >/dev/null
load
echo >loaded
wait
pmuext verify late >verify_output
check "a leak in a recording with the module's version is wrong" equal $? 1
check 'pmuext names the fault' has verify_output '^FAULT.*user-only register'
perf report -f -i late --header-only >header
check 'perf has recorded that version' has header "book3s_pmu_ext=$(cat "$MODULE/version")"
echo "$paranoid" >/proc/sys/kernel/perf_event_paranoid
