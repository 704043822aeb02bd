/* Fat pointers: holds, optional methods, conversions and the host's own types. */
#include <mortise/plugin.h>

#include "api.h"

static mt_str uint8_t_name(const uint8_t *self) { return *self ? "some" : "none"; }
MT_IMPL(uint8_t, named);
MT_IMPL(uint8_t, titled);

_Static_assert(sizeof(tool) == 2 * sizeof(void *), "a fat pointer is two words");

START_TEST(an_absent_method_is_zero_an_error_or_its_default)
{
    tool knife = {new_knife(SHORTCUTS)};
    ck_assert(mt_has(knife, present) && !mt_has(knife, absent) && !mt_has(knife, twice));
    ck_assert(!mt_has((tool){0}, present));
    ck_assert_int_eq(tool_present(knife), 100);
    ck_assert(tool_absent(knife).y == 0);
    assert_fails(tool_flush(knife, &error), "optional method flush");
    ck_assert_int_eq(tool_twice(knife, 1), 202);
    mt_drop(knife);
}
END_TEST

START_TEST(only_the_last_owner_destroys)
{
    tool knife = {new_knife(SHORTCUTS)};
    named name;
    assert_ok(mt_query(knife, named, &name, &error));
    mt_drop(name);
    mt_drop(mt_borrow(tool, knife));
    mt_drop(mt_retain(tool, knife));
    mt_drop(tool_as_named(knife));
    assert_ok(mt_share(&knife, &error));
    tool second = mt_retain(tool, knife);
    mt_drop(knife);
    ck_assert_int_eq(objects_alive(), 1);
    ck_assert_int_eq(tool_add(second, 0, 0), 100);
    mt_drop(second);
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

START_TEST(a_query_gives_the_same_answer_every_time)
{
    tool knife = {new_knife(SHORTCUTS)};
    for (int again = 0; again < 3; again++) {
        titled title;
        census clerk;
        assert_ok(mt_query(knife, titled, &title, &error));
        ck_assert_str_eq(titled_name(title), KIT_DIRECTORY);
        ck_assert(!mt_query(knife, census, &clerk, NULL) && !clerk.object.self);
        assert_fails(mt_query(knife, census, &clerk, &error), "knife does not implement census");
    }
    mt_drop(knife);
}
END_TEST

START_TEST(an_object_that_a_plugin_makes_outlives_its_maker)
{
    tool knife = {new_knife(SHORTCUTS)};
    named child;
    assert_ok(tool_spawn(knife, &child, &error));
    mt_drop(knife);
    ck_assert_str_eq(named_name(child), "a child");
    ck_assert_int_eq(objects_alive(), 1);
    mt_drop(child);
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

START_TEST(a_plugin_calls_back_into_a_value_on_the_hosts_stack)
{
    tool knife = {new_knife(SHORTCUTS)};
    uint8_t number = 8;
    named name = mt_coerce(uint8_t, named, &number);
    titled title;
    tool no_tool;
    mt_str text;
    ck_assert(name.object.table->size == 1 && name.object.table->align == 1);
    ck_assert_str_eq(tool_greet(knife, name), "some");
    assert_ok(mt_query(name, titled, &title, &error));
    assert_fails(mt_query(name, tool, &no_tool, &error), "uint8_t does not implement tool");
    assert_fails(mt_call(name.object, "name", MT_NO_ARGS, MT_AT(&text), &error), "mt_bind");

    assert_ok(mt_bind(host, &name, &error));
    ck_assert(tool_is_titled(knife, name));
    assert_ok(mt_call(name.object, "name", MT_NO_ARGS, MT_AT(&text), &error));
    ck_assert_str_eq(text, "some");
    ck_assert_ptr_eq(mt_any_as(host, mt_object_value(name.object), uint8_t, &error), &number);
    mt_drop(name);
    mt_drop(knife);
}
END_TEST

START_TEST(the_hosts_own_types_are_created_by_name)
{
    named zero;
    assert_ok(mt_create(host, named, "uint8_t", NULL, &zero, &error));
    ck_assert_str_eq(named_name(zero), "none");
    ck_assert_uint_eq(mt_class_of(zero.object)->implementation_count, 2);
    mt_drop(zero);
}
END_TEST

void add_object_tests(TCase *tests)
{
    tcase_add_test(tests, an_absent_method_is_zero_an_error_or_its_default);
    tcase_add_test(tests, only_the_last_owner_destroys);
    tcase_add_test(tests, a_query_gives_the_same_answer_every_time);
    tcase_add_test(tests, an_object_that_a_plugin_makes_outlives_its_maker);
    tcase_add_test(tests, a_plugin_calls_back_into_a_value_on_the_hosts_stack);
    tcase_add_test(tests, the_hosts_own_types_are_created_by_name);
}
