/* mortise call and mortise run */
#include "job.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "hosting.h"
#include "output.h"
#include "process.h"
#include "progress.h"
#include "report.h"
#include "signals.h"

static bool set_input(mt_job *job, const char *setting, mt_error *error)
{
    const char *equals = strchr(setting, '=');
    if (!equals)
        return mt_fail(error, MT_ERROR_ARGUMENT, "--set takes NAME=VALUE, not '%s'", setting);
    char *name = allocated(strndup(setting, (size_t)(equals - setting)));
    const bool is_set = mt_job_set(job, name, equals + 1, error);
    free(name);
    return is_set;
}

mt_job *job_new(const command *self, mt_host *host, mt_error *error)
{
    /* A lone call has no `finally` to lose if its input is cut short while it is mapped. */
    const unsigned mapping = self->verb->perform == verb_call ? MT_JOB_MAP_FILES : 0;
    mt_job *job = mt_job_new(host, MT_JOB_TRUSTED | mapping, error);
    for (size_t i = 0; job && i < self->options[OPTION_SET].count; i++) {
        if (set_input(job, self->options[OPTION_SET].items[i], error)) continue;
        mt_job_free(job);
        return NULL;
    }
    return job;
}

void record_place(json *record, const mt_job_fault *fault)
{
    if (fault->line == 0) return;
    json_value(record, "line", MT_ANY(fault->line));
    json_value(record, "column", MT_ANY(fault->column));
}

typedef struct run {
    progress progress;
    bool is_lone_call, is_stopping, has_failed;
} run;

static bool on_step(void *data, const mt_job_call *call)
{
    run *self = data;
    progress_hide(&self->progress, output.is_terminal);
    (output.is_json ? record_step : self->is_lone_call ? print_lone_call : print_step)(call);
    self->is_stopping = !output_works() || signals_interrupted();
    progress_show(&self->progress, call->step, call->step_count);
    return !self->is_stopping;
}

static void on_fault(void *data, const mt_job_fault *fault)
{
    run *self = data;
    /* The reason for our own stop is told when the command ends. */
    if (self->is_stopping && fault->code == MT_ERROR_STOPPED) return;
    self->has_failed = true;
    progress_stop(&self->progress);
    report_fault(fault);
}

static void on_trace(void *data, const mt_job_call *call)
{
    (void)data;
    report_trace(call);
}

static status perform(const command *self, mt_host *host)
{
    mt_error error;
    mt_job *job = job_new(self, host, &error);
    if (!job) return complain_of(&error);
    run state = {.is_lone_call = self->verb->perform == verb_call};
    const bool traces = command_has(self, OPTION_TRACE);
    mt_job_on_fault(job, on_fault, &state);
    mt_job_on_step(job, on_step, &state);
    if (traces) mt_job_on_trace(job, on_trace, NULL);

    const char *const *operands = self->operands.items;
    const char *const *with = self->options[OPTION_WITH].items;
    const bool is_read = state.is_lone_call
                             ? mt_job_read_call(job, operands[0], with, operands + 1, &error)
                             : mt_job_read(job, operands[0], &error);
    if (is_read && state.is_lone_call) {
        signals_guard_call();
    } else if (is_read) {
        signals_guard_job();
        if (!traces && !output.is_json) progress_start(&state.progress);
    }
    if (is_read) mt_job_run(job, NULL);
    progress_stop(&state.progress);
    mt_job_free(job);
    if (!is_read) return status_of(error.code);
    return state.has_failed ? STATUS_FAILED : STATUS_FINE;
}

status job_run(const command *self)
{
    const status result = hosting_with(self, SEARCH_GIVEN, perform);
    if (signals_interrupted()) {
        output_flush();
        end_by_signal(SIGINT);
    }
    return result;
}

status verb_call(const command *self) { return job_run(self); }

status verb_run(const command *self)
{
    if (command_has(self, OPTION_WATCH)) return hosting_with(self, SEARCH_GIVEN, job_watch);
    return job_run(self);
}
