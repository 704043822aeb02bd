/* Writes the words of a command line as a job of one object and one step. */
#include "state.h"

enum { WORD = NODE_COMMAND | NODE_WORD };

static void write_text(tape *out, unsigned tag, const char *text)
{
    job_tape_scalar(out, tag, text, strlen(text));
}

/* Opens the container that is the value of `key`. */
static size_t open_entry(tape *out, const char *key, unsigned kind)
{
    write_text(out, 0, key);
    return job_tape_open(out, kind);
}

static bool write_options(mt_job *job, const char *const *options)
{
    tape *out = &job->document;
    const size_t map = open_entry(out, "with", NODE_MAP);
    uint32_t count = 0;
    for (; options && *options; options++, count += 2) {
        const char *equals = strchr(*options, '=');
        if (!equals)
            return job_fault(job, (node){0}, "expected FIELD=VALUE, not \"%.100s\"", *options);
        job_tape_scalar(out, 0, *options, (size_t)(equals - *options));
        write_text(out, WORD, equals + 1);
    }
    job_tape_close(out, map, count);
    return out->failed || job_check_keys(job, tape_node(out, map));
}

static void write_step(tape *out, const char *call, const char *const *words)
{
    const size_t steps = open_entry(out, "steps", NODE_LIST);
    const size_t step = job_tape_open(out, NODE_MAP);
    write_text(out, 0, "call");
    write_text(out, 0, call);
    const size_t list = open_entry(out, "args", NODE_LIST);
    uint32_t count = 0;
    for (; words && words[count]; count++) write_text(out, WORD, words[count]);
    job_tape_close(out, list, count);
    job_tape_close(out, step, 4);
    job_tape_close(out, steps, 1);
}

/* In `file.so/square.area` the object is named `square`, and its type is `file.so/square`. */
bool job_write_call(mt_job *job, const char *call, const char *const *options,
                    const char *const *words)
{
    const char *slash = strrchr(call, '/');
    const char *name = slash ? slash + 1 : call;
    const size_t length = job_name_length(name);
    if (length == 0 || name[length] != '.')
        return job_fault(job, (node){0}, "expected TYPE.METHOD, not \"%.100s\"", call);
    tape *out = &job->document;
    const size_t root = job_tape_open(out, NODE_MAP);
    const size_t objects = open_entry(out, "objects", NODE_MAP);
    job_tape_scalar(out, 0, name, length);
    const size_t object = job_tape_open(out, NODE_MAP);
    write_text(out, 0, "use");
    job_tape_scalar(out, 0, call, (size_t)(name - call) + length);
    if (!write_options(job, options)) return false;
    job_tape_close(out, object, 4);
    job_tape_close(out, objects, 2);
    write_step(out, name, words);
    job_tape_close(out, root, 4);
    return !out->failed || job_out_of_memory(job);
}
