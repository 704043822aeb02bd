/* Job files: objects and calls written in YAML. Link with libmortise-job; docs/jobs.md has the
 * format.
 *
 *     mt_job *job = mt_job_new(host, 0, &error);
 *     bool done = job && mt_job_provide(job, "canvas", canvas.object, &error) &&
 *                 mt_job_read(job, "draw.yaml", &error) && mt_job_run(job, &error);
 *     mt_job_free(job);
 *
 * A job is set up, read once, and then run any number of times. One thread uses it at a time. */
#ifndef MORTISE_JOB_H
#define MORTISE_JOB_H

#include "mortise.h"

MT__BEGIN

typedef struct mt_job mt_job;

/* What a job may do beyond using the objects and types that the host lists for it. */
enum {
    /* Use every type that the host can create. */
    MT_JOB_ANY_TYPE = 1 << 0,
    /* Name files: `from_file`, `save`, and any value of the type mt_path. */
    MT_JOB_FILES = 1 << 1,
    /* Have the directories under `plugins` scanned. They stay in the host. */
    MT_JOB_PLUGINS = 1 << 2,
    /* Have mt_host_scan_default called, after those directories. */
    MT_JOB_DEFAULT_PLUGINS = 1 << 3,
    /* Leave an MT_NEEDS field to the host's services. Otherwise the job must fill it. */
    MT_JOB_SERVICES = 1 << 4,
    /* Have a large file for read-only bytes mapped and not read, which spares a copy of it. The
     * process then gets SIGBUS if the file is cut short during the call. */
    MT_JOB_MAP_FILES = 1 << 5,
    /* All that a job file of the user's own needs. */
    MT_JOB_TRUSTED = MT_JOB_ANY_TYPE | MT_JOB_FILES | MT_JOB_PLUGINS | MT_JOB_DEFAULT_PLUGINS
};

/* An empty job. `permissions` is 0, or any of the above. */
MT__EXPORTED mt_job *mt_job_new(mt_host *host, unsigned permissions, mt_error *error);

/* Frees the job, which may be NULL, and must come before mt_host_free. */
MT__EXPORTED void mt_job_free(mt_job *job);

/* Setting up. Each of these copies its text, and fails once the job has been read. */

/* Lets the job `use` a type, spelled exactly so. */
MT__EXPORTED bool mt_job_allow(mt_job *job, const char *type, mt_error *error);

/* Gives the job an object under a name, with the methods of the object's interface and no others;
 * one from mt_object_create has all of its type's. It is borrowed, and must outlive the job's runs.
 * Fails:   if the name is taken or is no name. */
MT__EXPORTED bool mt_job_provide(mt_job *job, const char *name, mt_object object, mt_error *error);

/* Overrides one of the job's `inputs`; the last value given wins. It is read as a word of
 * mt_job_read_call is, but for `@`. A name that the job does not declare is a fault of the job. */
MT__EXPORTED bool mt_job_set(mt_job *job, const char *name, const char *value, mt_error *error);

/* Something wrong with a job, or a failure while it runs. It lasts while the callback does, and
 * starts with its size. Its texts hold no control character, except between the lines of a
 * plugin's refusal. */
typedef struct mt_job_fault {
    size_t struct_size;
    int code;
    const char *file;    /* NULL for mt_job_read_call */
    size_t line, column; /* from 1; both 0 where the fault has no place in the file */
    const char *message;
    const char *text; /* FILE:LINE:COLUMN: message, less the parts that are missing */
} mt_job_fault;

/* A call that has returned. It lasts while the callback does, and starts with its size. */
typedef struct mt_job_call {
    size_t struct_size;
    const char *name; /* such as `tile.area` */
    const mt_method *method;
    /* One for each parameter, as the call left it; one that the callee took over is empty. */
    mt_arguments arguments;
    uint32_t outputs;      /* bit N: the callee writes argument N; see mt_job_is_output */
    mt_any result;         /* MT_NO_RESULT for void, and after a failure */
    const mt_error *error; /* NULL unless the call failed */
    size_t step;           /* from 1; `finally` is counted after `steps` */
    size_t step_count;
    bool saved;     /* the step has `save` for its result */
    bool kept;      /* it has `as` for its result */
    unsigned depth; /* in a trace: 0 for a step's own call, 1 for one made during that, and so on */
    double seconds; /* in a trace: how long the call took */
} mt_job_call;

/* Whether an argument is MT_OUT, MT_INOUT, or writable bytes or a writable slice. */
MT__INLINE bool mt_job_is_output(const mt_job_call *call, size_t index)
{
    return call->outputs >> index & 1;
}

typedef void mt_job_fault_callback(void *data, const mt_job_fault *fault);
typedef bool mt_job_step_callback(void *data, const mt_job_call *call);
typedef void mt_job_trace_callback(void *data, const mt_job_call *call);

/* Receives every fault. Whenever reading or running fails, it has been called at least once. */
MT__EXPORTED void mt_job_on_fault(mt_job *job, mt_job_fault_callback *callback, void *data);

/* Receives each step whose call succeeded, or failed as `expect_error` says, before its `expect`
 * and `save`. If it returns false, the step is finished, and then the job fails with
 * MT_ERROR_STOPPED and goes to `finally`. Nothing stops `finally`. */
MT__EXPORTED void mt_job_on_step(mt_job *job, mt_job_step_callback *callback, void *data);

/* Receives every call as it returns, so inner ones first, on the thread that made it. Objects that
 * the job gives to others are then wrapped in proxies, so calls between plugins are seen too. */
MT__EXPORTED void mt_job_on_trace(mt_job *job, mt_job_trace_callback *callback, void *data);

/* Reads a job file and checks all of it. It scans directories, and runs no plugin code.
 * Fails:   with the text of the first fault, and one of these codes:
 *          MT_ERROR_ARGUMENT  the job is wrong: unreadable, past a limit, an unknown type too
 *          MT_ERROR_MISMATCH  nothing is wrong but that a plugin which it uses is refused
 *          MT_ERROR_MEMORY */
MT__EXPORTED bool mt_job_read(mt_job *job, const char *path, mt_error *error);

/* The same from memory. `path` names the job in faults, and is what its paths are relative to. */
MT__EXPORTED bool mt_job_read_text(mt_job *job, const char *path, const char *text, size_t size,
                                   mt_error *error);

/* The same for one call given as the words of a command line. `call` is TYPE.METHOD, `options` are
 * FIELD=VALUE, and `words` are ARG, or NAME=ARG where NAME is a parameter; each list is NULL or
 * ends in NULL. Text is taken as it is, and `$` is not special. A struct or a list is a YAML flow
 * value. For bytes, @FILE reads a file and @- standard input. For an object, the word is a type, or
 * {use: TYPE, with: {...}}. Paths are relative to the working directory. */
MT__EXPORTED bool mt_job_read_call(mt_job *job, const char *call, const char *const *options,
                                   const char *const *words, mt_error *error);

/* Creates the objects, runs `steps` until one fails, runs all of `finally`, and drops the objects
 * in reverse order. If an object cannot be created, no step runs.
 * Fails:   with the text and the code of the first fault, or if no job has been read and passed. */
MT__EXPORTED bool mt_job_run(mt_job *job, mt_error *error);

/* The files whose change would change the outcome, up to a NULL: the job's own, then each
 * `from_file` that is known before the run and that the job does not also `save`. After a failed
 * read it has those found so far, and each plugin directory that could not be scanned. It lasts
 * until mt_job_free, and is never NULL. */
MT__EXPORTED const char *const *mt_job_files(const mt_job *job);

MT__END

#endif
