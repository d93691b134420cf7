# SPDX-License-Identifier: GPL-2.0
# O=DIR builds in DIR.  NO_ZSTD=1 does without libzstd, and so without "perf record -z".

O	= .
PREFIX	?= /usr/local
CFLAGS	?= -O2 -g

shared	:= mem-src.c cpus.c $(notdir $(wildcard ../power*-events.c))
sources	:= $(wildcard */*.c) $(shared)
objects	:= $(sources:%.c=$(O)/obj/%.o)

# __SANE_USERSPACE_TYPES__ makes __u64 a long long on POWER, as it is elsewhere.
defines	:= -std=gnu11 -iquote . -iquote .. \
	   -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D__SANE_USERSPACE_TYPES__ \
	   -DVERSION=\"$(shell cat ../VERSION)\" $(if $(filter 1,$(NO_ZSTD)),-DNO_ZSTD)
warnings := -Wall -Wextra -Wshadow -Wmissing-prototypes -Wno-missing-field-initializers \
	    -Wno-unused-parameter
compile	:= $(CC) $(defines) $(warnings) -pthread $(CPPFLAGS) $(CFLAGS)
libs	:= $(if $(filter 1,$(NO_ZSTD)),,-lzstd) $(LDLIBS)

bin		:= $(DESTDIR)$(PREFIX)/bin/pmuext
man		:= $(DESTDIR)$(PREFIX)/share/man/man1/pmuext.1
completion	:= $(DESTDIR)$(PREFIX)/share/bash-completion/completions/pmuext

$(O)/pmuext: $(objects)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(libs)

# Everything but main(), for the tests to link with.
$(O)/obj/pmuext.a: $(filter-out %/main.o,$(objects))
	rm -f $@
	$(AR) rcs $@ $^

vpath %.c ..

$(O)/obj/%.o: %.c $(O)/obj/flags
	@mkdir -p $(@D)
	$(compile) -MMD -MP -c -o $@ $<

# Changes with the compiler or its flags, so that two builds never mix.
$(O)/obj/flags: export FLAGS := $(compile) $(LDFLAGS) $(libs)
$(O)/obj/flags: FORCE
	@mkdir -p $(@D)
	@printenv FLAGS | cmp -s - $@ || printenv FLAGS >$@

install: $(O)/pmuext
	install -D -m 755 $< "$(bin)"
	install -D -m 644 pmuext.1 "$(man)"
	install -D -m 644 pmuext.bash "$(completion)"

uninstall:
	rm -f "$(bin)" "$(man)" "$(completion)"

tidy: $(sources:=.tidy)

# The analyzer's default depth takes a minute.
%.c.tidy: %.c
	@clang-tidy --quiet --config-file=.clang-tidy $< -- $(defines) $(warnings) \
		-fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=15000

clean:
	rm -rf $(O)/obj $(O)/pmuext

.PHONY: install uninstall tidy clean FORCE

-include $(objects:.o=.d)
