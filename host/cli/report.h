/* How the calls and the faults of a job are shown. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <mortise/job.h>

/* On standard output: for mortise call, for mortise run, and for either with --json. */
void print_lone_call(const mt_job_call *call);
void print_step(const mt_job_call *call);
void record_step(const mt_job_call *call);

/* On standard error, as text or as JSON. Any thread may trace. */
void report_trace(const mt_job_call *call);
void report_fault(const mt_job_fault *fault);

#endif
