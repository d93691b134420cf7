// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "util/alloc.h"
#include "util/text.h"

static void *or_exit(void *memory)
{
	if (!memory)
		exit(complain("out of memory"));
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return or_exit(calloc(count, size));
}

void *reallocate(void *array, size_t count, size_t size)
{
	return or_exit(reallocarray(array, count, size));
}
