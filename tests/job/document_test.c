/* The file as YAML: its structure, its encodings, its limits, and where its faults are placed. */
#include "harness.h"

#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    const char *text, *fault;
} malformed[] = {
    {"", "job.yaml:1:1: the job is empty"},
    {"# only a comment\n\n", "job.yaml:1:1: the job is empty"},
    {"- a\n", "1:1: the job: expected a map, not a list"},
    {"objects: {}\n", "1:1: the job has no steps"},
    {"step: []\n", "job.yaml:1:1: unknown key step; did you mean steps?"},
    {"steps: []\nsteps: []\n", "job.yaml:2:1: duplicate key steps"},
    {"steps: []\ninputs: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1,\n a: 2}",
     "3:2: duplicate key a"},
    {"steps: []\n---\nsteps: []\n", "job.yaml:2:1: a second document"},
    {"steps:\n\t- call: a.b\n", "job.yaml:2:1: a tab is used for indentation"},
    {"steps:\n  - call: a.b\n\targs: []\n", "job.yaml:3:1: a tab is used for indentation"},
    {"steps: [\n", "job.yaml:2:1: "},
    {"steps:\n\xC2\xA0 - call: a.b\n", "line 2, column 1 has a no-break space (U+00A0)"},
    {"steps:\n- call:\xC2\xA0x.y\n  args: []\n", "line 2, column 8 has a no-break space"},
    {"\xE2\x80\x8Bsteps: []\n#\xC2\xA0\n", "line 1, column 1 has a zero-width space"},
    {"steps:\xE3\x80\x80[]\n", "line 1, column 7 has an ideographic space"},
    {"steps: []\r\n# caf\xC3\xA9 caf\xE9 \n", "job.yaml:2:12: "},
    {"steps: []\n[a]: b\n", "2:1: a key must be text"},
    {"\"steps\\0\": []\n", "1:1: a key must be text, with no NUL"},
    {"steps: !include other.yaml\n", "1:8: unknown tag !include"},
    {"x-a: &common {}\nsteps: [*comon]\n", "2:9: the alias *comon has no anchor"},
    {"steps: &self [*self]\n", "1:15: the alias *self has no anchor that ends before it"},
    {"steps: [{<<: [a]}]\n", "1:14: << merges a map"},
    {"steps: {call: a.b}\n", "1:8: steps: expected a list, not a map"},
    {"steps: [a.b]\n", "1:9: expected a step"},
    {"steps: [{args: []}]\n", "1:9: the step lacks call"},
    {"steps: [{call: area}]\n", "1:16: call: expected OBJECT.METHOD"},
    {"steps: []\ninputs: {a.b: 1}", "2:10: \"a.b\" is no name"},
    {"steps: []\ninputs: {a: $b}", "2:13: an input cannot refer to $b"},
    {"steps: []\ninputs: {a: }", "the input a has no default"},
    {"steps: [{call: a.b}]\ninputs: {a: 1}", "1:16: a is an input"},
    {"inputs: {a: {b: [1]}}\n" STEPS "- {call: m.byte, args: [$a.c]}",
     "4:25: $a.c: the input a has no"},
    {"steps: []\nplugins: [nowhere]", "2:11: "},
};

START_TEST(a_malformed_job_is_refused_with_its_place)
{
    assert_wrong(malformed[_i].text, malformed[_i].fault);
}
END_TEST

START_TEST(every_fault_is_reported_once)
{
    assert_wrong("objects: {mirror: {use: glass}, lost: {use: glas}}\n"
                 "steps:\n"
                 "- {call: miror.byte, args: [1], as: a}\n"
                 "- {call: lost.byte, args: [$a], as: b}\n"
                 "- {call: mirror.sum, args: [x, y]}\n"
                 "- {call: mirror.byte, arg: [$b]}\n"
                 "- {call: mirror.bite}\n"
                 "- {call: mirror.sum, args: [$a, $b]}\n",
                 "did you mean glass?\n"
                 "job.yaml:3:10: unknown name miror: no input, object or earlier step has it; "
                 "did you mean mirror?\n"
                 "job.yaml:5:29: a: ");
    assert_contains(faults, "\njob.yaml:5:32: b: ");
    assert_contains(faults,
                    "\njob.yaml:6:23: unknown key arg; did you mean args?\njob.yaml:7:10: ");
    int lines = 0;
    for (const char *at = faults; *at; at++) lines += *at == '\n';
    ck_assert_int_eq(lines, 6);
    ck_assert_int_eq(strncmp(error.message, "job.yaml:1:45: ", 15), 0);
}
END_TEST

