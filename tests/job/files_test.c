/* Paths, `from_file` and `save`; and what a job may not reach in a host that does not trust it. */
#include "harness.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

START_TEST(paths_are_relative_to_the_job_unless_they_were_set)
{
    shell("mkdir sub && printf inner > sub/in && printf outer > in");
    write_text("sub/job.yaml", "inputs: {own: in, set: x}\n"
                               "objects: {m: {use: glass}, t: {use: tally, with: {log: t.log}}}\n"
                               "steps:\n"
                               "- {call: m.text, args: [{from_file: $own}], as: name, save: out}\n"
                               "- {call: m.text, args: [{from_file: $set}]}\n"
                               "- {call: m.bytes, args: [{from_file: out}], expect: inner}\n"
                               "- {call: m.path, args: [$name], as: path, expect: inner}\n"
                               "- {call: m.path, args: [$path]}\n"
                               "- {call: m.path, args: [/root]}\n"
                               "- {call: m.first_file, args: [[{file: deep}]]}\n"
                               "- {call: t.counter.name}\n");
    begin(MT_JOB_ANY_TYPE | MT_JOB_FILES);
    assert_ok(mt_job_set(job, "set", "in", &error) && mt_job_read(job, "sub/job.yaml", &error) &&
              mt_job_run(job, &error));
    assert_contains(results, "m.text inner\nm.text outer\n");
    assert_contains(results, "m.path sub/inner\nm.path sub/inner\nm.path /root\n"
                             "m.first_file sub/deep\nt.counter.name sub/t.log\n");
    const char *const *files = mt_job_files(job);
    ck_assert_str_eq(files[0], "sub/job.yaml");
    ck_assert_str_eq(files[1], "sub/in");
    ck_assert_str_eq(files[2], "in");
    ck_assert(!files[3]);
}
END_TEST

START_TEST(files_of_any_size_and_pipes_are_read_whole)
{
    shell(": > empty && seq 500000 > large && mkfifo pipe && (cat large > pipe &)");
    assert_runs(STEPS "- {call: m.shout, args: [{from_file: empty}], expect: 0}\n"
                      "- {call: m.bytes, args: [{from_file: pipe}], expect: {from_file: large},\n"
                      "   save: copy}\n"
                      "- {call: m.bytes, args: [''], save: none}");
    shell("cmp large copy && cmp empty none");
    assert_run_fails(STEPS "- {call: m.bytes, args: [{from_file: gone}]}",
                     "job.yaml:3:38: value: cannot read gone: No such file or directory");
    assert_run_fails(STEPS "- {call: m.bytes, args: [{from_file: .}]}", "Is a directory");
    write_file("binary", "a\0b", 3);
    assert_run_fails(STEPS "- {call: m.text, args: [{from_file: binary}]}", "cannot have a NUL");
}
END_TEST

static bool note_mapping(void *data, const mt_job_call *call)
{
    (void)call;
    char *maps = read_file("/proc/self/maps", NULL);
    *(bool *)data = strstr(maps, "/large\n") != NULL;
    free(maps);
    return true;
}

START_TEST(a_file_is_mapped_only_if_the_host_asks_and_the_method_cannot_write)
{
    static const char *const texts[] = {
        STEPS "- {call: m.bytes, args: [{from_file: large}], save: copy}",
        STEPS "- {call: m.shout, args: [{from_file: large}], out: {value: {save: copy}}}"};
    const bool asked = _i > 0;
    const bool writes = _i == 2;
    bool mapped = false;
    shell("(echo '!'; seq 500000) > large");
    begin(MT_JOB_ANY_TYPE | MT_JOB_FILES | (asked ? MT_JOB_MAP_FILES : 0));
    mt_job_on_step(job, note_mapping, &mapped);
    assert_ok(read_job(texts[writes]) && mt_job_run(job, &error));
    ck_assert_int_eq(mapped, asked && !writes);
    shell("cmp large copy");
}
END_TEST

START_TEST(saving_keeps_the_mode_and_the_links_of_the_old_file)
{
    umask(027);
    shell("mkdir sub && echo old > old && chmod 604 old && ln -s ../old sub/link && "
          "ln -s later dangling");
    assert_runs(STEPS "- {call: m.text, args: [new], save: sub/link}\n"
                      "- {call: m.spot, args: [{x: 1, y: 2}], save: dangling}\n"
                      "- {call: m.text, args: [nothing], save: /dev/null}");
    shell("test -L sub/link && test -L dangling && test \"$(cat old)\" = new");
    shell("test \"$(tr -d ' ' < later)\" = '{\"x\":1,\"y\":2}'");
    shell("test $(stat -c %%a old) = 604 && test $(stat -c %%a later) = 640");
}
END_TEST

START_TEST(saving_to_standard_output_does_not_replace_the_file_behind_it)
{
    write_text("log", "earlier ");
    ck_assert(freopen("log", "a", stdout));
    assert_runs(STEPS "- {call: m.text, args: [later], save: /dev/stdout}");
    shell("test \"$(cat log)\" = 'earlier later'");
}
END_TEST

START_TEST(a_failed_step_leaves_the_old_file_whole)
{
    write_text("kept", "old");
    assert_run_fails(STEPS "- {call: m.fail, args: [no], save: kept}", "no");
    assert_run_fails(STEPS "- {call: m.divide, args: [1, 1], save: kept, out: {rest: {expect: 9}}}",
                     "expected 9");
    assert_run_fails(STEPS "- {call: m.byte, args: [1], save: no/such}", "cannot save no/such");

    struct rlimit limit;
    ck_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    limit.rlim_cur = 1 << 20;
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_run_fails(STEPS "- {call: m.shout, args: [{size: 2000000}], out: {value: {save: kept}}}",
                     "cannot save kept: File too large");
    shell("test \"$(cat kept)\" = old && test \"$(ls -A)\" = kept");
}
END_TEST

