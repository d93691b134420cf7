/* SPDX-License-Identifier: GPL-2.0 */
/* The one way to the kernel's unexported symbols. */
#ifndef PMUEXT_BACKPORT_SYMBOLS_H
#define PMUEXT_BACKPORT_SYMBOLS_H

#include <linux/types.h>

/*
 * The type to give kernel_NAME, so that the compiler checks each call against this
 * kernel.  The comma makes the function a pointer in a way that sparse follows.
 */
#define BACKPORT_POINTER(name)	typeof((void)0, (name))

struct backport_function {
	const char *name;
	void *pointer;
};

#define BACKPORT_FUNCTION(name)	{ #name, &kernel_##name }

int backport_symbols_init(void);

/* Sets each kernel_NAME, or logs the name and gives an error. */
int backport_find_functions(const struct backport_function *functions, size_t count);

/* NULL in a kernel built without CONFIG_KALLSYMS_ALL. */
void *backport_find_variable(const char *name);

#endif
