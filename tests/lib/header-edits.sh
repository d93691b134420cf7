# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Edits that give Debian's 5.10 the forms of other kernels.  They read the headers
# below HEADERS and GENERATED, write below EDITED, and may add to MAKE_ARGS.

# edit FILE SCRIPT: by sed, which must change something.
edit() {
	[[ -f $EDITED/$1 ]] || install -D "$HEADERS/$1" "$EDITED/$1"
	sed -E -i.old "$2" "$EDITED/$1"
	! cmp -s "$EDITED/$1"{,.old} || die "'$2' does not change $1"
}

# forget NAME: as if the architecture's headers had never had it.
forget() {
	local file files

	files=$(env -C "$HEADERS" grep -rlw "$1" arch/powerpc/include) || die "no header has $1"
	for file in $files; do
		edit "$file" "s/\<$1\>/FORGOTTEN_&/g"
	done
}

# configure -NAME|+NAME...: switch options off or on.
configure() {
	local change name value

	for change; do
		name=CONFIG_${change:1} value=
		[[ $change == -* ]] || value=y
		HEADERS=$GENERATED edit include/generated/autoconf.h \
			"\$a#undef $name${value:+\\n#define $name 1}"
		MAKE_ARGS+=("$name=$value")
	done
}

# add_sample_type NAME BIT
add_sample_type() {
	edit include/uapi/linux/perf_event.h \
		"s/PERF_SAMPLE_MAX = .*/PERF_SAMPLE_$1 = 1U << $2, PERF_SAMPLE_MAX = 2U << $2,/"
}

# add_sample_member DECLARATION
add_sample_member() {
	edit include/linux/perf_event.h "/^struct perf_sample_data \{/a$1;"
}

DATA_PAGE_SIZE_NATIVE() {
	add_sample_type DATA_PAGE_SIZE 22
	add_sample_member 'u64 data_page_size'
}

CODE_PAGE_SIZE_NATIVE() {
	add_sample_type CODE_PAGE_SIZE 23
	add_sample_member 'u64 code_page_size'
}

WEIGHT_STRUCT_NATIVE() {
	add_sample_type WEIGHT_STRUCT 24
}

WEIGHT_FIELD_UNION() {
	edit include/linux/perf_event.h 's/u64\s+weight;/union { u64 full; } weight;/'
	edit include/linux/perf_event.h 's/data->weight/&.full/'
}

SIGTRAP_NATIVE() {
	edit include/uapi/linux/perf_event.h 's/__reserved_1 +: 30/sigtrap : 1, __reserved_1 : 29/'
}

# perf_sample_data_init() goes on presetting every field, as it does in RHEL 8.9.
SAMPLE_FIELDS_FLAGGED() {
	add_sample_member 'u64 sample_flags'
}

OUTPUT_BEGIN_WITHOUT_DATA() {
	edit include/linux/perf_event.h '/^extern int perf_output_begin/{n;d}'
}

KPROBE_JUMP_ENDED_BY_HANDLER() {
	edit include/linux/kprobes.h \
		'/^struct kprobe \{/itypedef int (*kprobe_break_handler_t)(void *, void *);'
	edit include/linux/kprobes.h '/ fault_handler;/akprobe_break_handler_t break_handler;'
}

MODULE_ATTR_CONST() {
	edit include/linux/module.h 's/(\(\*(show|store)\)\()(struct module_attribute)/\1const \3/'
}

# declare_hash_fault TYPE: in a header that 5.10 lacks.
declare_hash_fault() {
	install -D /dev/stdin "$EDITED/arch/powerpc/include/asm/interrupt.h" \
		<<<"struct pt_regs; $1 do_hash_fault(struct pt_regs *regs);"
}

NMI_HASH_FAULT_SERVED() {
	declare_hash_fault void
}

long_hash_fault() {
	declare_hash_fault long
}

# As with CONFIG_PPC_MEM_KEYS, where asm/mmu_context.h does not have the function.
kernel_key() {
	edit arch/powerpc/include/asm/mmu_context.h 's/pte_to_hpte_pkey_bits/forgotten_&/'
	edit arch/powerpc/include/asm/mmu_context.h '1i#define HPTE_USE_KERNEL_KEY 0x4'
	edit include/linux/pkeys.h "\$au64 pte_to_hpte_pkey_bits(u64 pteflags, unsigned long flags);"
}

no_isa_3_1() {
	forget CPU_FTR_ARCH_31
	forget SPRN_SIER2
	forget SPRN_MMCR3
}

no_sibling_macro() {
	edit include/linux/perf_event.h 's/for_each_sibling_event/forgotten_&/'
	edit include/linux/perf_event.h 's/\ssibling_list;/&struct list_head group_entry;/'
}

big_endian() {
	configure -CPU_LITTLE_ENDIAN +CPU_BIG_ENDIAN -MPROFILE_KERNEL
}
