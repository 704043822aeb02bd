/* Objects: creation, injection, lifetime, tracing, and real plugins. */
#include "gauge.h"
#include "harness.h"

#include <stdlib.h>
#include <unistd.h>

#define TALLIES                                         \
    "objects:\n"                                        \
    "  a: {use: tally, with: {name: a, next: $c}}\n"    \
    "  b: {use: tally, with: {name: b, origin.y: 1}}\n" \
    "  c: {use: tally, with: {name: c, start: 10}}\n"   \
    "  m: {use: glass}\n"

START_TEST(an_object_is_made_before_its_users_and_dropped_after_them)
{
    assert_runs(TALLIES "steps: [{call: a.add, args: [1]}, {call: c.add, args: [0]}]");
    ck_assert_str_eq(results, "a.add 1\nc.add 11\n");
    ck_assert_str_eq(journal, "+c+a+b-b-a-c");
    assert_ok(mt_job_run(job, &error));
    ck_assert_str_eq(results, "a.add 1\nc.add 11\na.add 1\nc.add 11\n");
}
END_TEST

START_TEST(an_interface_name_picks_between_two_methods)
{
    assert_runs(TALLIES "steps: [{call: b.counter.name}, {call: b.named.name}]");
    ck_assert_str_eq(results, "b.counter.name b\nb.named.name above\n");
    assert_wrong(TALLIES "steps: [{call: b.name}]", "counter.name");
}
END_TEST

static const struct {
    const char *objects, *fault;
} wrong[] = {
    {"{a: {use: tally, with: {next: $b}}, b: {use: tally, with: {next: $a}}}",
     "2:75: objects need each other in a cycle: a -> b -> a\n"},
    {"{a: {use: tally, with: {next: $a}}}", "cycle: a -> a\n"},
    {"{a: tally}", "2:14: a: expected an object, as {use: TYPE}"},
    {"{a: {with: {}}}", "a lacks use"},
    {"{a: {use: tally, with: {strat: 1}}}", "2:34: unknown option strat; did you mean start?"},
    {"{a: {use: tally, with: {start: 101}}}", "2:41: start: 101 is out of range"},
    {"{a: {use: tally, with: {calls: 1}}}", "calls is state of tally"},
    {"{a: {use: tally, with: {origin.z: 1}}}", "point has no field z"},
    {"{a: {use: tally, with: {next: b}}}", "as $b or {use: b}"},
    {"{a: {use: tally, with: {next: {use: glass}}}}", "counter, which glass does not implement"},
    {"{a: {use: relay, with: {maker: {use: glass}}}}", "relay needs the option step (int)"},
    {"{a: {use: relay, with: {step: 1}}}", "relay needs the option maker (mirror)"},
};

START_TEST(a_wrong_object_is_refused_before_any_is_made)
{
    char text[256];
    (void)snprintf(text, sizeof text, "steps: []\nobjects: %s", wrong[_i].objects);
    assert_wrong(text, wrong[_i].fault);
}
END_TEST

START_TEST(only_chains_of_objects_that_wait_are_limited)
{
    char text[8192];
    for (int forward = 0; forward < 2; forward++) {
        char *at = stpcpy(text, "steps: []\nobjects:\n  o0: {use: tally}\n  o101: {use: tally}\n");
        for (int i = 1; i <= 100; i++)
            at += sprintf(at, "  o%d: {use: tally, with: {next: $o%d}}\n", i,
                          forward ? i + 1 : i - 1);
        if (forward)
            assert_wrong(text, "over 64 objects wait for one another");
        else
            assert_runs(text);
    }
}
END_TEST

START_TEST(no_step_runs_if_an_object_cannot_be_made)
{
    assert_run_fails("objects:\n  a: {use: tally, with: {name: a}}\n"
                     "  b: {use: tally, with: {start: 13}}\n  c: {use: tally}\n"
                     "steps: [{call: a.add, args: [1]}]\nfinally: [{call: a.add, args: [1]}]",
                     "unlucky start");
    assert_contains(faults, "job.yaml:3:12: b: ");
    ck_assert_str_eq(journal, "+a-a");
    ck_assert_str_eq(results, "");
}
END_TEST

