#include "report.h"

#include <string.h>

#include "job.h"
#include "json.h"
#include "output.h"

/* Bytes and lists that only pass through a job are shown in full up to this many elements. */
enum { BRIEF_LENGTH = 64 };

/* Owned and writable bytes, and all slices, start as mt_bytes does. */
static mt_bytes extent_of(mt_any value)
{
    mt_bytes extent;
    memcpy(&extent, value.data, sizeof extent);
    return extent;
}

static mt_kind kind_of(mt_any value) { return mt_type_resolve(value.type)->kind; }

static void print_value(FILE *stream, mt_any value, bool briefly)
{
    const mt_kind kind = kind_of(value);
    if (briefly && (kind == MT_KIND_BYTES || kind == MT_KIND_SLICE) &&
        extent_of(value).size > BRIEF_LENGTH)
        fprintf(stream, "<%zu %s>", extent_of(value).size,
                kind == MT_KIND_BYTES ? "bytes" : "elements");
    else
        mt_any_print(stream, value, MT_FORMAT_TEXT);
}

static void print_argument(FILE *stream, const mt_job_call *call, size_t index, bool briefly)
{
    put_text(stream, PLAIN, call->method->parameters[index].name);
    fputs(": ", stream);
    print_value(stream, call->arguments.items[index], briefly);
}

static void print_outputs(FILE *stream, const mt_job_call *call, const char *indent)
{
    for (size_t i = 0; !call->error && i < call->arguments.count; i++) {
        if (!mt_job_is_output(call, i)) continue;
        fputs(indent, stream);
        print_argument(stream, call, i, false);
        end_line(stream);
    }
}

/* Into a pipe or a file, bytes and text go exactly as they are. */
static void print_result(mt_any result)
{
    const mt_kind kind = kind_of(result);
    if (output.is_terminal || (kind != MT_KIND_BYTES && kind != MT_KIND_TEXT)) {
        mt_any_print(output.stream, result, MT_FORMAT_TEXT);
    } else if (kind == MT_KIND_BYTES) {
        output_bytes(extent_of(result));
        return;
    } else {
        const char *text;
        memcpy(&text, result.data, sizeof text);
        if (text) fputs(text, output.stream);
    }
    end_line(output.stream);
}

void print_lone_call(const mt_job_call *call)
{
    if (call->result.type) print_result(call->result);
    /* Nothing could tell other lines apart from raw bytes. */
    const bool is_raw = call->result.type && kind_of(call->result) == MT_KIND_BYTES;
    print_outputs(is_raw ? stderr : output.stream, call, "");
}

static void print_outcome(FILE *stream, const mt_job_call *call, bool briefly)
{
    if (call->error) {
        put(stream, PLAIN, " failed: %s", call->error->message);
    } else if (call->result.type) {
        fputs(" = ", stream);
        print_value(stream, call->result, briefly);
    }
}

void print_step(const mt_job_call *call)
{
    put_text(output.stream, BOLD, call->name);
    print_outcome(output.stream, call, call->saved || call->kept);
    if (call->error) put_text(output.stream, FAINT, " (as expected)");
    end_line(output.stream);
    print_outputs(output.stream, call, "  ");
}

static void record_arguments(json *record, const char *key, const mt_job_call *call, uint32_t which)
{
    json_open(record, key, '{');
    for (size_t i = 0; i < call->arguments.count; i++)
        if (which >> i & 1)
            json_value(record, call->method->parameters[i].name, call->arguments.items[i]);
    json_close(record, '}');
}

static void record_outcome(json *record, const mt_job_call *call)
{
    if (call->error) json_text(record, "error", call->error->message);
    if (call->result.type) json_value(record, "result", call->result);
}

void record_step(const mt_job_call *call)
{
    json record = json_begin(output.stream);
    json_text(&record, "call", call->name);
    record_outcome(&record, call);
    if (call->outputs && !call->error) record_arguments(&record, "outputs", call, call->outputs);
    json_end(&record);
}

static void record_trace(const mt_job_call *call)
{
    json record = json_begin(stderr);
    json_text(&record, "trace", call->name);
    json_value(&record, "depth", MT_ANY(call->depth));
    record_arguments(&record, "arguments", call, UINT32_MAX);
    record_outcome(&record, call);
    json_value(&record, "seconds", MT_ANY(call->seconds));
    json_end(&record);
}

static void print_trace(const mt_job_call *call)
{
    flockfile(stderr);
    const bool is_short = call->seconds < 1e-3;
    put(stderr, FAINT, "%8.1f %s  %*s", call->seconds * (is_short ? 1e6 : 1e3),
        is_short ? "us" : "ms", (int)call->depth * 2, "");
    put(stderr, PLAIN, "%s(", call->name);
    for (size_t i = 0; i < call->arguments.count; i++) {
        if (i) fputs(", ", stderr);
        print_argument(stderr, call, i, true);
    }
    putc(')', stderr);
    print_outcome(stderr, call, true);
    end_line(stderr);
    funlockfile(stderr);
}

void report_trace(const mt_job_call *call)
{
    output_flush();
    (output.is_json ? record_trace : print_trace)(call);
}

void report_fault(const mt_job_fault *fault)
{
    output_flush();
    if (output.is_json) {
        json record = json_begin(stderr);
        json_text(&record, "error", fault->text);
        json_text(&record, "file", fault->file);
        record_place(&record, fault);
        json_end(&record);
    } else if (fault->file) {
        put_message(stderr, RED, "", fault->text);
    } else {
        complain(STATUS_FAILED, "%s", fault->text);
    }
}
