#include "api.h"

static bool count_call(mt_invocation *call, void *count)
{
    ++*(int *)count;
    return mt_proceed(call);
}

static bool fail_afterwards(mt_invocation *call, void *unused)
{
    (void)unused;
    return mt_proceed(call) && mt_fail(call->error, MT_ERROR_USER, "vetoed");
}

static bool answer_seven(mt_invocation *call, void *unused)
{
    (void)unused;
    if (strcmp(call->method->name, "name") == 0)
        return mt_any_set(call->result, "", MT_ANY("seven"), call->error);
    return mt_any_set(call->result, "", MT_ANY(7), NULL) || mt_proceed(call);
}

START_TEST(a_proxy_has_all_of_its_objects_interfaces_and_owns_it)
{
    mt_object proxy = new_knife(_i);
    int count = 0;
    tool knife;
    titled title;
    long twice;
    assert_ok(mt_object_proxy(host, proxy, count_call, &count, &proxy, &error));
    assert_ok(mt_object_proxy(host, proxy, count_call, &count, &proxy, &error));
    assert_ok(mt_object_query(proxy, tool, &knife, &error));
    assert_ok(mt_query(knife, titled, &title, &error));
    ck_assert_int_eq(tool_add(knife, 1, -3), 98);
    ck_assert_int_eq(tool_paint(knife, NONE), -10);
    ck_assert_str_eq(named_name(tool_as_named(knife)), "knife");
    ck_assert_str_eq(titled_name(title), KIT_DIRECTORY);
    ck_assert_int_eq(count, 8);
    ck_assert(mt_has(knife, present) && !mt_has(knife, absent));
    assert_ok(mt_call(proxy, "twice", MT_ARGS(1), MT_AT(&twice), &error));
    ck_assert_int_eq(twice, 202);
    mt_object_drop(proxy);
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

START_TEST(a_failing_hook_releases_the_result)
{
    tool knife = {new_knife(SHORTCUTS)};
    tool proxy;
    named child;
    assert_ok(mt_proxy(host, mt_borrow(tool, knife), fail_afterwards, NULL, &proxy, &error));
    assert_fails(tool_spawn(proxy, &child, &error), "vetoed");
    ck_assert(!tool_spawn(proxy, &child, NULL) && !child.object.table);
    ck_assert_int_eq(tool_add(proxy, 1, 1), 0);
    mt_drop(proxy);
    ck_assert_int_eq(objects_alive(), 1);
    mt_drop(knife);
}
END_TEST

START_TEST(a_mock_answers_and_can_be_injected)
{
    tool mock;
    named echo;
    assert_ok(mt_mock(host, tool, answer_seven, NULL, &mock, &error));
    ck_assert(mt_has(mock, absent));
    ck_assert_int_eq(tool_add(mock, 1, 1), 7);
    assert_fails(tool_flush(mock, &error), "the mock has no answer for flush");
    const mt_setting source = {"source", mt_any_of(host, tool, &mock)};
    const mt_options options = {NULL, &source, 1};
    assert_ok(mt_create(host, named, "echo", &options, &echo, &error));
    ck_assert_str_eq(named_name(echo), "seven");
    assert_fails(mt_succeed(mock, &mock, &error), "no successor");
    mt_drop(echo);
    mt_drop(mock);
}
END_TEST

void add_proxy_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_proxy_has_all_of_its_objects_interfaces_and_owns_it, 0,
                        ENGINE_COUNT);
    tcase_add_test(tests, a_failing_hook_releases_the_result);
    tcase_add_test(tests, a_mock_answers_and_can_be_injected);
}
