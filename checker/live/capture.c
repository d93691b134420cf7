// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "evidence/judgements.h"
#include "live/capture.h"
#include "util/clock.h"

#define AMPLE_SAMPLES		(2 * ENOUGH_SAMPLES)

/* A CPU that does less in a millisecond is being kept from running, and gets more time. */
#define LEAST_ACCESSES_PER_MS	500

/* How much longer to wait for the samples of an event that does count. */
#define PATIENCE		10

const struct event_code minor_faults = {
	PERF_TYPE_SOFTWARE, { PERF_COUNT_SW_PAGE_FAULTS_MIN }
};

static enum address place_of(const struct capture *capture, const struct sample *sample)
{
	bool of_code = sample_has(sample, PERF_SAMPLE_CODE_PAGE_SIZE);

	if (buffer_holds(capture->buffer, of_code ? sample->ip : sample->addr))
		return ADDRESS_IN_BUFFER;
	return sample_has_address(sample) ? ADDRESS_ELSEWHERE : ADDRESS_NONE;
}

static void on_sample(struct visitor *visitor, const struct sample *sample)
{
	struct power_registers registers = sample_power_registers(sample);
	struct capture *capture = (struct capture *)visitor;

	inspect_sample(capture->findings, sample, &registers);
	capture->run->sdars += sample_register(sample, POWER_REG_SDAR) != 0;
	run_add(capture->run, (struct bin){
		.sier = registers.sier,
		.data_src = sample->data_src,
		.page_size = sample->code_page_size ?: sample->data_page_size,
		.latency = sample_latency(sample),
		.finish = sample_finish_cycles(sample),
		.address = place_of(capture, sample),
		.samples = 1,
		.first_mmcra = registers.mmcra,
		.first_address = sample->addr,
	});
}

static void on_malformed(struct visitor *visitor, const char *flaw)
{
	inspect_malformed(((struct capture *)visitor)->findings, flaw);
}

bool capture_begin(struct capture *capture, const struct machine *machine,
		   const struct request *request, const struct workload *workload)
{
	static const struct position in_no_file;
	struct event *event = &capture->event;

	*capture = (struct capture){
		.visitor = { on_sample, on_malformed },
		.findings = findings_new(&in_no_file, machine->onchip),
		.buffer = &workload->buffer,
		.run = run_new(),
	};
	findings_set_platform(capture->findings, &machine->platform);
	capture->findings->oldest_release = RELEASE_CURRENT;

	event_init(event, &request->code, request->period, request->fields);
	if (request->with_sdar)
		event_add_register(event, POWER_REG_SDAR);
	capture->run->error = event_open(event) ?: event_map(event);
	return !capture->run->error;
}

struct run *capture_end(struct capture *capture)
{
	const struct perf_event_attr *attr = &capture->event.attr;
	const struct finding *kinds = capture->findings->kinds;
	struct run *run = capture->run;

	run->config[0] = attr->config;
	run->config[1] = attr->config1;
	run->config[2] = attr->config2;
	run->period = attr->sample_period;
	run->buffer_size = capture->buffer->size;
	if (attr->sample_type & (PERF_SAMPLE_DATA_PAGE_SIZE | PERF_SAMPLE_CODE_PAGE_SIZE))
		run->page_size = buffer_page_size(capture->buffer);
	run->counted = event_count(&capture->event);
	run->lost = capture->event.lost;
	run->skids = kinds[NOTE_SKID].count;

	classify_register_leaks(capture->findings);
	for (enum finding_kind kind = 0; kind < FIRST_NOTE && !*run->fault.text; kind++) {
		if (kinds[kind].count) {
			run->fault = phrase("%s", finding_id(kind));
			run->fault_example = phrase("%s", kinds[kind].example);
		}
	}
	event_close(&capture->event);
	free(capture->findings);
	return run;
}

static bool is_done(const struct capture *capture, const struct request *request, u64 ms,
		    u64 accesses)
{
	u64 samples = capture->run->samples;

	if (!request->time_ms || samples >= request->wanted)
		return true;
	if (ms < request->time_ms)
		return false;
	if (samples >= AMPLE_SAMPLES)
		return true;

	/* From here on, the time is that which the work would take on the slowest CPU. */
	ms = smaller(ms, accesses / LEAST_ACCESSES_PER_MS);
	if (event_count(&capture->event) / request->period < AMPLE_SAMPLES)
		return ms >= request->time_ms;
	return ms >= PATIENCE * request->time_ms;
}

struct run *capture_run(const struct machine *machine, const struct request *request,
			struct workload *workload)
{
	struct capture capture;
	bool done = !capture_begin(&capture, machine, request, workload);
	u64 start = now_ns(), accesses = 0;

	while (!done) {
		if (workload->prepare)
			workload->prepare(workload);
		/* Off between steps, so that nothing but the workload is sampled. */
		event_enable(&capture.event);
		workload->step(workload);
		event_disable(&capture.event);
		event_drain(&capture.event, &capture.visitor);
		accesses += workload->accesses;
		done = is_done(&capture, request, (now_ns() - start) / NS_PER_MS, accesses);
	}
	return capture_end(&capture);
}
