/* SPDX-License-Identifier: GPL-2.0 */
/* Test cases and tools for the guest.  Each case runs in a process of its own. */
#ifndef PMUTEST_H
#define PMUTEST_H

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#define PMU_DIR		"/sys/bus/event_source/devices/cpu"
#define MODULE_DIR	"/sys/module/book3s_pmu_ext"

struct entry {
	const char *file;
	const char *name;
	void (*test)(void);
	bool is_feature;
	int (*tool)(int argc, char **argv);
};

/* From the linker, and from a label in layout.c. */
extern const struct entry *const __start_entries[], *const __stop_entries[];
extern const char __executable_start[], uprobe_site[];

#define ENTRY(id, ...)									\
	static const struct entry entry_##id = { __FILE__, #id, __VA_ARGS__ };		\
	static const struct entry *const pointer_##id					\
		__attribute__((used, section("entries"), no_reorder)) = &entry_##id

#define TEST(id, feature)								\
	static void test_##id(void);							\
	ENTRY(id, .test = test_##id, .is_feature = (feature));				\
	static void test_##id(void)

/* Must pass with the module, and fail on 5.10 without it, by a symptom that main.c lists. */
#define FEATURE(id)	TEST(id, true)

/* Must pass with the module. */
#define CASE(id)	TEST(id, false)

/* "pmutest NAME ARG...". */
#define TOOL(id)									\
	static int tool_##id(int argc, char **argv);					\
	ENTRY(id, .tool = tool_##id);							\
	static int tool_##id(int argc, char **argv)

_Noreturn void fail_at(const char *file, int line, const char *format, ...);
_Noreturn void skip(const char *why);
void equal_at(const char *file, int line, const char *what, uint64_t got, uint64_t wanted);

#define CHECK(condition) \
	((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s (errno %d)", #condition, errno))
#define EQUAL(got, wanted) equal_at(__FILE__, __LINE__, #got, got, wanted)

/* system.c */
bool is_cpu(const char *name);
bool is_power10(void);
bool supplies(const char *feature);
void need_page_sizes(void);
void need_our_page_sizes(void);
const char *read_text(const char *format, ...);	/* NULL if it cannot be read */
bool write_text(const char *path, const char *format, ...);
int load_module(void);				/* these two return 0 or an errno */
int unload_module(void);
void pin_to_cpu(int cpu);
void limit_sample_rate(unsigned int rate);
void wait_for_success(pid_t child);
uint64_t next_random(uint64_t *seed);

/* pages.c */
struct pages {
	const char *kind;
	char *start;
	size_t page_size;
};

size_t base_page_size(void);
char *map_base_pages(size_t count);
/* One untouched page of each kind that this machine has; ends with a NULL kind. */
const struct pages *map_every_kind(void);
void touch(char *address);
/* Has code at @page touch @address. */
void touch_from(char *page, char *address);

#endif
