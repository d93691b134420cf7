// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/text.h"
#include "util/whole-file.h"

static bool write_beside(const char *path, const char *bytes, size_t size, bool keep)
{
	char draft[PATH_MAX + 32];
	struct stat status;
	FILE *file;
	bool done;

	/* Renaming would replace a device or a link, and not write to it. */
	if (!*path || (!lstat(path, &status) && !S_ISREG(status.st_mode))) {
		complain("cannot write '%s': it is not a regular file", path);
		return false;
	}
	snprintf(draft, sizeof(draft), "%s.%d.part", path, getpid());
	file = fopen(draft, "wxe");
	if (!file) {
		complain("cannot write '%s': %m", path);
		return false;
	}

	done = fwrite(bytes, 1, size, file) == size && !fflush(file) && !fsync(fileno(file));
	done = !fclose(file) && done && (!keep || !rename(draft, path));
	if (!done)
		complain("cannot write '%s': %m", path);
	if (!done || !keep)
		unlink(draft);
	return done;
}

bool whole_file_can_be_written(const char *path)
{
	return write_beside(path, "\n", 1, false);
}

bool whole_file_write(const char *path, const char *bytes, size_t size)
{
	return write_beside(path, bytes, size, true);
}
