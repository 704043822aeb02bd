/* What a scan makes of the files that it meets. */
#include "live.h"

#include <elf.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static mt_listing *list(size_t expected_count)
{
    mt_listing *listing = mt_host_list(host, &error);
    assert_ok(listing);
    ck_assert_uint_eq(listing->file_count, expected_count);
    return listing;
}

static const struct {
    const char *command, *reason;
} bad_files[] = {
    {": > bad.so", "empty"},
    {"echo 'INPUT(libc.so.6)' > bad.so", "not an ELF file"},
    {"mkfifo bad.so", "FIFO"},
    {"mkdir bad.so", "directory"},
    {"ln -s /dev/zero bad.so", "device"},
    {"ln -s nowhere bad.so", "No such file"},
    {"ln -s bad.so bad.so", "symbolic links"},
    {"head -c 5000 good.so > bad.so", "truncated"},
    {"head -c 5000 good.so > bad.so; truncate -r good.so bad.so", "ends in zeros"},
    {"echo 'int x;' | " COMPILER " -xc - -o bad.so", "not a Mortise plugin"},
    {"echo 'int x;' | ${CC:-cc} -c -xc - -o bad.so", "-shared"},
};

START_TEST(a_bad_file_is_recorded_and_passed_over)
{
    install(FIRST, "plugins/good.so");
    shell("cd plugins; %s", bad_files[_i].command);
    scan("plugins");
    mt_listing *listing = list(2);
    ck_assert_str_eq(listing->files[0].path, "plugins/bad.so");
    assert_contains(listing->files[0].reason, bad_files[_i].reason);
    ck_assert_ptr_null(listing->files[1].reason);
    mt_listing_free(listing);
    assert_reads("dial", 1025);
}
END_TEST

START_TEST(another_architecture_is_named)
{
    static const struct {
        size_t offset;
        char value;
        const char *reason;
    } changes[] = {{offsetof(Elf64_Ehdr, e_machine), EM_MIPS, "architecture: MIPS"},
                   {EI_CLASS, sizeof(void *) == 8 ? ELFCLASS32 : ELFCLASS64, "32-bit"},
                   {EI_DATA, ELFDATA2MSB, "big-endian"}};
    size_t size;
    char *bytes = read_file(FIRST, &size);
    bytes[changes[_i].offset] = changes[_i].value;
    write_file("plugins/dial.so", bytes, size);
    free(bytes);
    scan("plugins");
    assert_refused("dial", changes[_i].reason);
}
END_TEST

START_TEST(a_plugin_left_in_an_archive_is_no_plugin)
{
    shell("${CC:-cc} -fPIC -c -I'%s/include' '%s/tests/live/dial.c' && ar rc dial.a dial.o",
          SOURCE_DIR, SOURCE_DIR);
    build_library("plugins/dial.so", "int x;", "dial.a");
    scan("plugins");
    assert_refused("dial", "not a Mortise plugin");
    build_library("plugins/dial.so", "",
                  "-Wl,--gc-sections,--whole-archive dial.a -Wl,--no-whole-archive");
    scan("plugins");
    assert_reads("dial", 1025);
}
END_TEST

START_TEST(a_clash_in_one_directory_names_both_and_a_qualifier_settles_it)
{
    install(FIRST, "plugins/a.so");
    install(SECOND, "plugins/b.so");
    scan("plugins");
    assert_refused("dial", "both plugins/a.so and plugins/b.so offer dial");
    ck_assert_int_eq(error.code, MT_ERROR_AMBIGUOUS);
    assert_refused("dials00000/dial", "a.so/dial or b.so/dial");
    assert_reads("a.so/dial", 1025);
    assert_reads("b.so/dial", 2025);
    assert_refused("c.so/dial", "no plugin offers");
    mt_listing *listing = list(2);
    ck_assert_str_eq(listing->files[0].offers->clashes_with, "plugins/b.so");
    ck_assert_str_eq(listing->files[1].offers->clashes_with, "plugins/a.so");
    mt_listing_free(listing);
}
END_TEST

