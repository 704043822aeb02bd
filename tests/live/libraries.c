/* A plugin's private libraries. */
#include "live.h"

#include <dlfcn.h>

#define BIAS_OF(number) "int bias(void) { return " #number "; }"
#define USING_LIB "-DBIAS=bias -Llib -lbias -Wl,-rpath,'$ORIGIN/../lib'"

static const struct {
    const char *library, *library_flags, *plugin_flags;
} layouts[] = {
    {"plugins/libbias.so", "-Wl,-soname,libbias.so", "-Lplugins -lbias -Wl,-rpath,'$ORIGIN'"},
    {"plugins/libbias.so", "", "-Lplugins -lbias -Wl,-rpath,'/none:${ORIGIN}'"},
    {"lib/libbias.so", "", "-Llib -lbias -Wl,-rpath,'$ORIGIN/../lib'"},
    {"lib/libbias.so", "", "-Llib -lbias -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../lib'"},
    {"lib/libbias.so", "-Wl,-soname,'$ORIGIN/../lib/libbias.so'", "-Llib -lbias"},
};

START_TEST(a_library_is_found_through_origin_once_it_is_whole)
{
    char flags[200];
    const char *library = layouts[_i].library;
    shell("mkdir lib");
    build_library(library, BIAS_OF(7), layouts[_i].library_flags);
    snprintf(flags, sizeof flags, "-DBIAS=bias %s", layouts[_i].plugin_flags);
    build_dial("plugins/dial.so", "", flags);
    shell("cp %s whole; truncate -s 5000 %s", library, library);
    scan("plugins");
    assert_refused("dial", "libbias.so: truncated");
    shell("truncate -r whole %s", library);
    assert_refused("dial", "libbias.so: incomplete");
    install("whole", library);
    assert_reads("dial", 1032);
}
END_TEST

START_TEST(a_half_copied_library_of_a_library_is_refused)
{
    shell("mkdir -p lib/deep");
    build_library("lib/deep/libdeep.so", "int deep(void) { return 9; }", "");
    build_library("lib/libbias.so", "int deep(void); int bias(void) { return deep(); }",
                  "-Llib/deep -ldeep -Wl,-rpath,'$ORIGIN/deep'");
    build_dial("plugins/dial.so", "", USING_LIB);
    shell("cp lib/deep/libdeep.so whole; truncate -s 5000 lib/deep/libdeep.so");
    scan("plugins");
    assert_refused("dial", "libdeep.so: truncated");
    install("whole", "lib/deep/libdeep.so");
    assert_reads("dial", 1034);
}
END_TEST

START_TEST(a_plugins_own_dlopen_searches_its_origin)
{
    shell("mkdir lib");
    build_library("lib/liblate.so", "int late = 5;", "");
    build_dial(
        "plugins/dial.so",
        "#include <dlfcn.h>\n"
        "int bias(void) { return *(int *)dlsym(dlopen(\"liblate.so\", RTLD_NOW), \"late\"); }",
        "-DBIAS=bias -ldl -Wl,-rpath,'$ORIGIN/../lib'");
    scan("plugins");
    assert_reads("dial", 1030);
}
END_TEST

START_TEST(two_different_libraries_of_one_name_are_reported)
{
    shell("mkdir -p lib same/lib same/plugins other/lib other/plugins");
    build_library("lib/libbias.so", BIAS_OF(7), "");
    build_library("other/lib/libbias.so", BIAS_OF(8), "");
    build_dial("plugins/a.so", "", USING_LIB);
    shell(
        "cp lib/* same/lib; cp plugins/a.so same/plugins/b.so; cp plugins/a.so other/plugins/c.so");
    scan("plugins");
    scan("same/plugins");
    scan("other/plugins");
    assert_reads("a.so/dial", 1032);
    assert_reads("b.so/dial", 1032);
    assert_refused("c.so/dial", "a process has only one libbias.so");
    assert_ok(mt_host_check(host, "plugins/a.so", NULL, NULL, &error));
    assert_fails(mt_host_check(host, "other/plugins/c.so", NULL, NULL, &error), "differs from");
}
END_TEST

void add_library_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_library_is_found_through_origin_once_it_is_whole, 0,
                        sizeof layouts / sizeof *layouts);
    tcase_add_test(tests, a_half_copied_library_of_a_library_is_refused);
    tcase_add_test(tests, two_different_libraries_of_one_name_are_reported);
    /* A sanitizer stands in for dlopen's caller, whose search path is then not used. */
    if (!dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace"))
        tcase_add_test(tests, a_plugins_own_dlopen_searches_its_origin);
}
