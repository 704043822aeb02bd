/* Setting a job up and reading it. */
#include "state.h"

#include <stdlib.h>

mt_job *mt_job_new(mt_host *host, unsigned permissions, mt_error *error)
{
    static const char *const no_files[] = {NULL};
    mt_job *job = calloc(1, sizeof *job);
    if (!job) {
        mt_fail(error, MT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    job->host = host;
    job->permissions = permissions;
    job->files = no_files;
    job->repeats_left = REPEATS_ALLOWED;
    return job;
}

void mt_job_free(mt_job *job)
{
    if (!job) return;
    free(job->document.bytes);
    mt_map_free(&job->names);
    mt_arena_free(&job->scratch);
    mt_arena_free(&job->memory);
    free(job);
}

static bool is_unread(const mt_job *job, mt_error *error)
{
    return !job->read || mt_fail(error, MT_ERROR_ARGUMENT, "the job has been read already");
}

static const char *copy_text(mt_job *job, const char *text, mt_error *error)
{
    return mt_arena_text(&job->memory, text, strlen(text), error);
}

static bool append(mt_job *job, text_list **list, const char *text, const char *value,
                   mt_error *error)
{
    if (!is_unread(job, error)) return false;
    text_list *item = mt_arena_allocate(&job->memory, sizeof *item, _Alignof(text_list), error);
    if (!item || !(item->text = copy_text(job, text, error)) ||
        !(item->value = copy_text(job, value, error)))
        return false;
    while (*list) list = &(*list)->next;
    *list = item;
    return true;
}

bool mt_job_allow(mt_job *job, const char *type, mt_error *error)
{
    return append(job, &job->allowed, type, "", error);
}

bool mt_job_set(mt_job *job, const char *name, const char *value, mt_error *error)
{
    return append(job, &job->overrides, name, value, error);
}

bool mt_job_provide(mt_job *job, const char *name, mt_object object, mt_error *error)
{
    if (!is_unread(job, error)) return false;
    if (!object.table) return mt_fail(error, MT_ERROR_ARGUMENT, "%s is an empty object", name);
    if (!mt_object_bind(job->host, &object, error) || !(name = copy_text(job, name, error)))
        return false;
    definition *provided = job_define(job, (node){0, name, strlen(name)}, PROVIDED);
    if (!provided) {
        mt_fail(error, job->first_fault.code, "%s", job->first_fault.message);
        job->first_fault.code = MT_OK;
        job->halted = job->wrong = false;
        return false;
    }
    provided->object = mt_object_borrow(object);
    if (object.table->interface->method_count == 0) provided->class_of = mt_class_of(object);
    provided->variable.value = mt_any_at(object.table->interface, &provided->object);
    job->has_provided = true;
    return true;
}

void mt_job_on_fault(mt_job *job, mt_job_fault_callback *callback, void *data)
{
    job->on_fault = callback;
    job->fault_data = data;
}

void mt_job_on_step(mt_job *job, mt_job_step_callback *callback, void *data)
{
    job->on_step = callback;
    job->step_data = data;
}

void mt_job_on_trace(mt_job *job, mt_job_trace_callback *callback, void *data)
{
    job->on_trace = callback;
    job->trace_data = data;
}

const char *const *mt_job_files(const mt_job *job) { return job->files; }

static bool set_path(mt_job *job, const char *path)
{
    job->path = copy_text(job, path, NULL);
    return job->path || job_out_of_memory(job);
}

static bool parse(mt_job *job, const char *text, size_t size)
{
    if (size > MAX_JOB_BYTES)
        return job_fault(job, (node){0}, "the job is past the limit of %d bytes", MAX_JOB_BYTES);
    job->repeats_left += (uint64_t)size * REPEATS_PER_BYTE;
    if (size == 0) text = "";
    job_note_false_space(job, text, size);
    return job_parse(job, text, size, NULL, &job->document);
}

static bool finish_reading(mt_job *job, bool has_document, mt_error *error)
{
    job->read = true;
    if (has_document) job_check(job);
    job_list_files(job);
    int code = job->first_fault.code;
    job->sound = code == MT_OK;
    if (code != MT_ERROR_MEMORY) code = job->wrong ? MT_ERROR_ARGUMENT : MT_ERROR_MISMATCH;
    return job->sound || mt_fail(error, code, "%s", job->first_fault.message);
}

bool mt_job_read(mt_job *job, const char *path, mt_error *error)
{
    if (!is_unread(job, error)) return false;
    loaded_file file = {0};
    const bool parsed = job_note_file(job, path, false) &&
                        (job_load(path, MAX_JOB_BYTES, false, &file, &job->error) ||
                         job_report(job, (node){0}, NULL)) &&
                        set_path(job, path) && parse(job, file.data, file.size);
    job_unload(&file);
    return finish_reading(job, parsed, error);
}

bool mt_job_read_text(mt_job *job, const char *path, const char *text, size_t size, mt_error *error)
{
    return is_unread(job, error) &&
           finish_reading(job, set_path(job, path) && parse(job, text, size), error);
}

bool mt_job_read_call(mt_job *job, const char *call, const char *const *options,
                      const char *const *words, mt_error *error)
{
    return is_unread(job, error) &&
           finish_reading(job, job_write_call(job, call, options, words), error);
}
