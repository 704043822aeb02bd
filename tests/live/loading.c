/* The ways in which dlopen can hurt a host. */
#include "live.h"

#include <dlfcn.h>
#include <fenv.h>
#include <float.h>
#include <stdlib.h>
#include <sys/resource.h>

START_TEST(a_file_that_changes_after_the_scan_is_checked_again)
{
    static const char *const changes[][2] = {
        {"cp " MISFITTING " plugins/dial.so", "span.to is float"},
        {"truncate -s 5000 plugins/dial.so", "truncated"},
        {"rm plugins/dial.so", "No such file"},
        {"rm plugins/dial.so; mkfifo plugins/dial.so", "FIFO"}};
    install(FIRST, "plugins/dial.so");
    scan("plugins");
    assert_ok(mt_host_class(host, "dial", &error));
    shell("%s", changes[_i][0]);
    assert_refused("dial", changes[_i][1]);
    ck_assert_uint_eq(count_copies(), 0);
}
END_TEST

START_TEST(a_sound_replacement_after_the_scan_is_loaded_by_its_own_manifest)
{
    install(FIRST, "plugins/dial.so");
    scan("plugins");
    overwrite(SECOND, "plugins/dial.so");
    assert_reads("dial", 2025);
}
END_TEST

START_TEST(nothing_done_to_a_loaded_file_reaches_its_objects)
{
    static const char *const commands[] = {"cp " SECOND, "truncate -s 0", "strip", "rm",
                                           "shred -n 1"};
    install(FIRST, "plugins/dial.so");
    scan("plugins");
    gauge old = create("dial");
    shell("%s plugins/dial.so", commands[_i]);
    ck_assert_int_eq(gauge_read(old), 1025);
    assert_reads("dial", 1025);
    scan("plugins");
    ck_assert_int_eq(gauge_read(old), 1025);
    mt_drop(old);
}
END_TEST

START_TEST(a_path_that_was_loaded_before_gives_the_new_code)
{
    if (_i) mt_host_configure(host, MT_LOAD_IN_PLACE);
    for (int i = 0; i < 6; i++) {
        install(i % 2 ? SECOND : FIRST, "plugins/dial.so");
        scan("plugins");
        assert_reads("dial", i % 2 ? 2025 : 1025);
    }
    ck_assert_int_eq(count_copies() == 0, _i);
}
END_TEST

START_TEST(a_thread_local_destructor_still_has_its_code)
{
    build_dial("plugins/dial.so",
               "#include <pthread.h>\n"
               "static void end(void *value) { (void)value; }\n"
               "int bias(void) { static pthread_key_t key; pthread_key_create(&key, end);\n"
               "                 return pthread_setspecific(key, &key); }",
               "-DBIAS=bias -pthread");
    scan("plugins");
    assert_reads("dial", 1025);
    size_t copies = count_copies();
    shell("rm plugins/dial.so");
    scan("plugins");
    mt_host_free(host);
    host = NULL;
    ck_assert_uint_gt(copies, 0);
    ck_assert_uint_eq(count_copies(), copies);
}
END_TEST

static void keep_warning(void *text, bool refuses, const char *finding)
{
    if (!refuses) snprintf(text, sizeof error.message, "%s", finding);
}

START_TEST(a_plugins_own_global_is_not_taken_from_libc)
{
    char warning[sizeof error.message] = "";
    build_dial("plugins/dial.so", "int getpagesize(void) { return 7; }", "-DBIAS=getpagesize");
    scan("plugins");
    assert_reads("dial", 1032);
    assert_ok(mt_host_check(host, "plugins/dial.so", keep_warning, warning, &error));
    assert_contains(warning, "global symbol getpagesize");
}
END_TEST

START_TEST(a_missing_symbol_is_refused_before_the_first_call)
{
    build_dial("plugins/dial.so", "", "-DBIAS=nowhere_defined -Wl,-z,lazy");
    scan("plugins");
    assert_refused("dial", "undefined symbol: nowhere_defined");
}
END_TEST

START_TEST(the_entry_of_a_library_is_not_taken_for_the_plugins)
{
    write_text("hide.map", "{ local: *; };");
    build_dial("libother.so", "", "-DEDITION=2");
    build_dial("plugins/dial.so", "",
               "-Wl,--version-script=hide.map,--no-as-needed,-rpath,'$ORIGIN/..' -L. -lother");
    scan("plugins");
    assert_refused("dial", "does not export its own mt_plugin");
    size_t copies = count_copies();
    assert_refused("dial", "does not export its own mt_plugin");
    ck_assert_uint_eq(count_copies(), copies);
}
END_TEST

