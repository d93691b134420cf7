// SPDX-License-Identifier: GPL-2.0
/* The guest as the cases see it. */
#include <sched.h>
#include <stdarg.h>

#include "pmutest.h"

bool is_cpu(const char *name)
{
	return !strcmp(getenv("CPU"), name);
}

bool is_power10(void)
{
	return is_cpu("power10") || is_cpu("power11") || is_cpu("power12");
}

bool supplies(const char *feature)
{
	const char *words = read_text(MODULE_DIR "/supplied");

	return words && strstr(words, feature);
}

void need_page_sizes(void)
{
	if (getenv("NO_PAGE_SIZES"))
		skip("an old kernel without kprobes has no page sizes");
}

void need_our_page_sizes(void)
{
	if (!supplies("page-sizes"))
		skip("the module supplies no page sizes on this kernel");
}

const char *read_text(const char *format, ...)
{
	static char text[4096];
	ssize_t length;
	va_list args;
	int fd;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);

	fd = open(text, O_RDONLY);
	length = read(fd, text, sizeof(text) - 1);
	close(fd);
	if (length <= 0)
		return NULL;
	text[length - (text[length - 1] == '\n')] = '\0';
	return text;
}

bool write_text(const char *path, const char *format, ...)
{
	int fd = open(path, O_WRONLY | O_APPEND), written;
	va_list args;

	va_start(args, format);
	written = vdprintf(fd, format, args);
	va_end(args);
	close(fd);
	return written > 0;
}

/* Unlike busybox, tries once only. */
static int load_file(const char *path, const char *parameters)
{
	int fd = open(path, O_RDONLY);
	int err = syscall(SYS_finit_module, fd, parameters, 0) ? errno : 0;

	close(fd);
	return err;
}

int load_module(void)
{
	return load_file("/book3s_pmu_ext.ko", "");
}

int unload_module(void)
{
	return syscall(SYS_delete_module, "book3s_pmu_ext", O_NONBLOCK) ? errno : 0;
}

/* insmod FILE [PARAMETERS]: on failure, prints the errno's name. */
TOOL(insmod)
{
	int err = load_file(argv[0], argc > 1 ? argv[1] : "");

	if (err)
		puts(strerrorname_np(err));
	return !!err;
}

void pin_to_cpu(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	CHECK(!sched_setaffinity(0, sizeof(set), &set));
}

void limit_sample_rate(unsigned int rate)
{
	CHECK(write_text("/proc/sys/kernel/perf_cpu_time_max_percent", "25"));
	CHECK(write_text("/proc/sys/kernel/perf_event_max_sample_rate", "%u", rate));
	CHECK(write_text("/proc/sys/kernel/perf_cpu_time_max_percent", "0"));
}

void wait_for_success(pid_t child)
{
	int status;

	EQUAL(waitpid(child, &status, 0), child);
	EQUAL(status, 0);
}

uint64_t next_random(uint64_t *seed)
{
	*seed = *seed * 6364136223846793005 + 1442695040888963407;
	return (*seed ^ *seed >> 29) * 0x9e3779b97f4a7c15 ^ *seed >> 32;
}
