// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "perfdata/foreign.h"

#define PIPE_THROUGH(tool) \
	"not perf.data, but compressed: unpack it, or pipe it from '" tool " -dc' and name -"
#define UNPACK(kind)	"not perf.data, but a " kind " archive: unpack it, and name the recording"
#define TOO_OLD		"too old: its format is PERFFILE, not PERFILE2; record it with a newer perf"

static const struct {
	size_t offset;
	const char *magic, *advice;
} kinds[] = {
	{ 0,	"PERFFILE",		TOO_OLD },
	{ 0,	"ELIFFREP",		TOO_OLD },
	{ 0,	"\x1f\x8b",		PIPE_THROUGH("gzip") },
	{ 0,	"BZh",			PIPE_THROUGH("bzip2") },
	{ 0,	"\3757zXZ",		PIPE_THROUGH("xz") },
	{ 0,	"\x28\xb5\x2f\xfd",	PIPE_THROUGH("zstd") },
	{ 0,	"\x04\x22\x4d\x18",	PIPE_THROUGH("lz4") },
	{ 0,	"PK\3\4",		UNPACK("zip") },
	{ 0,	"7z\xbc\xaf",		UNPACK("7z") },
	{ 257,	"ustar",		UNPACK("tar") },
};

const char *foreign_file_advice(const u8 *start, size_t size)
{
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		size_t length = strlen(kinds[i].magic);

		if (kinds[i].offset + length <= size &&
		    !memcmp(start + kinds[i].offset, kinds[i].magic, length))
			return kinds[i].advice;
	}
	return "not perf.data: it does not start with PERFILE2";
}
