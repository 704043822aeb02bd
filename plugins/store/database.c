#include "database.h"

#include <string.h>
#include <sys/stat.h>

/* The id spells "MTKV". A new version must go on opening every earlier one. */
enum { APPLICATION_ID = 0x4D544B56, SCHEMA_VERSION = 1 };

static const char create_schema[] =
    "CREATE TABLE entries (key TEXT PRIMARY KEY NOT NULL, value BLOB NOT NULL);"
    "PRAGMA application_id = 0x4D544B56; PRAGMA user_version = 1";

/* In another encoding SQLite would convert keys, which changes their bytes and their order. */
static const char read_identity[] =
    "SELECT application_id, user_version, application_id = 0 AND user_version = 0 AND"
    "       encoding = 'UTF-8' AND NOT EXISTS (SELECT * FROM sqlite_master)"
    "  FROM pragma_application_id, pragma_user_version, pragma_encoding";

bool database_fail(const char *path, int status, mt_error *error)
{
    const int code = status == SQLITE_NOMEM    ? MT_ERROR_MEMORY
                     : status == SQLITE_TOOBIG ? MT_ERROR_LIMIT
                                               : MT_ERROR_SYSTEM;
    return mt_fail(error, code, "%s: %s", path, sqlite3_errstr(status));
}

/* Gives the store's version, after making one of a blank database; 0 is anything else. */
static int identify(sqlite3 *database, int *version)
{
    sqlite3_stmt *query;
    bool blank = false;
    int status = sqlite3_prepare_v2(database, read_identity, -1, &query, NULL);
    if (status != SQLITE_OK) return status;
    if (sqlite3_step(query) == SQLITE_ROW) {
        *version =
            sqlite3_column_int(query, 0) == APPLICATION_ID ? sqlite3_column_int(query, 1) : 0;
        blank = sqlite3_column_int(query, 2);
    }
    status = sqlite3_finalize(query);
    if (!blank) return status;
    *version = SCHEMA_VERSION;
    return sqlite3_exec(database, create_schema, NULL, NULL, NULL);
}

/* With a write-ahead log, a commit is in the file when it returns, yet waits for no disk. */
static int set_up(sqlite3 *database, int *version)
{
    int status = sqlite3_exec(database, "BEGIN", NULL, NULL, NULL);
    if (status == SQLITE_OK) status = identify(database, version);
    if (status == SQLITE_OK) status = sqlite3_exec(database, "COMMIT", NULL, NULL, NULL);
    if (status != SQLITE_OK) sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    if (status != SQLITE_OK || *version != SCHEMA_VERSION) return status;
    return sqlite3_exec(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL", NULL,
                        NULL, NULL);
}

static int open_file(const char *path, sqlite3 **database)
{
    /* SQLite takes a file of one byte for an empty one, and would write over it. */
    struct stat file;
    if (stat(path, &file) == 0 && (!S_ISREG(file.st_mode) || file.st_size == 1))
        return SQLITE_NOTADB;
    /* After "./", neither ":memory:" nor "file:" has a meaning of its own. */
    char *name = sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const int status = name ? sqlite3_open_v2(name, database, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(name);
    return status;
}

sqlite3 *database_open(const char *path, int timeout, mt_error *error)
{
    if (!path[0]) {
        mt_fail(error, MT_ERROR_ARGUMENT, "the path of a sqlite_store is empty");
        return NULL;
    }
    sqlite3 *database = NULL;
    int version = 0;
    int status = open_file(path, &database);
    /* A busy timeout does not cover a reader that turns writer, as set_up does twice. */
    if (status == SQLITE_OK)
        for (int left = timeout; (status = set_up(database, &version)) == SQLITE_BUSY && left > 0;)
            left -= sqlite3_sleep(5);

    if (status == SQLITE_CANTOPEN && sqlite3_system_errno(database)) {
        mt_fail(error, MT_ERROR_SYSTEM, "%s: %s", path, strerror(sqlite3_system_errno(database)));
    } else if (status != SQLITE_OK) {
        database_fail(path, status, error);
    } else if (version > SCHEMA_VERSION) {
        mt_fail(error, MT_ERROR_MISMATCH,
                "%s: a newer sqlite_store made this database: its version is %d, and this one "
                "reads up to %d",
                path, version, SCHEMA_VERSION);
    } else if (version < 1) {
        mt_fail(error, MT_ERROR_MISMATCH, "%s: this database belongs to another program", path);
    } else {
        sqlite3_busy_timeout(database, timeout);
        return database;
    }
    sqlite3_close(database);
    return NULL;
}
