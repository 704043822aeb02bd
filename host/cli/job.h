/* A job as the command sets it up, for call, run and check. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include <mortise/job.h>

#include "command.h"
#include "json.h"

/* An empty job with the inputs of each --set. */
mt_job *job_new(const command *self, mt_host *host, mt_error *error);

/* Adds a fault's line and column, if it has any. */
void record_place(json *record, const mt_job_fault *fault);

/* Reads, runs and reports the job that the command names. */
status job_run(const command *self);

/* Does that again after each change, until a signal ends the process. */
status job_watch(const command *self, mt_host *host);

#endif
