/* Options, constructors, factories and services. */
#include "api.h"

static const char *fields_of(mt_object object)
{
    return printed(mt_object_value(object), MT_FORMAT_TEXT);
}

START_TEST(an_object_takes_defaults_then_options_and_keeps_its_own_text)
{
    char option[] = "text=a=b";
    point path[] = {{1, 2}};
    points slice = {path, 1};
    const mt_setting setting = {"path", mt_any_of(host, points, &slice)};
    const mt_options options = {(const char *[]){option, "origin.y=2.5", NULL}, &setting, 1};
    tool knife;
    assert_ok(mt_create(host, tool, "knife", &options, &knife, &error));
    memset(option, 'x', sizeof option);
    path[0].x = 9;
    ck_assert_str_eq(fields_of(knife.object), "{base: 100, text: \"a=b\", origin: {x: 0, y: 2.5}, "
                                              "path: [{x: 1, y: 2}], uses: 0}");
    ck_assert_uint_eq((uintptr_t)knife.object.self % 64, 0);
    mt_drop(knife);
}
END_TEST

START_TEST(a_wrong_option_is_named_and_no_constructor_runs)
{
    static const char *const cases[][2] = {
        {"bse=1", "knife has no option bse (it has base, text, origin, path); did you mean base?"},
        {"uses=1", "has no option uses"},
        {"base=101", "option base: 101 is out of range: expected -5 to 100"},
        {"base=-6", "-6 is out of range"},
        {"base=1.5", "expected int (a whole number"},
        {"base", "expected an option as name=value"},
        {"origin=1", "expected point"},
        {"origin.z=1", "point has no field z"}};
    tool knife;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        memset(&knife, 1, sizeof knife);
        assert_fails(mt_create(host, tool, "knife", MT_WITH(cases[i][0]), &knife, &error),
                     cases[i][1]);
        mt_drop(knife);
    }
    assert_fails(mt_create(host, tool, "knife", MT_WITH("base=1", "base=2"), &knife, &error),
                 "twice");
    assert_fails(mt_object_create(host, "strict", NULL, &knife.object, &error),
                 "the option file is required: where to write");
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

