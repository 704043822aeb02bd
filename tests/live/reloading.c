/* Successors, and what outlives a reload. */
#include "live.h"

#include <malloc.h>

static void reload(const char *edition)
{
    install(edition, "plugins/dial.so");
    scan("plugins");
}

START_TEST(a_successor_takes_the_fields_that_agree_in_name_and_type)
{
    gauge old;
    gauge new;
    mt_any grade;
    mt_owned_str label;
    reload(FIRST);
    assert_ok(
        mt_create(host, gauge, "dial", MT_WITH("offset=3", "unit=volt", "grade=9"), &old, &error));
    gauge_count(old);
    reload(SECOND);
    ck_assert(mt_object_is_outdated(old.object));
    assert_ok(mt_succeed(old, &new, &error));
    ck_assert_int_eq(gauge_read(old), 1003);
    mt_drop(old);
    ck_assert(!mt_object_is_outdated(new.object));
    ck_assert_int_eq(gauge_read(new), 2003);
    ck_assert_int_eq(gauge_count(new), 2);
    ck_assert_int_eq(gauge_width(new, (span){0, 0}), -1);
    assert_ok(mt_any_get(mt_object_value(new.object), "grade", &grade, &error));
    ck_assert_double_eq(*(double *)grade.data, 0.5);
    assert_ok(gauge_label(new, &label, &error));
    ck_assert_str_eq(label.data, "volt");
    mt_release(&label);
    mt_drop(new);
}
END_TEST

START_TEST(a_migrator_copies_private_state)
{
    gauge new;
    reload(SECOND);
    gauge old = create("dial");
    gauge_width(old, (span){1, 41});
    reload(THIRD);
    assert_ok(mt_succeed(old, &new, &error));
    ck_assert_int_eq(gauge_width(new, (span){0, 2}), 42);
    mt_drop(old);
    mt_drop(new);
}
END_TEST

START_TEST(a_failed_reload_leaves_the_old_object_untouched)
{
    static const char *const failures[][2] = {{FOURTH, "cannot migrate: 1.0 is too old"},
                                              {MISFITTING, "does not fit"},
                                              {SOURCE_DIR "/LICENSE", "not an ELF file"}};
    reload(THIRD);
    gauge old = create("dial");
    gauge_count(old);
    reload(failures[_i][0]);
    assert_fails(mt_succeed(old, &old, &error), failures[_i][1]);
    ck_assert_int_eq(gauge_read(old), 3025);
    ck_assert_int_eq(gauge_count(old), 2);
    mt_drop(old);
}
END_TEST

/* Each kind of user in turn is the last one. */
START_TEST(an_unloadable_plugin_goes_with_its_last_user)
{
    _Alignas(16) char storage[256];
    gauge user = {0};
    mt_owned_str label = {0};
    reload(THIRD);
    mt_factory *factory = mt_factory_new(host, gauge, "dial", NULL, &error);
    gauge first = create("dial");
    if (_i == 0) assert_ok(gauge_label(first, &label, &error));
    if (_i == 1) assert_ok(mt_make(factory, gauge, &user, &error));
    if (_i == 2) assert_ok(mt_make_in(factory, gauge, storage, sizeof storage, &user, &error));
    if (_i == 3) assert_ok(mt_proxy(host, create("dial"), pass_on, NULL, &user, &error));
    if (_i == 4) {
        assert_ok(mt_share(&first, &error));
        user = mt_retain(gauge, first);
    }
    mt_drop(first);
    shell("rm plugins/dial.so");
    scan("plugins");
    ck_assert_uint_gt(count_copies(), 0);
    if (_i > 0) ck_assert_int_eq(gauge_read(user), 3025);
    mt_release(&label);
    mt_drop(user);
    ck_assert_uint_eq(count_copies(), 0);
    assert_fails(mt_make(factory, gauge, &user, &error), "no plugin offers");
}
END_TEST

START_TEST(found_methods_classes_and_factories_outlive_an_unloaded_version)
{
    mt_object object;
    gauge made;
    int value;
    reload(THIRD);
    mt_factory *factory = mt_factory_new(host, gauge, "dial", MT_WITH("offset=1"), &error);
    assert_ok(mt_object_create(host, "dial", NULL, &object, &error));
    const mt_class *type = mt_class_of(object);
    const mt_method *method = mt_method_find(object, "read", &error);
    assert_ok(mt_method_call(method, object, MT_NO_ARGS, MT_AT(&value), &error));
    mt_object_drop(object);
    reload(SECOND);
    ck_assert_uint_eq(count_copies(), 0);
    ck_assert_str_eq(type->type->name, "dial");
    assert_ok(mt_make(factory, gauge, &made, &error));
    assert_ok(mt_method_call(method, made.object, MT_NO_ARGS, MT_AT(&value), &error));
    ck_assert_int_eq(value, 2001);
    mt_drop(made);
}
END_TEST

START_TEST(reloading_an_unloadable_plugin_keeps_everything_flat)
{
    size_t memory = 0;
    size_t copies = 0;
    size_t descriptors = 0;
    reload(THIRD);
    mt_factory *factory = mt_factory_new(host, gauge, "dial", MT_WITH("unit=volt"), &error);
    mt_watch *watch = mt_watch_new(host, &error);
    for (int i = 0; i <= 2000; i++) {
        gauge object;
        mt_owned_str label;
        int value;
        assert_ok(mt_make(factory, gauge, &object, &error));
        assert_ok(mt_proxy(host, object, pass_on, NULL, &object, &error));
        assert_ok(gauge_label(object, &label, &error));
        install(i % 2 ? THIRD : FOURTH, "plugins/dial.so");
        assert_ok(mt_watch_update(watch, NULL, NULL, &error));
        assert_ok(mt_call(object.object, "read", MT_NO_ARGS, MT_AT(&value), &error));
        ck_assert_int_eq(value, i % 2 ? 4025 : 3025);
        ck_assert_int_eq(loads_of(object), 1);
        mt_drop(object);
        mt_release(&label);
        if (i != 200) continue;
        memory = mallinfo2().uordblks;
        copies = count_copies();
        descriptors = count_descriptors();
    }
    /* The slack is for malloc's own caches; the least leak would be 1800 times 32 bytes. */
    ck_assert_uint_le(mallinfo2().uordblks, memory + 16384);
    ck_assert_uint_eq(count_copies(), copies);
    ck_assert_uint_eq(count_descriptors(), descriptors);
    mt_watch_free(watch);
}
END_TEST

void add_reloading_tests(TCase *tests)
{
    tcase_add_test(tests, a_successor_takes_the_fields_that_agree_in_name_and_type);
    tcase_add_test(tests, a_migrator_copies_private_state);
    tcase_add_loop_test(tests, a_failed_reload_leaves_the_old_object_untouched, 0, 3);
    tcase_add_loop_test(tests, an_unloadable_plugin_goes_with_its_last_user, 0, 5);
    tcase_add_test(tests, found_methods_classes_and_factories_outlive_an_unloaded_version);
    tcase_add_test(tests, reloading_an_unloadable_plugin_keeps_everything_flat);
}