START_TEST(an_earlier_directory_wins_and_the_shadowed_file_is_reported)
{
    shell("mkdir later");
    install(SECOND, "later/b.so");
    ck_assert_int_eq(setenv("MORTISE_PLUGIN_PATH", "missing:plugins::later", 1), 0);
    assert_ok(mt_host_scan_default(host, &error));
    assert_reads("dial", 2025);
    install(FIRST, "plugins/z.so");
    scan("plugins");
    assert_reads("dial", 1025);
    assert_reads("b.so/dial", 2025);
    mt_listing *listing = mt_host_list(host, &error);
    ck_assert_ptr_null(listing->files[0].offers->shadowed_by);
    ck_assert_str_eq(listing->files[1].offers->shadowed_by, "plugins/z.so");
    mt_listing_free(listing);
    shell("rm plugins/z.so");
    scan("plugins");
    assert_reads("dial", 2025);
}
END_TEST

START_TEST(files_are_listed_by_name_in_whatever_order_they_were_made)
{
    enum { COUNT = 53 };
    char path[40];
    for (int i = 0; i < COUNT; i++) {
        snprintf(path, sizeof path, "plugins/%02d.so", i * (7 + 11 * _i) % COUNT);
        write_text(path, "text");
    }
    shell("touch plugins/.hidden.so plugins/dial.la plugins/dial.so.tmp");
    scan("plugins");
    mt_listing *listing = list(COUNT);
    for (int i = 0; i < COUNT; i++) {
        snprintf(path, sizeof path, "plugins/%02d.so", i);
        ck_assert_str_eq(listing->files[i].path, path);
    }
    mt_listing_free(listing);
}
END_TEST

START_TEST(several_links_to_one_file_are_one_plugin)
{
    install(FIRST, "plugins/b.so");
    shell("ln -s b.so plugins/a.so; ln plugins/b.so plugins/c.so; ln -s plugins again");
    scan("plugins");
    scan("again");
    mt_listing_free(list(1));
    assert_reads("dial", 1025);
}
END_TEST

START_TEST(a_file_that_inherits_an_inode_is_a_plugin_of_its_own)
{
    install(FIRST, "plugins/a.so");
    scan("plugins");
    shell("sleep 0.02; mkdir later; mv plugins/a.so later/b.so");
    overwrite(SECOND, "later/b.so");
    scan("later");
    assert_reads("b.so/dial", 2025);
}
END_TEST

enum { STRANGER = 54321 };

START_TEST(a_strangers_file_is_refused_where_anyone_can_write)
{
    install(FIRST, "plugins/dial.so");
    ck_assert_int_eq(chown("plugins/dial.so", STRANGER, STRANGER), 0);
    scan("plugins");
    assert_ok(mt_host_class(host, "dial", &error));
    ck_assert_int_eq(chmod("plugins", 01777), 0);
    assert_refused("dial", "belongs to another user (uid 54321)");
    ck_assert_int_eq(chown("plugins", STRANGER, STRANGER), 0);
    assert_reads("dial", 1025);
}
END_TEST

START_TEST(a_strangers_link_or_target_or_library_is_refused)
{
    static const char *const layouts[] = {
        "chmod 1777 plugins; ln -s ../dial.so plugins; chown -h 54321 plugins/dial.so",
        "mkdir -m 1777 open; chown 54321 dial.so; mv dial.so open; ln -s ../open/dial.so plugins",
        "chmod 1777 plugins; chown 54321 libbias.so; mv dial.so libbias.so plugins"};
    build_library("libbias.so", "int bias(void) { return 7; }", "");
    build_dial("dial.so", "", "-DBIAS=bias -L. -lbias -Wl,-rpath,'$ORIGIN'");
    shell("%s", layouts[_i]);
    scan("plugins");
    assert_refused("dial", "belongs to another user");
}
END_TEST

void add_scanning_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bad_file_is_recorded_and_passed_over, 0,
                        sizeof bad_files / sizeof *bad_files);
    tcase_add_loop_test(tests, another_architecture_is_named, 0, 3);
    tcase_add_test(tests, a_plugin_left_in_an_archive_is_no_plugin);
    tcase_add_test(tests, a_clash_in_one_directory_names_both_and_a_qualifier_settles_it);
    tcase_add_test(tests, an_earlier_directory_wins_and_the_shadowed_file_is_reported);
    tcase_add_loop_test(tests, files_are_listed_by_name_in_whatever_order_they_were_made, 0, 3);
    tcase_add_test(tests, several_links_to_one_file_are_one_plugin);
    tcase_add_test(tests, a_file_that_inherits_an_inode_is_a_plugin_of_its_own);
    if (geteuid() != 0) return;
    tcase_add_test(tests, a_strangers_file_is_refused_where_anyone_can_write);
    tcase_add_loop_test(tests, a_strangers_link_or_target_or_library_is_refused, 0, 3);
}