START_TEST(a_failed_constructor_gives_its_error_and_no_destructor_runs)
{
    tool knife;
    assert_fails(mt_create(host, tool, "knife", MT_WITH("base=13"), &knife, &error),
                 "knife: unlucky");
    ck_assert_int_eq(error.code, MT_ERROR_USER + 13);
    assert_fails(mt_create(host, tool, "knife", MT_WITH("base=14"), &knife, &error),
                 "gave no reason");
    mt_factory *factory = mt_factory_new(host, tool, "knife", MT_WITH("base=13"), &error);
    assert_fails(mt_make(factory, tool, &knife, &error), "knife: unlucky");
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

START_TEST(a_wrong_type_name_or_interface_is_explained)
{
    tool knife;
    assert_fails(mt_create(host, tool, "knfe", NULL, &knife, &error), "did you mean knife?");
    ck_assert_int_eq(error.code, MT_ERROR_NOT_FOUND);
    assert_fails(mt_create(host, tool, "strict_type", NULL, &knife, &error), "no plugin offers");
    ck_assert_str_eq(mt_host_class(host, "strict", &error)->type->name, "strict");
    assert_fails(mt_create(host, tool, "child", NULL, &knife, &error), "no plugin offers");
    assert_fails(mt_create(host, tool, "clerk", NULL, &knife, &error),
                 "clerk does not implement tool (test.tool 1); it implements test.census");
    assert_fails(mt_host_scan(host, "nowhere", &error), "nowhere: cannot read the directory");
}
END_TEST

START_TEST(a_thousand_objects_share_one_table)
{
    static tool knives[1000];
    mt_factory *factory = mt_factory_new(host, tool, "knife", MT_WITH("text=mine"), &error);
    assert_ok(mt_create(host, tool, "knife", NULL, &knives[0], &error));
    for (size_t i = 1; i < 1000; i++) {
        assert_ok(mt_make(factory, tool, &knives[i], &error));
        ck_assert(knives[i].object.table == knives[0].object.table &&
                  (uintptr_t)knives[i].object.self % 64 == 0);
    }
    ck_assert_str_eq(named_name(tool_as_named(knives[999])), "mine");
    ck_assert_int_eq(objects_alive(), 1000);
    for (size_t i = 0; i < 1000; i++) mt_drop(knives[i]);
    ck_assert_int_eq(objects_alive(), 0);

    named other;
    assert_fails(mt_make(factory, named, &other, &error), "was made for tool");
}
END_TEST

START_TEST(the_callers_storage_must_be_large_enough_and_aligned)
{
    _Alignas(64) char storage[256];
    tool knife;
    mt_factory *factory = mt_factory_new(host, tool, "knife", NULL, &error);
    size_t size = mt_host_class(host, "knife", &error)->type->size;
    assert_fails(mt_make_in(factory, tool, storage, size - 1, &knife, &error), "knife needs");
    assert_fails(mt_make_in(factory, tool, storage + 32, size, &knife, &error), "alignment of 64");
    memset(storage, 'x', sizeof storage);
    assert_ok(mt_make_in(factory, tool, storage, size, &knife, &error));
    ck_assert(knife.object.self == storage && storage[size] == 'x');
    ck_assert_int_eq(tool_add(knife, 1, 1), 102);
    assert_fails(mt_share(&knife, &error), "only an owned object");
    mt_drop(knife);
    ck_assert_int_eq(objects_alive(), 0);
}
END_TEST

static void assert_echoes(const mt_options *options, const char *expected)
{
    named echo;
    assert_ok(mt_create(host, named, "echo", options, &echo, &error));
    ck_assert_str_eq(named_name(echo), expected);
    mt_drop(echo);
}

START_TEST(a_need_is_met_by_option_then_by_name_then_by_interface)
{
    named echo;
    assert_fails(mt_create(host, named, "echo", NULL, &echo, &error),
                 "echo needs source (named) -> no service implements test.named");
    assert_ok(mt_host_provide_type(host, "first", "knife", MT_WITH("text=1"), &error));
    ck_assert_int_eq(objects_alive(), 0);
    assert_echoes(NULL, "1");
    assert_echoes(NULL, "1");
    ck_assert_int_eq(objects_alive(), 1);
    assert_ok(mt_host_provide_type(host, "second", "knife", MT_WITH("text=2"), &error));
    assert_fails(mt_create(host, named, "echo", NULL, &echo, &error), "first and second both");
    assert_ok(mt_host_provide_type(host, "source", "knife", MT_WITH("text=3"), &error));
    assert_echoes(NULL, "3");
    assert_echoes(MT_WITH("source=second"), "2");
    assert_fails(mt_create(host, named, "echo", MT_WITH("source=secnd"), &echo, &error),
                 "did you mean second?");
    assert_fails(mt_host_provide_type(host, "first", "knife", NULL, &error), "already a service");
}
END_TEST

START_TEST(a_cycle_of_services_names_its_chain)
{
    named echo;
    assert_ok(mt_host_provide_type(host, "source", "echo", MT_WITH("source=other"), &error));
    assert_ok(mt_host_provide_type(host, "other", "echo", NULL, &error));
    assert_fails(mt_create(host, named, "echo", NULL, &echo, &error),
                 "service source: echo: option source: service other: echo needs source (named) -> "
                 "service source again, which is a cycle");
}
END_TEST

void add_create_tests(TCase *tests)
{
    tcase_add_test(tests, an_object_takes_defaults_then_options_and_keeps_its_own_text);
    tcase_add_test(tests, a_wrong_option_is_named_and_no_constructor_runs);
    tcase_add_test(tests, a_failed_constructor_gives_its_error_and_no_destructor_runs);
    tcase_add_test(tests, a_wrong_type_name_or_interface_is_explained);
    tcase_add_test(tests, a_thousand_objects_share_one_table);
    tcase_add_test(tests, the_callers_storage_must_be_large_enough_and_aligned);
    tcase_add_test(tests, a_need_is_met_by_option_then_by_name_then_by_interface);
    tcase_add_test(tests, a_cycle_of_services_names_its_chain);
}
