/* Runs jobs against the specimens, and keeps what the callbacks were told. */
#ifndef TESTS_JOB_HARNESS_H
#define TESTS_JOB_HARNESS_H

#include <mortise/job.h>

#include "specimens.h"
#include "support/suite.h"

/* The first two lines of most jobs, so their first step is on line 3. */
#define STEPS "objects: {m: {use: glass}}\nsteps:\n"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

extern mt_host *host;
extern mt_job *job;

/* A line for each fault, and `NAME RESULT OUTPUT...` for each step, since begin(). */
extern char faults[16384], results[16384];

/* Makes a new `job`, in place of any earlier one. */
void begin(unsigned permissions);

/* Reads text as the file `job.yaml`. */
bool read_job(const char *text);

/* Each of these begins a trusted job. `part` is looked for in the faults. */
void assert_runs(const char *text);
void assert_wrong(const char *text, const char *part);
void assert_run_fails(const char *text, const char *part);

/* Prints `NAME RESULT OUTPUT...` into `results`. */
bool record_step(void *data, const mt_job_call *call);

void add_harness(TCase *tests);

#endif
