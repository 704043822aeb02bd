/* Manifests that no macro would write, assembled record by record. */
#include "live.h"

static FILE *records;

static void begin(void)
{
    records = fopen("records.s", "w");
    fputs(".section .note.mortise,\"a\",%note\n.balign 4\n", records);
}

/* `numbers` are the record's kind, its count of numbers and those; `lines` end in \0. */
__attribute__((format(printf, 2, 3))) static void add(const char *numbers, const char *lines, ...)
{
    va_list arguments;
    fprintf(records, ".long 8, 2f-1f, %d\n.asciz \"Mortise\"\n1: .long %s\n.asciz \"",
            MT_ABI_VERSION, numbers);
    va_start(arguments, lines);
    vfprintf(records, lines, arguments);
    va_end(arguments);
    fputs("\"\n.balign 4\n2:\n", records);
}

#define ALIAS "7, 1, 0"

/* Reads a binary with the records so far, and an interface that reaches the type t0. */
static bool finish(void)
{
    add("4, 1, 1", "user\\0org.example.user\\0method t0 _get");
    fclose(records);
    shell(COMPILER " -Wa,--noexecstack records.s -o records.so");
    return mt_host_read(host, "records.so", &error) != NULL;
}

START_TEST(a_type_that_contains_itself_is_refused)
{
    static const char *const ways[][2] = {{"5, 5, 8, 8, 0, 0, 0", "t0 inner"},
                                          {"5, 5, 8, 8, 0, 0, 0", "t1 inner"},
                                          {"10, 1, 2", "t0"},
                                          {"9, 1, 0", "t1"},
                                          {ALIAS, "t0"}};
    begin();
    add(ways[_i][0], "t0\\0%s", ways[_i][1]);
    add(ALIAS, "t1\\0t0");
    assert_fails(finish(), "t0 contains itself");
}
END_TEST

static bool nests(int depth)
{
    begin();
    for (int i = 0; i < depth - 2; i++) add(ALIAS, "t%d\\0t%d", i, i + 1);
    add(ALIAS, "t%d\\0int", depth - 2);
    return finish();
}

START_TEST(types_nest_only_to_the_limit)
{
    assert_ok(nests(32));
    assert_fails(nests(34), "deeper than the limit of 32");
    assert_fails(nests(20000), "deeper than the limit of 32");
}
END_TEST

static bool declares(int count, int distinct)
{
    begin();
    for (int i = 0; i < count; i++) add(ALIAS, "t%d\\0int", i % distinct);
    return finish();
}

START_TEST(declarations_are_counted_once_repeats_have_merged)
{
    assert_ok(declares(70000, 65535));
    assert_fails(declares(65536, 65536), "limit of 65536 declarations");
}
END_TEST

START_TEST(a_type_of_too_many_members_or_bytes_is_refused)
{
    char lines[1025 * 3 + 1] = "";
    for (char *at = lines; at < lines + sizeof lines - 1;) at = stpcpy(at, "\\0m");
    begin();
    add("6, 1, 0", "t0%s", lines);
    assert_fails(finish(), "limit of 1024 members");
    begin();
    add("10, 1, 0x40000001", "t0\\0char");
    assert_fails(finish(), "limit of 1 GiB");
}
END_TEST

START_TEST(a_manifest_of_too_many_bytes_is_refused)
{
    begin();
    fputs(".long 4, 1 << 26, 1\n.asciz \"Big\"\n.zero 1 << 26\n", records);
    assert_fails(finish(), "limit of 64 MiB");
    ck_assert_int_eq(error.code, MT_ERROR_LIMIT);
}
END_TEST

START_TEST(interfaces_are_in_order_of_name_whatever_the_order_of_records)
{
    build_dial("dial.so", "", _i ? "-O2" : "-O0");
    const mt_manifest *manifest = mt_host_read(host, "dial.so", &error);
    assert_ok(manifest);
    ck_assert_str_eq(manifest->interfaces[0]->name, "gauge");
    ck_assert_str_eq(manifest->classes[0]->implementations[0].interface->name, "gauge");
}
END_TEST

void add_limit_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_type_that_contains_itself_is_refused, 0, 5);
    tcase_add_test(tests, types_nest_only_to_the_limit);
    tcase_add_test(tests, declarations_are_counted_once_repeats_have_merged);
    tcase_add_test(tests, a_type_of_too_many_members_or_bytes_is_refused);
    tcase_add_test(tests, a_manifest_of_too_many_bytes_is_refused);
    tcase_add_loop_test(tests, interfaces_are_in_order_of_name_whatever_the_order_of_records, 0, 2);
}
