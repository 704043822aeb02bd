/* mortise run --watch
 *
 * Each run is a child process that starts afresh, so a plugin that crashes does not end the
 * watching, and old versions do not pile up. This process runs no plugin code. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "job.h"
#include "output.h"
#include "process.h"

/* A build or an editor writes several times in a row; a run waits for this much quiet. */
enum { SETTLING_MILLISECONDS = 50 };

static void on_change(void *data, const mt_change *change)
{
    char **first = data;
    if (!*first) *first = formatted("%s", change->path);
}

/* Gives the path of the first change, to be freed. */
static char *await_change(mt_watch *watch, mt_error *error)
{
    char *changed = NULL;
    struct pollfd events = {.fd = mt_watch_descriptor(watch), .events = POLLIN};
    while (mt_watch_update(watch, on_change, &changed, error)) {
        const int ready = poll(&events, 1, changed ? SETTLING_MILLISECONDS : -1);
        if (ready == 0) return changed;
        if (ready < 0 && errno != EINTR) {
            mt_fail(error, MT_ERROR_SYSTEM, "cannot wait for changes: %s", strerror(errno));
            break;
        }
    }
    free(changed);
    return NULL;
}

/* Reading the job scans its plugin directories and finds its files; its faults, a file that cannot
 * be found among them, are left for the run to report. The run sees every change up to here. */
static bool follow_job(const command *self, mt_host *host, mt_watch *watch, mt_error *error)
{
    mt_job *job = job_new(self, host, error);
    if (!job) return false;
    mt_job_read(job, self->operands.items[0], NULL);
    for (const char *const *file = mt_job_files(job); *file; file++)
        mt_watch_file(watch, *file, NULL);
    mt_job_free(job);
    return mt_watch_update(watch, NULL, NULL, error);
}

static bool run_in_child(const command *self, mt_error *error)
{
    const pid_t child = child_start(SIGINT, error);
    if (child < 0) return false;
    if (child == 0) exit((int)output_close(job_run(self)));
    const int state = child_finish(child);
    if (WIFSIGNALED(state) && WTERMSIG(state) == SIGPIPE) end_by_signal(SIGPIPE);
    if (WIFSIGNALED(state))
        complain(STATUS_FAILED, "the job crashed: %s", strsignal(WTERMSIG(state)));
    return true;
}

status job_watch(const command *self, mt_host *host)
{
    mt_error error;
    mt_watch *watch = mt_watch_new(host, &error);
    if (!watch) return complain_of(&error);
    const bool ready = mt_watch_file(watch, self->operands.items[0], &error);
    while (ready && follow_job(self, host, watch, &error) && run_in_child(self, &error)) {
        if (!output.is_json) put_line(stderr, FAINT, "waiting for a change; Ctrl-C ends");
        char *changed = await_change(watch, &error);
        if (!changed) break;
        if (!output.is_json) put_line(stderr, FAINT, "%s changed", changed);
        free(changed);
    }
    mt_watch_free(watch);
    return complain_of(&error);
}
