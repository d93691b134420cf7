# SPDX-License-Identifier: GPL-2.0
# The programs that the checker's tests run, built in O=DIR.

checker		:= ../../checker
sanitize	:= -O1 -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all
flags		:= -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D__SANE_USERSPACE_TYPES__ \
		   -Wall -iquote $(checker) -iquote ../..

units		:= $(wildcard unit-*.c)

all: $(addprefix $(O)/,sanitized/obj/pmuext.a no-zstd/pmuext units fuzz forge fault)

$(O)/sanitized/obj/pmuext.a: FORCE
	$(MAKE) -C $(checker) O=$(O)/sanitized CFLAGS='$(sanitize)' $@ $(O)/sanitized/pmuext

$(O)/no-zstd/pmuext: FORCE
	$(MAKE) -C $(checker) O=$(@D) CFLAGS='-O2 -Werror' LDFLAGS=-static NO_ZSTD=1

$(O)/release/pmuext: FORCE
	$(MAKE) -C $(checker) O=$(@D)

$(O)/fuzzing/obj/pmuext.a: FORCE
	$(MAKE) -C $(checker) O=$(O)/fuzzing CC=clang \
		CFLAGS='$(sanitize) -fsanitize=fuzzer-no-link' $@

$(O)/units: $(units) unit.h $(O)/sanitized/obj/pmuext.a
	$(CC) $(flags) $(sanitize) -o $@ $(filter-out %.h,$^) -pthread -lzstd -lcmocka

$(O)/fuzz: fuzz.c $(O)/fuzzing/obj/pmuext.a
	clang $(flags) $(sanitize) -fsanitize=fuzzer -o $@ $^ -lzstd

$(O)/forge: forge.c
	$(CC) $(flags) -O1 -o $@ $< -lzstd

$(O)/fault: fault.c
	$(CC) $(flags) -O1 -fno-omit-frame-pointer -o $@ $<

.PHONY: all FORCE
