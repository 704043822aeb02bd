/* The two walks over a whole job: checking it, and running it. */
#include "state.h"

enum { PLUGINS, INPUTS, OBJECTS, STEPS, FINALLY, SECTION_COUNT };

/* A key that starts with x- is a place to put anchors. */
static bool sort_section(mt_job *job, node key, node value, bool merged, void *data)
{
    static const char *const keys[] = {"plugins", "inputs", "objects", "steps", "finally"};
    (void)merged;
    node *sections = data;
    const name_set names = NAME_SET(keys, SECTION_COUNT, "key");
    const size_t index = job_name_index(names, key);
    if (index == SECTION_COUNT)
        return strncmp(key.text, "x-", 2) == 0 || job_unknown_name(job, names, key);
    if (!sections[index].text) sections[index] = value;
    return true;
}

static void scan_directory(mt_job *job, node name)
{
    if (!job_permits(job, name, MT_JOB_PLUGINS, "plugins") || !job_read_name(job, &name, "plugins"))
        return;
    const char *path = name.head & NODE_COMMAND ? name.text : job_resolve_path(job, name.text);
    if (!path || mt_host_scan(job->host, path, &job->error)) return;
    job_report(job, name, NULL);
    job_note_file(job, path, false);
}

static void scan_plugins(mt_job *job, node directories)
{
    if (job_require_kind(job, directories, NODE_LIST, "plugins"))
        for (uint32_t i = 0; i < directories.size && !job->halted; i++)
            scan_directory(job, node_take(&directories.text));
    if (job->permissions & MT_JOB_DEFAULT_PLUGINS && !job->halted &&
        !mt_host_scan_default(job->host, &job->error))
        job_report(job, (node){0}, NULL);
}

static void make_objects(mt_job *job)
{
    for (definition *object = job->objects; object && !job->halted; object = object->next) {
        job_make_object(job, object, object->node);
        job_end_step(job);
    }
}

static void take_steps(mt_job *job, node list, uint32_t before, bool despite_failure)
{
    for (uint32_t i = 0; i < list.size; i++) {
        if (job->halted && !despite_failure) break;
        job->halted = false;
        job->step = before + i + 1;
        job_step(job, node_take(&list.text));
        job_end_step(job);
    }
}

static void walk(mt_job *job)
{
    make_objects(job);
    if (!job->halted) {
        take_steps(job, job->steps, 0, false);
        take_steps(job, job->finally, job->steps.size, job->running);
    }
    job_end_run(job);
}

void job_check(mt_job *job)
{
    const node root = tape_node(&job->document, 0);
    node sections[SECTION_COUNT] = {0};
    if (node_is_blank(root)) {
        job_fault(job, root, "the job is empty; it needs steps");
        return;
    }
    if (!job_require_kind(job, root, NODE_MAP, "the job")) return;
    if (job_each_entry(job, root, sort_section, sections) && !sections[STEPS].text)
        job_fault(job, root, "the job has no steps");
    job_define_inputs(job, sections[INPUTS]);
    scan_plugins(job, sections[PLUGINS]);
    job_define_objects(job, sections[OBJECTS]);
    if (job_require_kind(job, sections[STEPS], NODE_LIST, "steps")) job->steps = sections[STEPS];
    if (job_require_kind(job, sections[FINALLY], NODE_LIST, "finally"))
        job->finally = sections[FINALLY];
    walk(job);
}

bool mt_job_run(mt_job *job, mt_error *error)
{
    if (!job->sound || job->running)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%s",
                       job->running ? "the job is running already"
                                    : "no job has been read and passed its check");
    job->first_fault.code = MT_OK;
    job->running = true;
    walk(job);
    job->running = false;
    return job->first_fault.code == MT_OK ||
           mt_fail(error, job->first_fault.code, "%s", job->first_fault.message);
}
