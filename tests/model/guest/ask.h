/* SPDX-License-Identifier: GPL-2.0 */
/* Sets a switch of the model, from a program in the guest. */
#ifndef MODEL_ASK_H
#define MODEL_ASK_H

#include <stdio.h>

#include "../request.h"

static inline enum answer model_request(const char *setting)
{
	struct request request = { REQUEST_MAGIC };

	snprintf(request.setting, sizeof(request.setting), "%s", setting);
	asm volatile("mr 3,%0; .long %1"
		     : : "r" (&request), "i" (REQUEST_INSTRUCTION) : "r0", "r3", "memory");
	return request.answer;
}

#endif
