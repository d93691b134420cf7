# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Runs a page of the manual under the model.  In its indented blocks, "$ " begins a command
# for the POWER machine, "x86$ " one for the host, and the lines after it are its output.
#
# A guest has no compiler, so the host runs the "cc" commands beforehand.  The others run as
# an ordinary user at perf_event_paranoid 2, or as root after "sudo" or with --as-root.
# SHOW=1 prints all their output, for bringing a page up to date.

# shellcheck source=tests/lib/host-test.sh
. "${BASH_SOURCE[0]%/*}/../lib/host-test.sh"

TUTORIAL_USER=user
[[ ${1:-} != --as-root ]] || { TUTORIAL_USER=root; shift; }
HOME_DIR=$WORK/root/home
RAN=$WORK/out/ran

# read_page FILE: leaves N.command and N.shown in RAN.
read_page() {
	mkdir -p "$RAN"
	awk -v dir="$RAN" '
		/^    (x86)?\$ / {
			name = sprintf("%s/%02d", dir, ++count)
			print substr($0, 5) >(name ".command")
			printf "" >(name ".shown")
			next
		}
		/^    / && name { print >(name ".shown"); next }
		/^    / { print "output without a command: " $0; exit 1 }
		/./ { name = "" }' "$1"
}

cc() {
	"${CROSS}gcc" "$@"
}

# guest_command NUMBER COMMAND
guest_command() {
	local user=$TUTORIAL_USER command=$2

	[[ $command != sudo\ * ]] || user=root command=${command#sudo }
	echo "su $user -c ${command@Q} >/tmp/ran/$1.output 2>&1; echo \$? >/tmp/ran/$1.status"
}

guest_script() {
	local file command

	cat <<-'EOF'
		mkdir -p /etc /tmp/ran "/lib/modules/$(uname -r)"
		printf '%s\n' root:x:0:0::/tmp:/bin/sh user:x:1000:1000::/home:/bin/sh >/etc/passwd
		cp /book3s_pmu_ext.ko "/lib/modules/$(uname -r)" && depmod
		echo 2 >/proc/sys/kernel/perf_event_paranoid
		chmod 755 / && chown user /home && cd /home
		# CPU 0 has another core on its chip.
		taskset -p 3 $$ >/dev/null
	EOF
	for file in "$RAN"/*.command; do
		command=$(<"$file")
		[[ $command == '$ '* && $command != '$ cc '* ]] || continue
		guest_command "$(basename "$file" .command)" "${command#$ }"
	done
	cat <<-'EOF'
		cp ./*.data /tmp/ran
		tar -C /tmp -cf /tmp/ran.tar ran && export_file /tmp/ran.tar
		clean_log || echo 'not ok the kernel log is clean'
	EOF
}

# on_host PREFIX DIRECTORY: runs the commands that begin so.
on_host() {
	local file command status

	for file in "$RAN"/*.command; do
		command=$(<"$file") status=0
		[[ $command == "$1"* ]] || continue
		(cd "$2" && eval "${command#*$ }") >"${file%.*}.output" 2>&1 || status=$?
		echo $status >"${file%.*}.status"
	done
}

# ran_as_shown NAME: it succeeds, unless the page says "# refused" of an ordinary user, and
# prints the words of each line shown.  Figures vary, and the page may leave columns out.
ran_as_shown() {
	cat "$1.output"
	if ! grep -q '# refused$' "$1.command"; then
		equal "$(<"$1.status")" 0 || return
	elif [[ $TUTORIAL_USER == root ]]; then
		equal "$(<"$1.status")" 0
		return
	else
		not equal "$(<"$1.status")" 0 || return
	fi
	awk -f "$TOP/tests/tutorials/shown.awk" "$1.output" "$1.shown"
}

# run_page PAGE VM-OPTION...
run_page() {
	local file

	read_page "$TOP/docs/$1.md"
	install_packages "$TOP/tests/packages"
	mkdir -p "$HOME_DIR/docs"
	cp -r "$TOP/docs/examples" "$HOME_DIR/docs"
	on_host '$ cc ' "$HOME_DIR"
	"$TOP/tests/vm" --model --smp 2 --add "$WORK/root" --out "$WORK/out" \
		--run "$(guest_script)" "${@:2}"
	tar -C "$WORK/out" -xf "$WORK/out/ran.tar" --no-same-owner
	if grep -q '^x86' "$RAN"/*.command; then
		use_perf 6.12
		on_host x86 "$RAN"
	fi

	for file in "$RAN"/*.command; do
		plan 1
		check "$1, as $TUTORIAL_USER: $(sed 's/ *#.*//' "$file")" ran_as_shown "${file%.*}"
		[[ ! ${SHOW:-} ]] || cat "$file" "${file%.*}.output"
	done
}

# output_of TEXT: the file with the output of the first command that contains TEXT.
output_of() {
	grep -lF -- "$1" "$RAN"/*.command | sed -n '1s/command$/output/p'
}