START_TEST(a_plugin_that_needs_a_sanitizer_is_refused)
{
    build_library("libtsan.so.99", "int bias(void) { return 0; }", "-Wl,-soname,libtsan.so.99");
    build_dial("plugins/dial.so", "", "-DBIAS=bias libtsan.so.99");
    scan("plugins");
    assert_refused("dial", "built with a sanitizer (libtsan.so.99)");
    if (dlsym(RTLD_DEFAULT, "__asan_init")) return;
    build_dial("plugins/dial.so", "", "-fsanitize=address");
    scan("plugins");
    assert_refused("dial", "asan");
}
END_TEST

START_TEST(loading_leaves_floating_point_as_it_was)
{
    volatile double tiny = DBL_MIN;
    build_dial("plugins/dial.so",
               "#include <fenv.h>\n"
               "__attribute__((constructor)) static void up(void) { fesetround(FE_UPWARD); }",
               "-ffast-math -lm");
    scan("plugins");
    assert_reads("dial", 1025);
    ck_assert(tiny / 4 > 0);
    ck_assert_int_eq(fegetround(), FE_TONEAREST);
}
END_TEST

START_TEST(two_hosts_have_their_own_copies_and_catalogues)
{
    gauge theirs;
    mt_host *other = mt_host_new(&error);
    install(THIRD, "plugins/dial.so");
    scan("plugins");
    gauge ours = create("dial");
    assert_fails(mt_create(other, gauge, "dial", NULL, &theirs, &error), "no plugin offers");
    assert_ok(mt_host_scan(other, "plugins", &error));
    assert_ok(mt_create(other, gauge, "dial", NULL, &theirs, &error));
    ck_assert(loads_of(ours) == 1 && loads_of(theirs) == 1);
    install(SECOND, "plugins/dial.so");
    assert_ok(mt_host_rescan(other, &error));
    ck_assert(mt_object_is_outdated(theirs.object) && !mt_object_is_outdated(ours.object));
    mt_drop(theirs);
    mt_host_free(other);
    ck_assert_int_eq(gauge_read(ours), 3025);
    mt_drop(ours);
}
END_TEST

START_TEST(ten_thousand_plugins_load_under_1024_descriptors)
{
    enum { COUNT = 10000 };
    char text[40];
    size_t size;
    build_dial("model.so", "", "-O1 -s -Wl,-z,noseparate-code");
    char *bytes = read_file("model.so", &size);
    char *name = memmem(bytes, size, "dials00000", 10);
    for (int i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "dials%05d", i);
        memcpy(name, text, 11);
        snprintf(text, sizeof text, "plugins/%d.so", i);
        write_file(text, bytes, size);
    }
    free(bytes);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){1024, 1024}), 0);
    size_t descriptors = count_descriptors();
    scan("plugins");
    for (int i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "dials%05d/dial", i);
        gauge object = create(text);
        ck_assert(gauge_read(object) == 1025 && loads_of(object) == 1);
        mt_drop(object);
    }
    ck_assert_uint_eq(count_descriptors(), descriptors);
    ck_assert_uint_ge(count_copies(), COUNT);
}
END_TEST

void add_loading_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_file_that_changes_after_the_scan_is_checked_again, 0, 4);
    tcase_add_test(tests, a_sound_replacement_after_the_scan_is_loaded_by_its_own_manifest);
    tcase_add_loop_test(tests, nothing_done_to_a_loaded_file_reaches_its_objects, 0, 5);
    tcase_add_loop_test(tests, a_path_that_was_loaded_before_gives_the_new_code, 0, 2);
    tcase_add_test(tests, a_thread_local_destructor_still_has_its_code);
    tcase_add_test(tests, a_plugins_own_global_is_not_taken_from_libc);
    tcase_add_test(tests, a_missing_symbol_is_refused_before_the_first_call);
    tcase_add_test(tests, the_entry_of_a_library_is_not_taken_for_the_plugins);
    tcase_add_test(tests, a_plugin_that_needs_a_sanitizer_is_refused);
    tcase_add_test(tests, loading_leaves_floating_point_as_it_was);
    tcase_add_test(tests, two_hosts_have_their_own_copies_and_catalogues);
    tcase_add_test(tests, ten_thousand_plugins_load_under_1024_descriptors);
}
