# SPDX-License-Identifier: GPL-2.0
# awk -f shown.awk OUTPUT SHOWN: the words of each line of SHOWN must be, in order, among those
# of a line of OUTPUT.  Any count, share or address stands for any other; an offset does not.

function split_words(line, words,	count, i) {
	count = split(line, words)
	for (i = 1; i <= count; i++)
		if (words[i] ~ /^[0-9][0-9.,]*%?$/ || words[i] ~ /^0x[0-9a-f][0-9a-f][0-9a-f]+$/)
			words[i] = "N"
	return count
}

function is_within(wanted, count, line,	words, length_of_line, found, i) {
	length_of_line = split_words(line, words)
	for (i = 1; i <= length_of_line && found < count; i++)
		found += words[i] == wanted[found + 1]
	return found == count
}

FILENAME == ARGV[1] {
	output[++lines] = $0
	next
}

NF {
	count = split_words($0, wanted)
	for (line = 1; line <= lines; line++)
		if (is_within(wanted, count, output[line]))
			next
	print "the page shows, but the command did not print:" $0
	failed = 1
}

END { exit failed }
