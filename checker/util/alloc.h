/* SPDX-License-Identifier: GPL-2.0 */
/* Allocation that cannot fail. */
#ifndef UTIL_ALLOC_H
#define UTIL_ALLOC_H

#include <stddef.h>

void *allocate(size_t count, size_t size);
void *reallocate(void *array, size_t count, size_t size);

#endif
