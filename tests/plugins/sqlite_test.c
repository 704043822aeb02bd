/* What is particular to a store in a file. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "stores.h"

static store open_store(void) { return create_store("sqlite_store", MT_WITH("path=store.db")); }

static sqlite3 *run_sql(const char *sql)
{
    sqlite3 *database;
    ck_assert_int_eq(sqlite3_open("store.db", &database), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    return database;
}

static bool put_number(store map, int number)
{
    char key[16];
    snprintf(key, sizeof key, "%d", number);
    return store_put(map, key, (mt_bytes){&number, sizeof number}, &error);
}

static void assert_holds_numbers(int count)
{
    const store map = open_store();
    for (int number = 0; number < count; number++) {
        char key[16];
        snprintf(key, sizeof key, "%d", number);
        assert_holds(map, key, (mt_bytes){&number, sizeof number});
    }
    mt_drop(map);
}

START_TEST(a_put_that_returned_survives_sigkill)
{
    int ends[2], confirmed = 0;
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t writer = fork();
    ck_assert_int_ge(writer, 0);
    if (writer == 0) {
        const store map = open_store();
        close(ends[0]);
        for (int number = 0; put_number(map, number) && write(ends[1], "", 1) == 1;) number++;
        _exit(1);
    }
    close(ends[1]);
    /* The later rounds get past a checkpoint. */
    const int wanted = 1 + _i * 700;
    for (char word; read(ends[0], &word, 1) == 1;)
        if (++confirmed == wanted) kill(writer, SIGKILL);
    int status;
    ck_assert(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status));
    ck_assert_int_ge(confirmed, wanted);
    assert_holds_numbers(confirmed);
}
END_TEST

START_TEST(several_processes_create_and_fill_one_database)
{
    enum { WRITERS = 4, PUTS = 400 };
    for (int first = 0; first < WRITERS; first++) {
        if (fork() != 0) continue;
        const store map = open_store();
        bool ok = true;
        for (int number = first; ok && number < PUTS; number += WRITERS)
            ok = put_number(map, number);
        ok = ok && store_flush(map, &error);
        mt_drop(map);
        _exit(!ok);
    }
    for (int i = 0, status; i < WRITERS; i++) ck_assert(wait(&status) > 0 && status == 0);
    assert_holds_numbers(PUTS);
}
END_TEST

START_TEST(a_writer_in_the_way_holds_up_only_writes)
{
    const store map = create_store("sqlite_store", MT_WITH("path=store.db", "timeout_ms=20"));
    assert_ok(store_put(map, "key", TEXT("old"), &error));
    sqlite3 *other = run_sql("BEGIN IMMEDIATE");
    assert_fails(store_put(map, "key", TEXT("new"), &error), "store.db: database is locked");
    assert_holds(map, "key", TEXT("old"));
    assert_ok(store_flush(map, &error));
    sqlite3_close(other);
    assert_ok(store_put(map, "key", TEXT("new"), &error));
    mt_drop(map);
}
END_TEST

START_TEST(a_put_that_finds_no_room_changes_nothing)
{
    static const char large[1 << 20];
    const store map = open_store();
    assert_ok(store_put(map, "key", TEXT("old"), &error));
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof large / 2, sizeof large}), 0);
    assert_fails(store_put(map, "key", (mt_bytes){large, sizeof large}, &error), "store.db");
    assert_holds(map, "key", TEXT("old"));
    mt_drop(map);
}
END_TEST

/* This is the first version as users have it on their disks: it never changes. */
START_TEST(a_database_of_version_1_opens)
{
    sqlite3_close(
        run_sql("PRAGMA application_id = 1297369942; PRAGMA user_version = 1;"
                "PRAGMA journal_mode = WAL;"
                "CREATE TABLE entries (key TEXT PRIMARY KEY NOT NULL, value BLOB NOT NULL);"
                "INSERT INTO entries VALUES ('key', x'00ff')"));
    const store map = open_store();
    assert_holds(map, "key", TEXT("\0\xFF"));
    ck_assert_uint_eq(count_keys(map), 1);
    mt_drop(map);
}
END_TEST

static const struct {
    const char *sql, *text, *reason;
} others[] = {
    {"PRAGMA application_id = 1297369942; PRAGMA user_version = 2", NULL, "a newer sqlite_store"},
    {"CREATE TABLE entries (key, value); PRAGMA user_version = 1", NULL, "another program"},
    {"CREATE TABLE invoices (total)", NULL, "another program"},
    {"PRAGMA application_id = 5", NULL, "another program"},
    {"PRAGMA encoding = 'UTF-16'; CREATE TABLE t (x); DROP TABLE t", NULL, "another program"},
    {NULL, "a letter, and not a database\n", "not a database"},
    {NULL, "x", "not a database"},
};

START_TEST(any_other_file_is_refused_and_left_as_it_was)
{
    store map;
    if (others[_i].sql)
        sqlite3_close(run_sql(others[_i].sql));
    else
        write_text("store.db", others[_i].text);
    shell("cp store.db before");
    assert_fails(mt_create(host, store, "sqlite_store", MT_WITH("path=store.db"), &map, &error),
                 others[_i].reason);
    shell("cmp store.db before");
}
END_TEST

static const char *const odd_paths[] = {"path=:memory:", "path=file:a?mode=memory", "path=%41 '#é"};

START_TEST(a_path_always_names_a_file)
{
    const store map = create_store("sqlite_store", MT_WITH(odd_paths[_i]));
    assert_ok(put_number(map, 0));
    mt_drop(map);
    ck_assert_int_eq(rename(odd_paths[_i] + strlen("path="), "store.db"), 0);
    assert_holds_numbers(1);
}
END_TEST

START_TEST(a_path_that_cannot_be_a_store_is_named)
{
    static const char *const cases[][2] = {{NULL, "path"},
                                           {"path=", "empty"},
                                           {"path=no/a.db", "no/a.db: No such file or directory"},
                                           {"path=pipe", "pipe: file is not a database"}};
    store map;
    shell("mkfifo pipe");
    for (int i = 0; i < COUNT(cases); i++)
        assert_fails(mt_create(host, store, "sqlite_store", MT_WITH(cases[i][0]), &map, &error),
                     cases[i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host(tests);
    tcase_add_loop_test(tests, a_put_that_returned_survives_sigkill, 0, 3);
    tcase_add_loop_test(tests, several_processes_create_and_fill_one_database, 0, 5);
    tcase_add_test(tests, a_writer_in_the_way_holds_up_only_writes);
    tcase_add_test(tests, a_put_that_finds_no_room_changes_nothing);
    tcase_add_test(tests, a_database_of_version_1_opens);
    tcase_add_loop_test(tests, any_other_file_is_refused_and_left_as_it_was, 0, COUNT(others));
    tcase_add_loop_test(tests, a_path_always_names_a_file, 0, COUNT(odd_paths));
    tcase_add_test(tests, a_path_that_cannot_be_a_store_is_named);
}
