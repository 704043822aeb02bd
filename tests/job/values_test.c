/* How each kind of type is written in a job, passed between steps and compared. */
#include "harness.h"

static const struct {
    const char *steps, *results;
} sound[] = {
    {"- {call: m.text, args: [no]}\n- {call: m.text, args: [1.10]}\n- {call: m.text, args: [007]}",
     "m.text no\nm.text 1.10\nm.text 007\n"},
    {"- {call: m.text, args: ['$m']}\n- {call: m.text, args: [costs $5]}\n"
     "- {call: m.text, args: [$5]}\n- {call: m.text, args: [!!str $m]}",
     "m.text $m\nm.text costs $5\nm.text $5\nm.text $m\n"},
    {"- {call: m.large, args: {value: -9223372036854775808}}", "m.large -9223372036854775808\n"},
    {"- {call: m.byte, args: ['0xff'], expect: 255}", "m.byte 255\n"},
    {"- {call: m.single, args: [0.1], expect: 0.1}", "m.single 0.1\n"},
    {"- {call: m.sum, args: [0.1, 0.2], expect: 0.3, within: 1e-9}", "m.sum 0.30000000000000004\n"},
    {"- {call: m.sum, args: [.inf, -.inf], expect: .nan}", NULL},
    {"- {call: m.tint, args: [GREEN]}\n- {call: m.sky, args: [7]}", "m.tint GREEN\nm.sky 7\n"},
    {"- {call: m.mode, args: [[READ, WRITE]], expect: READ|WRITE}\n"
     "- {call: m.mode, args: [[]], expect: 0}",
     NULL},
    {"- {call: m.warmth, args: [21], as: t}\n- {call: m.warmth, args: [$t]}",
     "m.warmth 21\nm.warmth 21\n"},
    {"- {call: m.spot, args: [{y: 2, x: 1}], as: p}\n- {call: m.sum, args: [$p.x, $p.y]}",
     "m.spot {x: 1, y: 2}\nm.sum 3\n"},
    {"- call: m.pack\n"
     "  args: [&p {tag: abc, box: [{x: 1, y: 2}, {x: 3, y: 4}], note: hi, sizes: [5, 6]}]\n"
     "  expect: *p\n  as: p\n"
     "- call: m.sum\n  args:\n  - $p.box[1].y\n  - $p.sizes[1]\n  expect: 10\n"
     "- {call: m.pack, args: [$p], expect: $p}",
     NULL},
    {"- {call: m.bytes, args: [\"a\\0b\"], expect: {hex: 61 00 62}}\n"
     "- {call: m.bytes, args: [!!binary YQBi], expect: {base64: YQBi}}\n"
     "- {call: m.bytes, args: [{base64: YQ==}], expect: a}\n"
     "- {call: m.bytes, args: [{hex: Ff}], expect: {hex: fF}}\n"
     "- {call: m.bytes, args: [''], expect: {hex: ''}}",
     NULL},
    {"- {call: m.text, args: [one], as: a}\n- {call: m.text, args: [two]}\n"
     "- {call: m.bytes, args: [$a], expect: one}",
     NULL},
    {"- {call: m.divide, args: [7, 2], out: {rest: {expect: 1, as: r}}}\n"
     "- {call: m.divide, args: {b: 1, a: $r}}",
     "m.divide 3 1\nm.divide 1 0\n"},
    {"- {call: m.spot, args: [{x: 1, y: 2}], as: p}\n- {call: m.swap, args: [$p]}\n"
     "- {call: m.spot, args: [$p]}",
     "m.spot {x: 1, y: 2}\nm.swap {x: 2, y: 1}\nm.spot {x: 1, y: 2}\n"},
    {"- {call: m.shout, args: [{size: 2}], out: {value: {expect: \"!\\0\"}}}\n"
     "- {call: m.shout, args: [&t abc], out: {value: {as: loud}}}\n"
     "- {call: m.bytes, args: [*t], expect: abc, as: quiet}\n- {call: m.shout, args: [$quiet]}\n"
     "- {call: m.bytes, args: [$quiet], expect: abc}\n"
     "- {call: m.bytes, args: [$loud], expect: '!bc'}",
     NULL},
    {"- {call: m.list, args: [[1, 2]], as: l}\n- {call: m.increment, args: [$l]}\n"
     "- {call: m.increment, args: [{size: 1}]}\n- {call: m.list, args: [$l]}",
     "m.list [1, 2]\nm.increment [2, 3]\nm.increment [1]\nm.list [1, 2]\n"},
    {"- {call: m.hoard, args: [[a, b]], as: w}\n- {call: m.hoard, args: [$w], expect: [a, b]}\n"
     "- {call: m.hoard, args: [$w], expect: $w}\n- {call: m.hoard, args: [[]], expect: []}",
     NULL},
    {"- {call: m.post, args: [{stamp: 1, body: dear}], as: l}\n"
     "- {call: m.post, args: [$l], expect: {stamp: 1, body: dear}}\n"
     "- {call: m.text, args: [$l.body], expect: dear}",
     NULL},
    {"- {call: m.first_file, args: [[]], expect: null}\n- {call: m.text, args: [null], expect: "
     "null}",
     NULL},
    {"- {call: m.open, as: c}\n- {call: m.advance, args: [$c]}\n"
     "- {call: m.advance, args: [$c], expect: 2}",
     NULL},
    {"- {call: m.byte, args: [1], as: n}\n- {call: m.sum, args: [$n, $n], as: n}\n"
     "- {call: m.sum, args: [$n, 0.5]}",
     "m.byte 1\nm.sum 2\nm.sum 2.5\n"},
    {"- {call: m.fail, args: [key not found], expect_error: not found}\n"
     "- {call: m.absent, expect_error: absent}",
     NULL},
};

