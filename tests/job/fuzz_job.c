/* A libFuzzer target: checks a job against specimens.c, which is linked in, and runs it if it
 * passes. The job is not trusted, so it reaches no file. seeds/ has inputs to start from. */
#include <mortise/job.h>
#include <stdlib.h>
#include <string.h>

static void require_plain_text(void *data, const mt_job_fault *fault)
{
    ++*(size_t *)data;
    if (strpbrk(fault->text, "\x1B\r") || !strstr(fault->text, fault->message)) abort();
}

static void ignore_call(void *data, const mt_job_call *call) { (void)data, (void)call; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mt_host *host;
    if (!host) host = mt_host_new(NULL);
    mt_job *job = host ? mt_job_new(host, MT_JOB_ANY_TYPE, NULL) : NULL;
    if (!job) abort();
    size_t faults = 0;
    mt_job_on_fault(job, require_plain_text, &faults);
    if (size % 2) mt_job_on_trace(job, ignore_call, NULL);
    bool sound = mt_job_read_text(job, "job.yaml", (const char *)data, size, NULL);
    /* Filling the room that {size: N} asks for would only slow the search. */
    if (sound && !memmem(data, size, "size:", 5)) sound = mt_job_run(job, NULL);
    if (sound != (faults == 0)) abort();
    mt_job_free(job);
    return 0;
}