START_TEST(keys_come_in_any_order)
{
    assert_runs("finally: [{call: m.text, args: [$last]}]\n"
                "steps: [{as: last, args: [$word], call: m.text}]\n"
                "objects: {m: {with: {}, use: glass}}\n"
                "inputs: {word: hello}\n");
    ck_assert_str_eq(results, "m.text hello\nm.text hello\n");
}
END_TEST

START_TEST(own_keys_win_over_merged_ones_and_earlier_merges_over_later)
{
    assert_runs("x-sum: &sum {call: m.sum, args: &terms {a: 1, b: 2}}\n"
                "x-more: &more {<<: *terms, a: 10}\n"
                "x-tally: &tally {start: 1, name: t}\n"
                "inputs: {<<: {n: 1, k: 2}, n: 5}\n"
                "objects: {<<: {m: {use: tally}}, m: {use: glass},\n"
                "          t: {use: tally, with: {<<: *tally, start: $n}}}\n"
                "steps:\n"
                "- *sum\n"
                "- {args: {b: 5, <<: *terms}, <<: *sum}\n"
                "- {<<: *sum, args: {<<: [*more, {a: 0, b: 0}]}}\n"
                "- {call: t.add, args: [$k]}\n");
    ck_assert_str_eq(results, "m.sum 3\nm.sum 6\nm.sum 12\nt.add 7\n");
}
END_TEST

START_TEST(an_input_is_read_as_the_type_of_each_use)
{
    static const char text[] = "inputs: {n: 007, p: {x: 1, y: 2}, all: [[4, 5]], must: }\n" STEPS
                               "- {call: m.text, args: [$n]}\n"
                               "- {call: m.sum, args: [$n, $p.y]}\n"
                               "- {call: m.spot, args: [$p]}\n"
                               "- {call: m.list, args: $all}\n"
                               "- call: m.byte\n  args:\n  - $all[0][1]\n"
                               "- {call: m.text, args: [$must]}\n";
    begin(MT_JOB_ANY_TYPE);
    assert_ok(mt_job_set(job, "must", "first", &error) &&
              mt_job_set(job, "must", "$n: {", &error) &&
              mt_job_set(job, "p", "{x: 3, y: 4}", &error));
    assert_ok(read_job(text) && mt_job_run(job, &error));
    ck_assert_str_eq(results, "m.text 007\nm.sum 11\nm.spot {x: 3, y: 4}\nm.list [4, 5]\n"
                              "m.byte 5\nm.text $n: {\n");

    begin(MT_JOB_ANY_TYPE);
    assert_ok(mt_job_set(job, "mustt", "", &error) && mt_job_set(job, "n", "x", &error));
    assert_fails(read_job(text), "job.yaml: cannot set mustt: the job has no such input; did you");
    assert_contains(faults, "job.yaml:5:24: a: ");
}
END_TEST

START_TEST(the_way_a_file_is_saved_changes_nothing)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    char text[] = "\xEF\xBB\xBF\r\ninputs: {café: crème}\r\n\r\n"
                  "objects:\r\n  m: {use: glass}  \r\nsteps:\r\n"
                  "  - call: m.text\r\n    args: [$café]\r\n"
                  "  - call: m.bytes\r\n    args:\r\n      value: |\r\n        a\r\n        b\r\n"
                  "    expect: \"a\\nb\\n\"\r\n  - {call: m.fail, args: [é]}";
    char saved[1024];
    char *from = text;
    char *to = saved;
    size_t left = strlen(text);
    size_t room = sizeof saved;
    iconv_t converter = iconv_open(encodings[_i], "UTF-8");
    ck_assert_uint_eq(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    write_file("saved.yaml", saved, sizeof saved - room);
    begin(MT_JOB_ANY_TYPE);
    assert_ok(mt_job_read(job, "saved.yaml", &error));
    assert_fails(mt_job_run(job, &error), "saved.yaml:15:12: m.fail: é");
    assert_contains(results, "m.text crème\nm.bytes ");

    memset(to, 0, 2);
    begin(MT_JOB_ANY_TYPE);
    assert_fails(mt_job_read_text(job, "nul.yaml", saved, sizeof saved - room + 2, &error),
                 "nul.yaml:15:30: control characters are not allowed");
}
END_TEST

