/* SPDX-License-Identifier: GPL-2.0 */
/* Two copies of one routine, on different pages.  call-list.h describes it. */
#include <asm/page.h>
#include <asm/ppc_asm.h>
#include <asm/ptrace.h>

#define CALL_SIZE	(9 * 8)		/* sizeof(struct backport_call) */
#define FRAME_SIZE	(STACK_FRAME_MIN_SIZE + 16)
#define MAX_CODE_SIZE	256

.macro call_list
	mflr	r0
	std	r0, PPC_LR_STKOFF(r1)
	std	r31, -8(r1)
	stdu	r1, -FRAME_SIZE(r1)
	std	r2, STK_GOT(r1)
	mr	r31, r3
	ld	r12, 0(r31)
1:
#if !defined(_CALL_ELF) || _CALL_ELF != 2
	ld	r2, 8(r12)
	ld	r12, 0(r12)
#endif
	mtctr	r12
	.irp	reg, 3, 4, 5, 6, 7, 8, 9, 10
	ld	\reg, (8 * (\reg - 2))(r31)
	.endr
	bctrl
	ldu	r12, CALL_SIZE(r31)
	cmpdi	r12, 0
	bne	1b

	ld	r2, STK_GOT(r1)
	addi	r1, r1, FRAME_SIZE
	ld	r31, -8(r1)
	ld	r0, PPC_LR_STKOFF(r1)
	mtlr	r0
	blr
.endm

/* This alignment keeps the first copy within one page. */
	.text
	.balign	MAX_CODE_SIZE
_GLOBAL(backport_call_list_low)
	call_list

/* This section follows .text, so the second copy starts a later page. */
	.section .text.call_list, "ax"
	.balign	PAGE_SIZE
_GLOBAL(backport_call_list_high)
	call_list
