/* Events are queued by the call that causes them, so nothing here has to wait. */
#include "live.h"

#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static mt_watch *watch;

static void start_watching(const char *directory)
{
    scan(directory);
    assert_ok(watch = mt_watch_new(host, &error));
}

static void note_change(void *stream, const mt_change *change)
{
    static const char *const kinds[] = {"added", "replaced", "removed", "refused", "touched"};
    ck_assert_int_eq(change->reason != NULL, change->kind == MT_REFUSED);
    fprintf(stream, "%s %s;", kinds[change->kind], change->path);
}

/* What a host that waits on the descriptor is told. */
static const char *changes(void)
{
    static char text[400];
    FILE *stream = fmemopen(text, sizeof text, "w");
    *text = '\0';
    if (poll(&(struct pollfd){mt_watch_descriptor(watch), POLLIN, 0}, 1, 0) == 1)
        assert_ok(mt_watch_update(watch, note_change, stream, &error));
    fclose(stream);
    return text;
}

START_TEST(each_kind_of_change_is_reported_once_with_no_thread)
{
    glob_t threads;
    start_watching("plugins");
    install(FIRST, "plugins/dial.so");
    ck_assert_str_eq(changes(), "added plugins/dial.so;");
    install(SECOND, "plugins/dial.so");
    ck_assert_str_eq(changes(), "replaced plugins/dial.so;");
    assert_reads("dial", 2025);
    overwrite(FIRST, "plugins/dial.so");
    ck_assert_str_eq(changes(), "replaced plugins/dial.so;");
    assert_reads("dial", 1025);
    install(MISFITTING, "plugins/dial.so");
    write_text("plugins/text.so", "text");
    ck_assert_str_eq(changes(), "refused plugins/dial.so;refused plugins/text.so;");
    shell("rm plugins/dial.so; touch plugins/notes.txt");
    ck_assert_str_eq(changes(), "removed plugins/dial.so;");
    ck_assert_str_eq(changes(), "");
    ck_assert(glob("/proc/self/task/*", 0, NULL, &threads) == 0 && threads.gl_pathc == 1);
    globfree(&threads);
}
END_TEST

START_TEST(a_slow_copy_is_looked_at_when_it_ends)
{
    size_t size;
    char *bytes = read_file(SECOND, &size);
    if (_i) install(FIRST, "plugins/dial.so");
    start_watching("plugins");
    if (_i) assert_reads("dial", 1025);
    int file = open("plugins/dial.so", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    for (size_t done = 0; done < size;) {
        ck_assert_str_eq(changes(), "");
        if (_i) assert_reads("dial", 1025);
        done += (size_t)write(file, bytes + done, size - done < 3000 ? size - done : 3000);
    }
    close(file);
    free(bytes);
    ck_assert_str_eq(changes(), _i ? "replaced plugins/dial.so;" : "added plugins/dial.so;");
    assert_reads("dial", 2025);
}
END_TEST

START_TEST(a_file_that_arrives_as_a_link_is_seen)
{
    start_watching("plugins");
    shell("cp " FIRST " new; ln new plugins/dial.so; rm new");
    ck_assert_str_eq(changes(), "added plugins/dial.so;");
}
END_TEST

START_TEST(a_change_that_an_overflowed_queue_lost_is_found)
{
    char *limit = read_file("/proc/sys/fs/inotify/max_queued_events", NULL);
    long events = strtol(limit, NULL, 10);
    free(limit);
    shell("touch plugins/a plugins/b");
    start_watching("plugins");
    for (long i = 0; i <= events; i++) chmod(i % 2 ? "plugins/a" : "plugins/b", 0644);
    install(FIRST, "plugins/dial.so");
    ck_assert_str_eq(changes(), "added plugins/dial.so;");
    install(SECOND, "plugins/dial.so");
    ck_assert_str_eq(changes(), "replaced plugins/dial.so;");
}
END_TEST

START_TEST(a_replaced_directory_is_followed)
{
    static const char *const ways[][3] = {{"mv old app", "mv app/lib gone", "mv new/lib app/lib"},
                                          {"mv old app", "rm -r app", "cp -r new app"},
                                          {"ln -s old app", "rm app", "ln -s new app"},
                                          {"ln -s old app", "mv old gone", "mv new old"}};
    shell("mkdir -p old/lib new/lib; cp " FIRST " old/lib/a.so; cp " SECOND " new/lib/a.so; %s",
          ways[_i][0]);
    start_watching("app/lib");
    shell("%s", ways[_i][1]);
    ck_assert_str_eq(changes(), "removed app/lib/a.so;");
    shell("%s", ways[_i][2]);
    ck_assert_str_eq(changes(), "added app/lib/a.so;");
    assert_reads("dial", 2025);
    install(FIRST, "app/lib/a.so");
    ck_assert_str_eq(changes(), "replaced app/lib/a.so;");
}
END_TEST

START_TEST(a_links_target_is_followed_through_a_clean_build)
{
    shell("mkdir -p build/out; cp " FIRST " build/out/a.so; ln -s ../build/out/a.so plugins");
    start_watching("plugins");
    shell("rm -r build");
    ck_assert_str_eq(changes(), "refused plugins/a.so;");
    shell("mkdir -p build/out");
    ck_assert_str_eq(changes(), "");
    overwrite(SECOND, "build/out/a.so");
    ck_assert_str_eq(changes(), "replaced plugins/a.so;");
    assert_reads("dial", 2025);
}
END_TEST

START_TEST(a_watched_file_survives_an_editors_rename)
{
    write_text("job.yaml", "one");
    start_watching("plugins");
    assert_ok(mt_watch_file(watch, "job.yaml", &error));
    for (int i = 0; i < 2; i++) {
        install(SOURCE_DIR "/LICENSE", "job.yaml");
        ck_assert_str_eq(changes(), "touched job.yaml;");
    }
}
END_TEST

static void stop_watching(void) { mt_watch_free(watch); }

void add_watching_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, stop_watching);
    tcase_add_test(tests, each_kind_of_change_is_reported_once_with_no_thread);
    tcase_add_loop_test(tests, a_slow_copy_is_looked_at_when_it_ends, 0, 2);
    tcase_add_test(tests, a_file_that_arrives_as_a_link_is_seen);
    tcase_add_test(tests, a_change_that_an_overflowed_queue_lost_is_found);
    tcase_add_loop_test(tests, a_replaced_directory_is_followed, 0, 4);
    tcase_add_test(tests, a_links_target_is_followed_through_a_clean_build);
    tcase_add_test(tests, a_watched_file_survives_an_editors_rename);
}
