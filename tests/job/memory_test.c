/* Fails each allocation of a job in turn. A sanitizer build also finds any leak on those paths. */
#include "harness.h"

#include "support/allocator.h"

static void ignore_call(void *data, const mt_job_call *call) { (void)data, (void)call; }

static const char text[] =
    "inputs: {words: [], a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9, j: 0, k: 0, l: 0}\n"
    "objects:\n"
    "  t: {use: tally, with: &with {next: {use: tally}, origin.x: $a, log: log}}\n"
    "  u: {use: tally, with: {<<: *with}}\n"
    "  m: {use: glass}\n"
    "steps:\n"
    "- {call: m.hoard, args: [$words], as: w, save: words.json}\n"
    "- {call: m.hoard, args: [$w], expect: [a, b]}\n"
    "- {call: m.text, args: [{from_file: words.json}], as: text}\n"
    "- {call: m.post, args: [{stamp: 1, body: $text}], as: letter}\n"
    "- {call: m.shout, args: [$letter.body], out: {value: {as: loud}}}\n"
    "- {call: m.spawn, args: [x], as: x}\n"
    "- {call: m.spawn, args: [y], as: y}\n"
    "- {call: m.bump, args: [$x]}\n"
    "- {call: m.consume, args: [$y]}\n"
    "finally: [{call: m.shout, args: [$loud]}]\n";

static bool read_and_run(int way)
{
    static const char *const options[] = {"next={use: tally}", "origin={x: 1, y: 2}", NULL};
    static const char *const arguments[] = {"by=1", NULL};
    mt_job *attempt = mt_job_new(host, MT_JOB_ANY_TYPE | MT_JOB_FILES, &error);
    if (attempt && way == 1) mt_job_on_trace(attempt, ignore_call, NULL);
    const bool done = attempt &&
                      (way == 2 ? mt_job_read_call(attempt, "tally.add", options, arguments, &error)
                                : mt_job_set(attempt, "words", "[a, b]", &error) &&
                                      mt_job_read(attempt, "./job.yaml", &error)) &&
                      mt_job_run(attempt, &error);
    mt_job_free(attempt);
    return done;
}

START_TEST(any_allocation_may_fail)
{
    write_text("job.yaml", text);
    assert_ok(read_and_run(_i));
    long failures = 0;
    for (long turn = 0;; turn++) {
        allowance = turn;
        const bool done = read_and_run(_i);
        const bool refused = allowance < 0;
        allowance = -1;
        ck_assert_msg(done || (refused && error.code == MT_ERROR_MEMORY), "at %ld: %s", turn,
                      error.message);
        failures += !done;
        if (!refused) break;
    }
    ck_assert_int_gt(failures, 20);
    shell("! ls -A | grep mortise");
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 3);
}
