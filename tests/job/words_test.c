/* One call, given as the words of a command line. */
#include "harness.h"

typedef struct command {
    const char *call, *options[3], *words[4];
    const char *outcome;
} command;

static const command sound[] = {
    {"glass.text", {0}, {"$a: [b, 'c'"}, "glass.text $a: [b, 'c'\n"},
    {"glass.text", {0}, {"a=b"}, "glass.text a=b\n"},
    {"glass.text", {0}, {"value=value=@b"}, "glass.text value=@b\n"},
    {"glass.text", {0}, {""}, "glass.text \n"},
    {"glass.divide", {0}, {"2", "a=7"}, "glass.divide 3 1\n"},
    {"glass.spot", {0}, {"{x: -1, y: 2}"}, "glass.spot {x: -1, y: 2}\n"},
    {"glass.hoard", {0}, {"[$a, b]"}, "glass.hoard [\"$a\", \"b\"]\n"},
    {"glass.mode", {0}, {"[WRITE]"}, "glass.mode WRITE\n"},
    {"glass.shout", {0}, {"@five"}, "glass.shout 5 "},
    {"glass.shout", {0}, {"value=@-"}, "glass.shout 5 "},
    {"glass.shout", {0}, {"{size: 3}"}, "glass.shout 3 "},
    {"glass.bump", {0}, {"{use: tally, with: {start: 4, next: tally}}"}, "glass.bump 5\n"},
    {"tally.counter.name", {"log=a/b"}, {0}, "tally.counter.name a/b\n"},
    {"tally.named.name", {"origin={x: 0, y: 1}"}, {0}, "tally.named.name above\n"},
    {"relay.add", {"maker=glass", "step=2"}, {"1"}, "relay.add 3\n"},
};

static bool read_command(const command *line)
{
    begin(MT_JOB_ANY_TYPE | MT_JOB_FILES);
    return mt_job_read_call(job, line->call, line->options, line->words, &error);
}

START_TEST(a_word_is_read_as_its_parameter_needs)
{
    write_text("five", "12345");
    ck_assert(freopen("five", "r", stdin));
    assert_ok(read_command(&sound[_i]) && mt_job_run(job, &error));
    assert_contains(results, sound[_i].outcome);
}
END_TEST

static const command wrong[] = {
    {"glass", {0}, {0}, "expected TYPE.METHOD, not \"glass\""},
    {"glas.text", {0}, {"a"}, "did you mean glass?"},
    {"glass.txet", {0}, {"a"}, "did you mean text?"},
    {"glass.sum", {0}, {"1"}, "missing the argument b"},
    {"glass.sum", {0}, {"1", "2", "3"}, "too many arguments"},
    {"glass.sum", {0}, {"a=1", "a=2"}, "a is given twice"},
    {"glass.byte", {0}, {"valeu=1"}, "unknown parameter valeu; did you mean value?"},
    {"glass.spot", {0}, {"{x: 1"}, "{x: 1 is no YAML value"},
    {"glass.spot", {0}, {"{x: 1, x: 2, y: 3}"}, "duplicate key x"},
    {"glass.list", {0}, {""}, "expected numbers, as a list"},
    {"glass.bytes", {0}, {"@gone"}, "value: cannot read gone: No such file"},
    {"glass.bytes", {0}, {"@."}, "value: cannot read .: Is a directory"},
    {"tally.add", {"start"}, {"1"}, "expected FIELD=VALUE"},
    {"tally.add", {"start=1", "start=2"}, {"1"}, "duplicate key start"},
    {"tally.add", {"next=glass"}, {"1"}, "which glass does not implement"},
};

START_TEST(a_wrong_command_line_is_refused_with_no_place_in_a_file)
{
    assert_fails(read_command(&wrong[_i]), wrong[_i].outcome);
    ck_assert_int_eq(error.code, MT_ERROR_ARGUMENT);
    ck_assert(!strstr(faults, ":1:"));
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_loop_test(tests, a_word_is_read_as_its_parameter_needs, 0, COUNT(sound));
    tcase_add_loop_test(tests, a_wrong_command_line_is_refused_with_no_place_in_a_file, 0,
                        COUNT(wrong));
}