START_TEST(values_arrive_as_their_declared_type)
{
    char text[1024];
    (void)snprintf(text, sizeof text, STEPS "%s", sound[_i].steps);
    assert_runs(text);
    if (sound[_i].results) ck_assert_str_eq(results, sound[_i].results);
}
END_TEST

typedef struct refusal {
    const char *steps, *fault;
} refusal;

static const refusal wrong[] = {
    {"- {call: m.byte, args: [256]}", "job.yaml:3:25: value: "},
    {"- {call: m.large, args: [1.5]}", "job.yaml:3:26: value: "},
    {"- {call: m.single, args: [1e39]}", "job.yaml:3:27: value: "},
    {"- {call: m.tint, args: [GREN]}", "did you mean GREEN?"},
    {"- {call: m.byte, args: [[1]]}", "value: expected uint8_t, not a list"},
    {"- {call: m.text, args: {value: }}", "value has no value; write \"\" for empty text"},
    {"- {call: m.text, args: [\"a\\0b\"]}", "3:25: value: text cannot have a NUL in it"},
    {"- {call: m.spot, args: [{x: 1}]}", "3:25: point lacks the field y"},
    {"- {call: m.spot, args: [{x: 1, y: 2, depth: 3}]}",
     "3:38: unknown field depth; expected x or y"},
    {"- {call: m.spot, args: [3]}", "expected point, as a map"},
    {"- {call: m.pack, args: [{tag: a, box: [], note: b, sizes: []}]}", "as a list of 2"},
    {"- {call: m.pack, args: [{tag: far too long}]}", "3:31: tag: "},
    {"- {call: m.bytes, args: [{hex: abc}]}", "ends in the middle of a byte"},
    {"- {call: m.bytes, args: [{base64: YQ=Q}]}", "character 4 is not base64"},
    {"- {call: m.bytes, args: [{hex: ab, base64: YQ}]}", "a map with one key"},
    {"- {call: m.bytes, args: [{form_file: x}]}", "did you mean from_file?"},
    {"- {call: m.shout, args: [{size: 9999999999}]}", "past the limit"},
    {"- {call: m.sum, args: [1]}", "missing the argument b for double sum(double a, double b)"},
    {"- {call: m.sum, args: [1, 2, 3]}", "3:30: too many arguments"},
    {"- {call: m.byte, args: {valeu: 1}}", "unknown parameter valeu; did you mean value?"},
    {"- {call: m.byte, args: 1}", "such as [1]"},
    {"- {call: m.divide, args: {a: 1, b: 1, rest: 0}}", "rest is an output"},
    {"- {call: m.divide, args: [1, 1], out: {a: {as: x}}}", "divide does not write to a"},
    {"- {call: m.swap, args: [{x: 1, y: 2}], as: p}", "returns nothing; name what it writes"},
    {"- {call: m.poke, args: [0]}", "address holds a native pointer, which only C can pass"},
    {"- {call: m.advance, args: [0]}", "cursor is a handle"},
    {"- {call: m.absent}", "glass does not implement the optional method absent"},
    {"- {call: m.open, save: f}", "cannot be saved"},
    {"- {call: m.byte, args: [1], within: 1}", "within needs expect"},
    {"- {call: m.byte, args: [1], expect: one}", "3:37: expect: "},
    {"- {call: m.fail, args: [a], expect: 1, expect_error: a}", "has no result to use"},
    {"- {call: m.warmth, args: [1], as: t}\n- {call: m.length, args: [$t]}", "4:27: value: "},
    {"- {call: m.text, args: [a], as: t}\n- {call: m.byte, args: [$t]}", "4:25: value: "},
    {"- {call: m.byte, args: [$late]}\n- {call: m.byte, args: [1], as: late}", "unknown name late"},
    {"- {call: m.byte, args: [$m]}", "$m is an object"},
    {"- {call: m.open, as: m}", "m already names an object"},
    {"- {call: m.spot, args: [{x: 1, y: 2}], as: p}\n- {call: m.sum, args: [$p.z, 1]}",
     "point has no field z"},
    {"- {call: m.byte, args: [1], as: n}\n- {call: n.add}", "uint8_t is no object"},
};

