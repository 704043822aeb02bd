/* Shows calls to the host. A step's own call needs no proxy; a call between plugins does. */
#include "state.h"

#include <time.h>

/* An object that the job has lent, and the proxy that stands for it. */
typedef struct traced {
    definition proxy;
    mt_object inner;
    mt_job *job;
} traced;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

mt_job_call job_describe_call(const mt_job *job, const char *name, const mt_method *method,
                              const mt_any *values)
{
    return (mt_job_call){.struct_size = sizeof(mt_job_call),
                         .name = name,
                         .method = method,
                         .arguments = {values, method->parameter_count},
                         .outputs = job_outputs(method),
                         .step = job->step,
                         .step_count = (size_t)job->steps.size + job->finally.size};
}

double job_trace_begin(mt_job *job)
{
    if (!job->on_trace) return 0;
    job->trace_depth++;
    return seconds_now();
}

void job_trace_end(mt_job *job, mt_job_call call, double began)
{
    if (!job->on_trace) return;
    call.seconds = seconds_now() - began;
    call.depth = --job->trace_depth;
    job->on_trace(job->trace_data, &call);
}

static bool show_result_call(mt_invocation *invocation, void *job);

/* An object that one plugin makes for another is traced too. Not so where the host has lent its
 * own objects, as one of those could keep the proxy for longer than the job lives. */
static void trace_result(mt_job *job, mt_any result)
{
    if (job->has_provided || !result.type || mt_type_resolve(result.type)->kind != MT_KIND_OWNED)
        return;
    mt_object *made = result.data;
    if (made->table) mt_object_proxy(job->host, *made, show_result_call, job, made, NULL);
}

static bool show_call(mt_job *job, const char *object, mt_invocation *invocation)
{
    const mt_method *method = invocation->method;
    mt_error *callers_error = invocation->error;
    mt_error error = {0};
    invocation->error = &error;
    const double began = job_trace_begin(job);
    const bool succeeded = mt_proceed(invocation);
    invocation->error = callers_error;
    if (!succeeded && callers_error) *callers_error = error;

    char name[256];
    (void)snprintf(name, sizeof name, "%s.%s", object, method->name);
    mt_any values[MT_MAX_PARAMETERS];
    for (size_t i = 0; i < method->parameter_count; i++) {
        values[i] = invocation->arguments.items[i];
        if (job_is_taken(&method->parameters[i])) memset(values[i].data, 0, values[i].type->size);
    }
    mt_job_call call = job_describe_call(job, name, method, values);
    call.result = succeeded ? invocation->result : MT_NO_RESULT;
    call.error = succeeded ? NULL : &error;
    job_trace_end(job, call, began);
    trace_result(job, call.result);
    return succeeded;
}

static bool show_result_call(mt_invocation *invocation, void *job)
{
    return show_call(job, invocation->inner.table->type_name, invocation);
}

static bool show_lent_call(mt_invocation *invocation, void *data)
{
    const traced *lent = data;
    return show_call(lent->job, lent->proxy.name, invocation);
}

/* An object has one proxy however often it is lent, since a callee may compare addresses. */
bool job_trace_object(mt_job *job, node at, const char *name, mt_object *object)
{
    if (!job->on_trace) return true;
    const mt_map_entry *known = mt_map_find(&job->proxies, object, sizeof *object);
    traced *lent = known ? known->value : JOB_NEW(job, &job->run_memory, traced);
    if (!lent) return false;
    if (!known) {
        name = mt_arena_text(&job->run_memory, name, strlen(name), NULL);
        if (!name) return job_out_of_memory(job);
        *lent = (traced){{.variable.kind = OBJECT, .name = name}, *object, job};
        if (!mt_object_proxy(job->host, *object, show_lent_call, lent, &lent->proxy.object,
                             &job->error))
            return job_report(job, at, "cannot trace");
        job_hold(job, &lent->proxy.variable);
        mt_map_entry *slot = mt_map_insert(&job->proxies, &lent->inner, sizeof lent->inner, NULL);
        if (!slot) return job_out_of_memory(job);
        slot->value = lent;
    }
    *object = mt_object_borrow(lent->proxy.object);
    return true;
}
