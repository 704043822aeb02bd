/* Calls by name. Each test runs once for each engine. */
#include "api.h"

START_TEST(arguments_and_results_arrive)
{
    mt_object knife = new_knife(_i);
    long sum;
    point from = {1, 2};
    point to;
    const mt_method *add = mt_method_find(knife, "add", &error);
    for (long i = 0; i < 3; i++) {
        assert_ok(mt_method_call(add, knife, MT_ARGS(i, (int8_t)-7), MT_AT(&sum), &error));
        ck_assert_int_eq(sum, 93 + i);
    }
    assert_ok(mt_call(knife, "move", MT_ARGS(mt_any_of(host, point, &from), 0.5),
                      mt_any_of(host, point, &to), &error));
    ck_assert(to.x == 1.5 && to.y == 2.5);
    mt_object_drop(knife);
}
END_TEST

START_TEST(pointers_and_slices_reach_the_callers_memory)
{
    mt_object knife = new_knife(_i);
    point at = {4, 5};
    double x = 0;
    int count = 1;
    float values[] = {1, 2};
    samples all = {values, 2};
    size_t size;
    assert_ok(mt_call(knife, "split",
                      MT_ARGS(mt_any_of(host, point, &at), MT_AT(&x), MT_AT(&count)), MT_NO_RESULT,
                      &error));
    ck_assert(x == 4 && count == 2);
    assert_ok(
        mt_call(knife, "amplify", MT_ARGS(mt_any_of(host, samples, &all)), MT_NO_RESULT, &error));
    ck_assert(values[0] == 100 && values[1] == 200);
    assert_ok(mt_call(knife, "measure", MT_ARGS("four"), MT_AT(&size), &error));
    ck_assert_uint_eq(size, 4);
    mt_object_drop(knife);
}
END_TEST

START_TEST(a_wrong_call_says_what_was_expected_and_calls_nothing)
{
    mt_object knife = new_knife(_i);
    double real = 0;
    float narrow = 0;
    int count = 0;
    point at = {0, 0};
    color wrong = (color)7;
    assert_fails(mt_call(knife, "ad", MT_ARGS(1, 2), MT_NO_RESULT, &error), "did you mean add?");
    assert_fails(mt_call(knife, "add", MT_ARGS(1), MT_NO_RESULT, &error),
                 "expected 2 arguments, got 1: long add(long a, int8_t b)");
    assert_fails(mt_call(knife, "add", MT_ARGS(1, 1.0), MT_NO_RESULT, &error),
                 "add(b): expected int8_t, got double");
    assert_fails(mt_call(knife, "add", MT_ARGS(1, 128), MT_NO_RESULT, &error),
                 "from -128 to 127), got 128");
    assert_fails(mt_call(knife, "add", MT_ARGS(1, 1), MT_AT(&real), &error),
                 "expected a result of type long, got double");
    assert_fails(mt_call(knife, "feel", MT_ARGS(20), MT_NO_RESULT, &error),
                 "expected temperature, got int");
    for (int again = 0; again < 2; again++)
        assert_fails(
            mt_call(knife, "paint", MT_ARGS(mt_any_of(host, color, &wrong)), MT_AT(&count), &error),
            "one of RED, GREEN, NONE), got 7");
    assert_fails(mt_call(knife, "split",
                         MT_ARGS(mt_any_of(host, point, &at), MT_AT(&narrow), MT_AT(&count)),
                         MT_NO_RESULT, &error),
                 "split(x): expected a variable of type double");
    assert_fails(mt_call((mt_object){0}, "add", MT_NO_ARGS, MT_NO_RESULT, &error), "empty");
    ck_assert_int_eq(calls_made(), 0);
    mt_object_drop(knife);
}
END_TEST

START_TEST(a_fallible_method_gives_its_result_or_its_error)
{
    mt_object knife = new_knife(_i);
    mt_owned_str text;
    assert_ok(mt_call(knife, "repeat", MT_ARGS("ab", 3), MT_AT(&text), &error));
    ck_assert_str_eq(text.data, "ababab");
    mt_release(&text);
    memset(&text, 1, sizeof text);
    assert_fails(mt_call(knife, "repeat", MT_ARGS("ab", -1), MT_AT(&text), &error),
                 "cannot repeat -1 times");
    ck_assert_int_eq(error.code, MT_ERROR_USER);
    ck_assert_ptr_null(text.data);
    ck_assert(!mt_call(knife, "repeat", MT_ARGS("ab", -1), MT_NO_RESULT, NULL));
    mt_object_drop(knife);
}
END_TEST

