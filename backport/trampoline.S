/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Takes the place of a kernel function at its entry, and calls the module function
 * that r8 points to with the same first five arguments.  The kernel's caller
 * expects r2 to survive, while the module's function sets it to the module's TOC.
 */
#include <asm/ppc_asm.h>
#include <asm/ptrace.h>

	.text
	.balign	4
	.globl	backport_trampoline
backport_trampoline:
	mflr	r0
	std	r0, PPC_LR_STKOFF(r1)
	stdu	r1, -STACK_FRAME_MIN_SIZE(r1)
	std	r2, STK_GOT(r1)
#if defined(_CALL_ELF) && _CALL_ELF == 2
	mr	r12, r8
#else
	ld	r12, 0(r8)
	ld	r2, 8(r8)
#endif
	mtctr	r12
	bctrl
	ld	r2, STK_GOT(r1)
	addi	r1, r1, STACK_FRAME_MIN_SIZE
	ld	r0, PPC_LR_STKOFF(r1)
	mtlr	r0
	blr
	.size	backport_trampoline, . - backport_trampoline