START_TEST(all_of_finally_runs_after_a_failure)
{
    assert_run_fails(TALLIES "steps:\n"
                             "- {call: m.bytes, args: [kept], as: early}\n"
                             "- {call: m.fail, args: [first]}\n"
                             "- {call: m.byte, args: [1], as: late}\n"
                             "finally:\n"
                             "- {call: m.fail, args: [second]}\n"
                             "- {call: b.add, args: [$late]}\n"
                             "- {call: m.shout, args: [$early], expect: 4}\n"
                             "- {call: b.add, args: [2]}\n",
                     "job.yaml:8:10: m.fail: first\njob.yaml:11:10: m.fail: second\n"
                     "job.yaml:12:24: skipped: late has no value, as its step did not finish\n");
    ck_assert_str_eq(error.message, "job.yaml:8:10: m.fail: first");
    ck_assert_int_eq(error.code, MT_ERROR_USER);
    assert_contains(results, "\nb.add 2\n");
    ck_assert_str_eq(journal, "+c+a+b-b-a-c");
}
END_TEST

START_TEST(a_result_that_is_an_object_lasts_as_long_as_its_name)
{
    assert_runs(STEPS
                "- {call: m.spawn, args: [a]}\n"
                "- {call: m.spawn, args: [b], as: x}\n"
                "- {call: x.add, args: [2]}\n"
                "- {call: x.counter.add, args: [3], expect: 5}\n"
                "- {call: m.spawn, args: [c], as: y}\n"
                "- {call: m.spawn, args: [d], as: x}\n"
                "- {call: m.bump, args: [$x], expect: 1}\n"
                "- {call: m.spawn, args: [e], as: x}\n"
                "- {call: m.bump, args: [{use: tally, with: {name: f, start: 6}}], expect: 7}");
    ck_assert_str_eq(journal, "+?-a+?+?+?-b+?+f-f-e-d-c");
}
END_TEST

#define SPAWN STEPS "- {call: m.spawn, args: [a], as: x}\n"

START_TEST(an_object_is_given_away_once_and_only_if_nothing_holds_it)
{
    assert_runs(SPAWN "- {call: m.consume, args: [$x], expect: 1}\n- {call: m.spawn, args: [b]}");
    ck_assert_str_eq(journal, "+?-a+?-b");
    assert_wrong(SPAWN "- {call: m.consume, args: [$x]}\n- {call: x.name}", "5:10: x is gone");
    assert_wrong(SPAWN "- {call: m.bump, args: [$x]}\n- {call: m.consume, args: [$x]}",
                 "tied to other objects");
    assert_wrong(TALLIES "steps: [{call: m.consume, args: [$a]}]", "tied to other objects");
    assert_runs(TALLIES
                "steps: [{call: m.consume, args: [$b], expect: 1},\n"
                "  {call: m.consume, args: [{use: tally, with: {name: d, start: 2}}], expect: 3}]");
    ck_assert_str_eq(journal, "+c+a+b-b+d-d-a-c");
}
END_TEST

static void record_trace(void *data, const mt_job_call *call)
{
    ck_assert(call->seconds >= 0 && call->step == 1 && call->step_count == 1);
    record_step(data, call);
}

START_TEST(a_trace_shows_calls_between_plugins)
{
    begin(MT_JOB_ANY_TYPE);
    mt_job_on_step(job, NULL, NULL);
    mt_job_on_trace(job, record_trace, NULL);
    assert_ok(
        read_job("objects:\n  m: {use: glass}\n  r: {use: relay, with: {maker: $m, step: 5}}\n"
                 "  t: {use: tally, with: {next: $r, name: t}}\n"
                 "steps: [{call: t.add, args: [1]}]") &&
        mt_job_run(job, &error));
    ck_assert_str_eq(results,
                     "  m.spawn <tally>\n  tally.add 1\n  tally.add 6\n r.add 6\nt.add 1\n");
    ck_assert_str_eq(journal, "+t+?-r-t");
}
END_TEST