START_TEST(a_wrong_value_is_refused_before_any_call)
{
    char text[1024];
    (void)snprintf(text, sizeof text, STEPS "%s", wrong[_i].steps);
    assert_wrong(text, wrong[_i].fault);
}
END_TEST

#define TEN "0123456789"

static const refusal unmet[] = {
    {"- {call: m.sum, args: [0.1, 0.2], expect: 0.3}",
     "job.yaml:3:43: m.sum: expected 0.3, got 0.30000000000000004"},
    {"- {call: m.sum, args: [1, 1], expect: 2.2, within: 0.1}", "expected 2.2, got 2"},
    {"- {call: m.sum, args: [1, .nan], expect: 1, within: .inf}", "expected 1, got "},
    {"- {call: m.text, args: ['a '], expect: a}", "expected \"a\", got \"a \""},
    {"- {call: m.first_file, args: [[]], expect: ''}", "expected \"\", got null"},
    {"- {call: m.spot, args: [{x: 1, y: 2}], expect: {x: 1, y: 3}}",
     "expected {x: 1, y: 3}, got {x: 1, y: 2}; they differ at .y"},
    {"- {call: m.list, args: [[1, 2]], expect: [1]}", "expected [1], got [1, 2]"},
    {"- {call: m.hoard, args: [[a, " TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
         TEN TEN TEN TEN ", b]], expect: [z, y, b]}",
     "m.hoard at [0]: expected \"z\", got \"a\""},
    {"- {call: m.bytes, args: [" TEN TEN TEN TEN TEN TEN "a], expect: " TEN TEN TEN TEN TEN TEN
     "bc}",
     "(61 bytes); they differ from byte 60"},
    {"- {call: m.divide, args: [7, 2], out: {rest: {expect: 0}}}", "rest: expected 0, got 1"},
    {"- {call: m.fail, args: [broken]}", "job.yaml:3:10: m.fail: broken"},
    {"- {call: m.fail, args: [''], expect_error: gone}", "\"gone\", but it succeeded"},
    {"- {call: m.fail, args: [broken], expect_error: gone}", "error \"gone\", got \"broken\""},
    {"- {call: m.fail, args: [\"\\e[2J\\n\\u009b\"]}", "m.fail: ?[2J???\n"},
    {"- {call: m.large, args: [300], as: n}\n- {call: m.byte, args: [$n]}", "4:25: value: "},
    {"- {call: m.list, args: [[1]], as: l}\n- call: m.byte\n  args:\n  - $l[1]", "6:5: $l[1]: "},
};

START_TEST(a_failed_step_says_what_it_found)
{
    char text[1024];
    (void)snprintf(text, sizeof text, STEPS "%s", unmet[_i].steps);
    assert_run_fails(text, unmet[_i].fault);
}
END_TEST

START_TEST(values_are_released_after_their_last_use)
{
    char text[8192] = STEPS "- {call: m.bytes, args: [seed], as: v0}\n";
    for (int i = 0; i < 50; i++)
        (void)sprintf(text + strlen(text),
                      "- {call: m.bytes, args: [$v%d], as: v%d, expect: seed}\n"
                      "- {call: m.bytes, args: [unused], as: u%d}\n",
                      i, i + 1, i);
    assert_runs(text);
    ck_assert_int_eq(most_live_bytes, 2);
}
END_TEST

/* A model of named integers, against a job that names, renames and reads them at random. */
START_TEST(a_reference_gives_the_latest_value_of_its_name)
{
    enum { NAMES = 5 };
    uint64_t seed = (uint64_t)_i;
    char text[16384] = STEPS;
    unsigned values[NAMES] = {0};
    for (unsigned step = 1; step <= 200; step++) {
        const unsigned read = random_next(&seed) % NAMES;
        const unsigned written = random_next(&seed) % NAMES;
        char *end = text + strlen(text);
        if (values[read] && random_next(&seed) % 3) {
            (void)sprintf(end, "- {call: m.bytes, args: [$n%u], expect: %u, as: n%u}\n", read,
                          values[read], written);
            values[written] = values[read];
        } else {
            (void)sprintf(end, "- {call: m.bytes, args: [%u], as: n%u}\n", step, written);
            values[written] = step;
        }
    }
    assert_runs(text);
    assert_ok(mt_job_run(job, &error));
    ck_assert_int_le(most_live_bytes, NAMES + 1);
}
END_TEST

void add_tests(TCase *tests)
{
    add_harness(tests);
    tcase_add_loop_test(tests, values_arrive_as_their_declared_type, 0, COUNT(sound));
    tcase_add_loop_test(tests, a_wrong_value_is_refused_before_any_call, 0, COUNT(wrong));
    tcase_add_loop_test(tests, a_failed_step_says_what_it_found, 0, COUNT(unmet));
    tcase_add_test(tests, values_are_released_after_their_last_use);
    tcase_add_loop_test(tests, a_reference_gives_the_latest_value_of_its_name, 0, 10);
}