static char *nested(size_t depth)
{
    static char text[256];
    char *at = stpcpy(text, "steps: []\nx-a: &a ");
    memset(at, '[', depth);
    memset(at + depth, ']', depth);
    at[2 * depth] = '\0';
    return text;
}

START_TEST(a_german_locale_changes_nothing)
{
    char here[PATH_MAX];
    shell("localedef -i de_DE -f ISO-8859-1 ./comma");
    ck_assert(getcwd(here, sizeof here) && setenv("LOCPATH", here, 1) == 0);
    ck_assert(setlocale(LC_ALL, "comma") && *localeconv()->decimal_point == ',');
    assert_runs(STEPS "- {call: m.sum, args: [1.5, 1.25e-9], expect: 1.50000000125}\n"
                      "- {call: m.single, args: [0.1]}");
    ck_assert_str_eq(results, "m.sum 1.50000000125\nm.single 0.1\n");
    assert_wrong(STEPS "- {call: m.single, args: ['1,5']}", "expected float");
}
END_TEST

START_TEST(nesting_is_limited_through_aliases_too)
{
    assert_runs(nested(63));
    assert_wrong(nested(64), "2:72: lists and maps nest past the depth limit of 64");
    char text[512];
    (void)snprintf(text, sizeof text, "%s\nx-b: [*a]", nested(63));
    assert_wrong(text, "3:7: lists and maps nest past the depth limit");
}
END_TEST

START_TEST(expansion_is_limited_for_aliases_merges_and_inputs)
{
    char *text = calloc(1, 100000);
    for (int merge = 0; merge < 2; merge++) {
        char *at = stpcpy(text, "steps: []\nx-0: &a0 {a: b}\n");
        for (int i = 1; i < 30; i++)
            at +=
                sprintf(at, merge ? "x-%d: &a%d {<<: [*a%d, *a%d]}\n" : "x-%d: &a%d [*a%d, *a%d]\n",
                        i, i, i - 1, i - 1);
        assert_wrong(text, "expand past the limit");
    }
    char *at = stpcpy(text, "inputs: {many: [");
    for (int i = 0; i < 5000; i++) at = stpcpy(at, "1,");
    at = stpcpy(at, "]}\n" STEPS);
    for (int i = 0; i < 1000; i++) at = stpcpy(at, "- {call: m.list, args: [$many]}\n");
    assert_wrong(text, "expand past the limit");
    free(text);
}
END_TEST

START_TEST(a_flood_of_tag_directives_is_refused)
{
    shell("(seq 10000 | sed 's/.*/%%TAG !a&! b/'; echo '--- {steps: []}') > tags.yaml");
    begin(0);
    assert_fails(mt_job_read(job, "tags.yaml", &error), "tags.yaml:1:1: the job has too many %TAG");
}
END_TEST

START_TEST(a_file_that_is_missing_or_too_large_is_the_jobs_fault)
{
    begin(0);
    assert_fails(mt_job_read(job, "missing.yaml", &error),
                 "cannot read missing.yaml: No such file");
    ck_assert_int_eq(error.code, MT_ERROR_ARGUMENT);
    ck_assert_str_eq(mt_job_files(job)[0], "missing.yaml");
    shell("truncate -s 251M large.yaml");
    begin(0);
    assert_fails(mt_job_read(job, "large.yaml", &error), "large.yaml is past the limit");
    assert_fails(mt_job_read(job, "large.yaml", &error), "read already");
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_loop_test(tests, a_malformed_job_is_refused_with_its_place, 0, COUNT(malformed));
    tcase_add_test(tests, every_fault_is_reported_once);
    tcase_add_test(tests, keys_come_in_any_order);
    tcase_add_test(tests, own_keys_win_over_merged_ones_and_earlier_merges_over_later);
    tcase_add_test(tests, an_input_is_read_as_the_type_of_each_use);
    tcase_add_loop_test(tests, the_way_a_file_is_saved_changes_nothing, 0, 3);
    if (access("/usr/share/i18n/locales/de_DE", R_OK) == 0)
        tcase_add_test(tests, a_german_locale_changes_nothing);
    tcase_add_test(tests, nesting_is_limited_through_aliases_too);
    tcase_add_test(tests, expansion_is_limited_for_aliases_merges_and_inputs);
    tcase_add_test(tests, a_flood_of_tag_directives_is_refused);
    tcase_add_test(tests, a_file_that_is_missing_or_too_large_is_the_jobs_fault);
}
