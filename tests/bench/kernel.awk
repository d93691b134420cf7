# SPDX-License-Identifier: GPL-2.0
# Reads the figures of 5.10 and then of 7.3, and prints each beside its peer.

FNR == 1 { kernel++ }
{ figure[kernel, $1, $2] = $3 }

function cells(k, name,    stock, module) {
	stock = figure[k, "stock", name]
	module = figure[k, "module", name]
	if (stock == "")
		return sprintf("%11s %11s %9s %7s", "refused", module, "", "")
	return sprintf("%11s %11s %+9d %+6.1f%%", stock, module, module - stock,
		       100 * (module - stock) / stock)
}

function row(name, label) {
	if (figure[1, "module", name] != "")
		printf "%-38s %s  %s\n", label, cells(1, name), cells(2, name)
}

function above(k, state, name, base) {
	return figure[k, state, name] - figure[k, "stock", base]
}

END {
	printf "%-38s %11s %11s %17s  %11s %11s %17s\n", "", "5.10", "+ module", "added",
	       "7.3", "+ module", "added"
	row("plain", "sample: ip, tid, time")
	row("memory", "  + address, weight, data_src")
	row("filtered", "    through a filter")
	row("struct", "    with WEIGHT_STRUCT")
	row("memory-1000", "    among 1,000 events")
	row("sized", "  + data page size")
	row("sized-huge", "    of a huge page")
	row("sized-1000", "    among 1,000 events")
	row("plain-callchain", "sample with a callchain")
	row("memory-callchain", "  + address, weight, data_src")
	row("sized-callchain", "  + data page size")
	row("read", "reading a counting event")
	row("switch", "two context switches, counting")
	row("switch-timed", "  with an event that the module times")
	row("open", "open and close: plain")
	row("open-1000", "  among 1,000 events")
	row("open-software", "  software event")
	row("open-sized", "  with page sizes")
	row("perf-stat-cycles", "perf stat -e cycles true")
	row("perf-stat", "perf stat true")
	row("perf-list", "perf list")

	printf "An empty kprobe on the overflow adds %d on 5.10 and %d on 7.3.\n",
	       above(1, "kprobe", "plain", "plain"), above(2, "kprobe", "plain", "plain")
	printf "With the data page size, above a plain sample: %d on 5.10 with the module, %d on stock 7.3.\n",
	       above(1, "module", "sized", "plain"), above(2, "stock", "sized", "plain")
}