static bool stop(void *data, const mt_job_call *call) { return !record_step(data, call); }

START_TEST(a_host_that_stops_a_job_loses_neither_the_step_nor_finally)
{
    begin(MT_JOB_ANY_TYPE | MT_JOB_FILES);
    mt_job_on_step(job, stop, NULL);
    assert_ok(read_job(STEPS "- {call: m.byte, args: [1], save: one}\n- {call: m.byte, args: [2]}\n"
                             "finally: [{call: m.byte, args: [3]}, {call: m.byte, args: [4]}]"));
    ck_assert(!mt_job_run(job, &error));
    ck_assert_str_eq(faults, "job.yaml:3:10: stopped by the host\n");
    ck_assert_str_eq(results, "m.byte 1\nm.byte 3\nm.byte 4\n");
    shell("test \"$(cat one)\" = 1");
}
END_TEST

#define GAUGE \
    "objects: {g: {use: gauge, with: {reading: 2}}}\nsteps: [{call: g.measure, args: [4]}]\n"

static void install_gauges(void)
{
    shell("mkdir good stale && cp '%s/tests/job/.libs/gauge.so' good && "
          "cp '%s/tests/job/.libs/stale_gauge.so' stale",
          BUILD_DIR, BUILD_DIR);
}

START_TEST(a_plugin_is_loaded_by_the_run_and_not_by_the_check)
{
    install_gauges();
    ck_assert_int_eq(setenv("MORTISE_PLUGIN_PATH", "stale", 1), 0);
    write_text("good/job.yaml", "plugins: [.]\n" GAUGE);
    begin(MT_JOB_TRUSTED);
    assert_ok(mt_job_read(job, "good/job.yaml", &error));
    ck_assert_int_ne(access("loaded", F_OK), 0);
    assert_ok(mt_job_run(job, &error));
    ck_assert_int_eq(access("loaded", F_OK), 0);
    ck_assert_str_eq(results, "g.measure 8\n");
}
END_TEST

START_TEST(a_refused_plugin_is_told_from_a_wrong_job)
{
    install_gauges();
    ck_assert_int_eq(setenv("MORTISE_PLUGIN_PATH", "stale", 1), 0);
    begin(MT_JOB_TRUSTED);
    assert_fails(read_job(GAUGE), "gauge does not fit test.instrument 1\n");
    ck_assert_int_eq(error.code, MT_ERROR_MISMATCH);
    assert_wrong(GAUGE "finally: [{call: h.measure}]", "unknown name h");
    ck_assert_int_ne(access("loaded", F_OK), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_test(tests, an_object_is_made_before_its_users_and_dropped_after_them);
    tcase_add_test(tests, an_interface_name_picks_between_two_methods);
    tcase_add_loop_test(tests, a_wrong_object_is_refused_before_any_is_made, 0, COUNT(wrong));
    tcase_add_test(tests, only_chains_of_objects_that_wait_are_limited);
    tcase_add_test(tests, no_step_runs_if_an_object_cannot_be_made);
    tcase_add_test(tests, all_of_finally_runs_after_a_failure);
    tcase_add_test(tests, a_result_that_is_an_object_lasts_as_long_as_its_name);
    tcase_add_test(tests, an_object_is_given_away_once_and_only_if_nothing_holds_it);
    tcase_add_test(tests, a_trace_shows_calls_between_plugins);
    tcase_add_test(tests, a_host_that_stops_a_job_loses_neither_the_step_nor_finally);
    tcase_add_test(tests, a_plugin_is_loaded_by_the_run_and_not_by_the_check);
    tcase_add_test(tests, a_refused_plugin_is_told_from_a_wrong_job);
}
