// SPDX-License-Identifier: GPL-2.0
/*
 * Linux 5.7, "kallsyms: unexport kallsyms_lookup_name() and kallsyms_on_each_symbol()",
 * left kprobes as the way from a name to an address.  It works before 5.7 too.
 */
#include <linux/kallsyms.h>
#include <linux/kprobes.h>
#include <linux/string.h>
#include <asm/paca.h>

#include "symbols.h"

static BACKPORT_POINTER(kallsyms_lookup_name) kernel_kallsyms_lookup_name __read_mostly;

#if defined(_CALL_ELF) && _CALL_ELF == 2

#define ENTRY_PREFIX ""

static void *__init function_at(unsigned long entry)
{
	return (void *)entry;
}

#else

/* ABI v1 calls through descriptors.  The kernel's own are data, which kallsyms may omit. */
#define ENTRY_PREFIX "."

static void *__init function_at(unsigned long entry)
{
	static struct descriptor {
		unsigned long entry, toc, environment;
	} descriptors[12];
	static unsigned int used;

	if (WARN_ON(used == ARRAY_SIZE(descriptors)))
		return NULL;
	descriptors[used] = (struct descriptor){ .entry = entry, .toc = local_paca->kernel_toc };
	return &descriptors[used++];
}

#endif

int __init backport_symbols_init(void)
{
	/*
	 * At offset 0 a kprobe moves to the local entry point or to the ftrace site,
	 * and calling either would leave the function with our TOC.
	 */
	struct kprobe probe = {
		.symbol_name	= "kallsyms_lookup_name",
		.offset		= sizeof(kprobe_opcode_t),
		.flags		= KPROBE_FLAG_DISABLED,
	};
	int err = register_kprobe(&probe);

	if (err) {
		pr_err("cannot find %s with a kprobe: error %d\n", probe.symbol_name, err);
		return err;
	}
	kernel_kallsyms_lookup_name = function_at((unsigned long)probe.addr - probe.offset);
	unregister_kprobe(&probe);
	return 0;
}

static void *__init find_function(const char *name)
{
	char entry_name[KSYM_NAME_LEN];
	unsigned long entry;

	snprintf(entry_name, sizeof(entry_name), ENTRY_PREFIX "%s", name);
	entry = kernel_kallsyms_lookup_name(entry_name);
	if (!entry) {
		pr_err("the kernel has no function %s\n", name);
		return NULL;
	}
	return function_at(entry);
}

int __init backport_find_functions(const struct backport_function *functions, size_t count)
{
	for (; count; count--, functions++) {
		void *address = find_function(functions->name);

		if (!address)
			return -ENOENT;
		memcpy(functions->pointer, &address, sizeof(address));
	}
	return 0;
}

void *__init backport_find_variable(const char *name)
{
	return (void *)kernel_kallsyms_lookup_name(name);
}
