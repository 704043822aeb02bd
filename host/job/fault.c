/* Reports faults, each with its place in the file. */
#include "state.h"

#include <limits.h>

static bool is_refusal(int code) { return code == MT_ERROR_MISMATCH || code == MT_ERROR_BAD_FILE; }

/* Messages quote the job and its plugins, and hosts print them on terminals. */
static void disarm(char *text, bool has_lines)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) at[0] = at[1] = '?';
        if ((*at < ' ' && !(has_lines && *at == '\n')) || *at == 0x7F) *at = '?';
    }
}

static void mention_false_space(mt_job *job, node at)
{
    const node space = job->false_space;
    if (!space.text || job->running || node_line(space) > node_line(at)) return;
    mt_fail(&job->error, job->error.code,
            "%s (line %zu, column %zu has %s, which YAML does not take for a space)",
            job->error.message, node_line(space), node_column(space), space.text);
    job->false_space.text = NULL;
}

bool job_report(mt_job *job, node at, const char *subject)
{
    if (job->halted) return false;
    mention_false_space(job, at);
    const int code = job->error.code == MT_OK ? MT_ERROR_FAILED : job->error.code;
    char file[PATH_MAX] = "";
    char text[sizeof file + 2 * sizeof job->error.message];
    mt_job_fault fault = {sizeof fault, code, NULL, node_line(at), node_column(at), NULL, text};
    int length = 0;
    if (job->path) {
        (void)snprintf(file, sizeof file, "%s", job->path);
        disarm(file, false);
        fault.file = file;
        length = fault.line ? sprintf(text, "%s:%zu:%zu: ", file, fault.line, fault.column)
                            : sprintf(text, "%s: ", file);
    }
    (void)snprintf(text + length, sizeof text - (size_t)length, "%.200s%s%s",
                   subject ? subject : "", subject ? ": " : "", job->error.message);
    disarm(text + length, is_refusal(code));
    fault.message = text + length;

    if (job->first_fault.code == MT_OK) mt_fail(&job->first_fault, code, "%s", text);
    if (!job->running && code == MT_ERROR_MEMORY) job->first_fault.code = code;
    job->wrong |= !is_refusal(code);
    job->halted = job->running || code == MT_ERROR_MEMORY;
    if (job->on_fault) job->on_fault(job->fault_data, &fault);
    return false;
}

bool job_fault(mt_job *job, node at, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(job->error.message, sizeof job->error.message, format, values);
    va_end(values);
    job->error.code = job->running ? MT_ERROR_FAILED : MT_ERROR_ARGUMENT;
    return job_report(job, at, NULL);
}

bool job_halt(mt_job *job, node at)
{
    job_report(job, at, NULL);
    job->halted = true;
    return false;
}

bool job_out_of_memory(mt_job *job)
{
    mt_fail(&job->error, MT_ERROR_MEMORY, "out of memory");
    return job_halt(job, (node){0});
}

bool job_permits(mt_job *job, node at, unsigned permission, const char *what)
{
    return job->permissions & permission ||
           job_fault(job, at, "%s: this host does not let jobs %s", what,
                     permission == MT_JOB_FILES ? "name files" : "add plugin directories");
}

void *job_allocate(mt_job *job, mt_arena *arena, size_t size, size_t align)
{
    void *memory = mt_arena_allocate(arena, size, align, NULL);
    if (!memory) job_out_of_memory(job);
    return memory;
}
