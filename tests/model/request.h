/* SPDX-License-Identifier: GPL-2.0 */
/* How a guest sets a switch: it runs this instruction with r3 pointing to a request. */
#ifndef MODEL_REQUEST_H
#define MODEL_REQUEST_H

#define REQUEST_INSTRUCTION	0x6c006d6f	/* xoris r0,r0,0x6d6f */
#define REQUEST_MAGIC		"model of marking"

enum answer { UNHEARD, ACCEPTED, UNKNOWN };

struct request {
	char magic[sizeof(REQUEST_MAGIC)];
	char setting[64];
	unsigned char answer;
};

#endif
