#include "harness.h"

mt_host *host;
mt_job *job;
char faults[16384], results[16384];

static void record_fault(void *data, const mt_job_fault *fault)
{
    (void)data;
    const size_t length = strlen(faults);
    (void)snprintf(faults + length, sizeof faults - length, "%s\n", fault->text);
}

static void print_after_space(FILE *stream, mt_any value)
{
    (void)fputc(' ', stream);
    mt_any_print(stream, value, MT_FORMAT_TEXT);
}

bool record_step(void *data, const mt_job_call *call)
{
    (void)data;
    FILE *stream = fmemopen(results, sizeof results, "a");
    ck_assert(stream);
    (void)fprintf(stream, "%*s%s", (int)call->depth, "", call->name);
    if (call->result.type) print_after_space(stream, call->result);
    for (size_t i = 0; i < call->arguments.count; i++)
        if (mt_job_is_output(call, i)) print_after_space(stream, call->arguments.items[i]);
    if (call->error) (void)fprintf(stream, " failed: %s", call->error->message);
    (void)fputc('\n', stream);
    (void)fclose(stream);
    return true;
}

void begin(unsigned permissions)
{
    mt_job_free(job);
    assert_ok(job = mt_job_new(host, permissions, &error));
    mt_job_on_fault(job, record_fault, NULL);
    mt_job_on_step(job, record_step, NULL);
    faults[0] = results[0] = journal[0] = '\0';
}

bool read_job(const char *text)
{
    return mt_job_read_text(job, "job.yaml", text, strlen(text), &error);
}

static void assert_reads(const char *text)
{
    begin(MT_JOB_TRUSTED & ~MT_JOB_DEFAULT_PLUGINS);
    ck_assert_msg(read_job(text), "%.1500s\nis wrong: %.1500s", text, faults);
}

void assert_runs(const char *text)
{
    assert_reads(text);
    ck_assert_msg(mt_job_run(job, &error), "%.1500s\nfailed: %.1500s", text, faults);
}

void assert_wrong(const char *text, const char *part)
{
    begin(MT_JOB_TRUSTED & ~MT_JOB_DEFAULT_PLUGINS);
    ck_assert_msg(!read_job(text), "%.1500s\npassed its check", text);
    ck_assert_int_eq(error.code, MT_ERROR_ARGUMENT);
    assert_contains(faults, part);
    ck_assert(!mt_job_run(job, NULL));
    ck_assert_str_eq(journal, "");
}

void assert_run_fails(const char *text, const char *part)
{
    assert_reads(text);
    ck_assert_msg(!mt_job_run(job, &error), "%.1500s\nsucceeded", text);
    assert_contains(faults, part);
}

static void set_up(void) { assert_ok(host = mt_host_new(&error)); }

static void tear_down(void)
{
    mt_job_free(job);
    job = NULL;
    mt_host_free(host);
    ck_assert_int_eq(live_bytes, 0);
}

void add_harness(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