static const struct {
    const char *text, *fault;
} forbidden[] = {
    {"plugins: [.]\nsteps: []",
     "1:11: plugins: this host does not let jobs add plugin directories"},
    {"objects: {r: {use: relay}}\nsteps: []", "this host offers jobs no type relay"},
    {STEPS "- {call: m.bump, args: [{use: relay}]}", "this host offers jobs no type relay"},
    {STEPS "- {call: m.bytes, args: [{from_file: f}]}", "from_file: this host does not let jobs"},
    {STEPS "- {call: m.text, args: [a], expect: {from_file: f}}", "name files"},
    {STEPS "- {call: m.text, args: [a], save: f}", "save: this host does not let jobs name files"},
    {STEPS "- {call: m.divide, args: [1, 1], out: {rest: {save: f}}}", "name files"},
    {STEPS "- {call: m.path, args: [f]}", "name files"},
    {STEPS "- {call: m.first_file, args: [[{file: f}]]}", "name files"},
    {"inputs: {f: f}\n" STEPS "- {call: m.path, args: [$f]}", "name files"},
    {STEPS "- {call: m.text, args: [f], as: f}\n- {call: m.path, args: [$f]}", "name files"},
    {STEPS "- {call: m.text, args: [f], as: f}\n- {call: m.byte, args: [1], save: $f}",
     "name files"},
    {STEPS "- {call: m.any_source, as: s}\n- {call: m.first_file, args: [[$s]]}", "name files"},
    {"objects: {t: {use: tally, with: {log: f}}}\nsteps: []", "name files"},
};

START_TEST(by_default_a_job_names_no_file_and_no_unlisted_type)
{
    begin(0);
    assert_ok(mt_job_allow(job, "glass", &error) && mt_job_allow(job, "tally", &error));
    assert_fails(read_job(forbidden[_i].text), forbidden[_i].fault);
}
END_TEST

START_TEST(a_job_reaches_the_hosts_objects_through_the_listed_interface_only)
{
    counter own;
    assert_ok(mt_create(host, counter, "tally", MT_WITH("name=own"), &own, &error));
    begin(0);
    assert_ok(mt_job_provide(job, "own", own.object, &error) && mt_job_allow(job, "tally", &error));
    assert_fails(mt_job_provide(job, "own", own.object, &error), "already names");
    assert_fails(mt_job_provide(job, "a.b", own.object, &error), "is no name");
    assert_ok(read_job("objects: {t: {use: tally, with: {next: $own}}}\n"
                       "steps: [{call: own.add, args: [2]}, {call: t.add, args: [3]}]") &&
              mt_job_run(job, &error));
    ck_assert_int_eq(counter_add(own, 0), 5);
    ck_assert_str_eq(journal, "+?-?");

    begin(0);
    assert_ok(mt_job_provide(job, "own", own.object, &error));
    assert_fails(read_job("steps: [{call: own.named.name}, {call: own.add, args: [$own.start]}]"),
                 "counter has no method named.name");
    assert_contains(faults, "$own.start is an object");

    named formal;
    assert_ok(mt_query(own, named, &formal, &error));
    begin(MT_JOB_ANY_TYPE);
    assert_ok(mt_job_provide(job, "own", own.object, &error) &&
              mt_job_provide(job, "formal", formal.object, &error));
    assert_fails(
        read_job(STEPS "- {call: m.bump, args: [$formal]}\n- {call: m.consume, args: [$own]}"),
        "which named does not implement");
    assert_contains(faults, "the job does not own this one");
    mt_drop(own);
}
END_TEST

START_TEST(an_object_made_by_name_is_provided_whole)
{
    mt_object whole;
    assert_ok(mt_object_create(host, "tally", NULL, &whole, &error));
    begin(0);
    assert_ok(mt_job_provide(job, "t", whole, &error) &&
              read_job("steps: [{call: t.add, args: [1]}, {call: t.named.name}]") &&
              mt_job_run(job, &error));
    ck_assert_str_eq(results, "t.add 1\nt.named.name formal\n");
    mt_object_drop(whole);
}
END_TEST

START_TEST(services_fill_needs_only_if_the_host_says_so)
{
    static const char text[] =
        "objects: {r: {use: relay, with: {step: 1}}}\nsteps: [{call: r.name}]";
    assert_ok(mt_host_provide_type(host, "maker", "glass", NULL, &error));
    assert_wrong(text, "needs the option maker");
    begin(MT_JOB_ANY_TYPE | MT_JOB_SERVICES);
    assert_ok(read_job(text) && mt_job_run(job, &error));
    ck_assert_str_eq(results, "r.name relay\n");
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_test(tests, paths_are_relative_to_the_job_unless_they_were_set);
    tcase_add_test(tests, files_of_any_size_and_pipes_are_read_whole);
    tcase_add_loop_test(tests, a_file_is_mapped_only_if_the_host_asks_and_the_method_cannot_write,
                        0, 3);
    tcase_add_test(tests, saving_keeps_the_mode_and_the_links_of_the_old_file);
    tcase_add_test(tests, saving_to_standard_output_does_not_replace_the_file_behind_it);
    tcase_add_test(tests, a_failed_step_leaves_the_old_file_whole);
    tcase_add_loop_test(tests, by_default_a_job_names_no_file_and_no_unlisted_type, 0,
                        COUNT(forbidden));
    tcase_add_test(tests, a_job_reaches_the_hosts_objects_through_the_listed_interface_only);
    tcase_add_test(tests, an_object_made_by_name_is_provided_whole);
    tcase_add_test(tests, services_fill_needs_only_if_the_host_says_so);
}