START_TEST(a_discarded_result_is_released)
{
    mt_object knife = new_knife(_i);
    assert_ok(mt_call(knife, "spawn", MT_NO_ARGS, MT_NO_RESULT, &error));
    assert_ok(mt_call(knife, "repeat", MT_ARGS("ab", 3), MT_NO_RESULT, &error));
    ck_assert_int_eq(objects_alive(), 1);
    mt_object_drop(knife);
}
END_TEST

START_TEST(an_absent_method_fails_unless_it_has_a_default)
{
    mt_object knife = new_knife(_i);
    long twice;
    assert_fails(mt_call(knife, "absent", MT_NO_ARGS, MT_NO_RESULT, &error),
                 "knife does not implement the optional method absent");
    ck_assert_int_eq(error.code, MT_ERROR_ABSENT);
    assert_ok(mt_call(knife, "twice", MT_ARGS(1), MT_AT(&twice), &error));
    ck_assert_int_eq(twice, 202);
    mt_object_drop(knife);
}
END_TEST

START_TEST(long_names_are_compared_in_full)
{
    mt_object knife = new_knife(_i);
    int which;
    assert_ok(
        mt_call(knife, "a_name_of_MORE_than_sixteen_bytes", MT_NO_ARGS, MT_AT(&which), &error));
    ck_assert_int_eq(which, 2);
    assert_ok(
        mt_call(knife, "a_name_of_more_than_sixteen_bytes", MT_NO_ARGS, MT_AT(&which), &error));
    ck_assert_int_eq(which, 1);
    assert_fails(
        mt_call(knife, "a_name_of_less_than_sixteen_bytes", MT_NO_ARGS, MT_AT(&which), &error),
        "has no method");
    assert_fails(mt_call(knife, "", MT_NO_ARGS, MT_NO_RESULT, &error), "has no method");
    assert_fails(mt_call(knife, "requires named", MT_NO_ARGS, MT_NO_RESULT, &error), "no method");
    mt_object_drop(knife);
}
END_TEST

START_TEST(a_shared_name_needs_its_interface_only_if_the_functions_differ)
{
    mt_object knife = new_knife(MANIFEST);
    mt_object echo;
    mt_str name;
    assert_fails(mt_call(knife, "name", MT_NO_ARGS, MT_AT(&name), &error),
                 "two methods named name: write ");
    assert_ok(mt_call(knife, "titled.name", MT_NO_ARGS, MT_AT(&name), &error));
    ck_assert_str_eq(name, KIT_DIRECTORY);
    assert_ok(mt_host_provide(host, "source", knife, &error));
    assert_ok(mt_object_create(host, "echo", NULL, &echo, &error));
    assert_ok(mt_call(echo, "name", MT_NO_ARGS, MT_AT(&name), &error));
    ck_assert_str_eq(name, "knife");
    mt_object_drop(echo);
    mt_object_drop(knife);
}
END_TEST

START_TEST(a_found_method_serves_every_type_of_its_interface)
{
    mt_object knife = new_knife(_i);
    named strict;
    mt_str name;
    const mt_method *method = mt_method_find(knife, "named.name", &error);
    assert_ok(mt_create(host, named, "strict", MT_WITH("file=a.txt"), &strict, &error));
    assert_ok(mt_method_call(method, strict.object, MT_NO_ARGS, MT_AT(&name), &error));
    ck_assert_str_eq(name, "a.txt");
    assert_ok(
        mt_call(knife, "greet", MT_ARGS(mt_any_of(host, named, &strict)), MT_AT(&name), &error));
    ck_assert_str_eq(name, "a.txt");
    assert_fails(mt_method_call(mt_method_find(knife, "add", &error), strict.object, MT_ARGS(1, 1),
                                MT_NO_RESULT, &error),
                 "strict does not implement tool");
    mt_drop(strict);
    mt_object_drop(knife);
}
END_TEST

void add_call_tests(TCase *tests)
{
    const TTest *const for_each_engine[] = {arguments_and_results_arrive,
                                            pointers_and_slices_reach_the_callers_memory,
                                            a_wrong_call_says_what_was_expected_and_calls_nothing,
                                            a_fallible_method_gives_its_result_or_its_error,
                                            a_discarded_result_is_released,
                                            an_absent_method_fails_unless_it_has_a_default,
                                            long_names_are_compared_in_full,
                                            a_found_method_serves_every_type_of_its_interface};
    for (size_t i = 0; i < sizeof for_each_engine / sizeof *for_each_engine; i++)
        tcase_add_loop_test(tests, for_each_engine[i], 0, ENGINE_COUNT);
    tcase_add_test(tests, a_shared_name_needs_its_interface_only_if_the_functions_differ);
}
