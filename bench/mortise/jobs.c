/* Checking and running a job file, from a new host to the job's end. */
#include <mortise/job.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "host.h"

static bool count_step(void *steps, const mt_job_call *call)
{
    (void)call;
    ++*(long *)steps;
    return true;
}

/* job FILE STEPS */
CASE(job)
{
    long steps = 0;
    const double start = bench_milliseconds();
    mt_host *host = mt_host_new(&error);
    CHECK(host);
    mt_job *job = mt_job_new(host, MT_JOB_ANY_TYPE | MT_JOB_PLUGINS, &error);
    CHECK(job);
    mt_job_on_step(job, count_step, &steps);
    CHECK(mt_job_read(job, arguments[0], &error) && mt_job_run(job, &error));
    mt_job_free(job);
    mt_host_free(host);
    REQUIRE(steps == strtol(arguments[1], NULL, 10));
    return bench_milliseconds() - start;
}

/* memory FILE STEPS: the peak of the whole process, in KiB. */
CASE(memory)
{
    struct rusage usage;
    case_job(arguments);
    REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0);
    return (double)usage.ru_maxrss;
}
