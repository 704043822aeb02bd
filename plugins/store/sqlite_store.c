/* A store in an SQLite file, which several processes may share. */
#include <mortise/plugin.h>

#include "database.h"
#include "results.h"

enum { PUT, GET, REMOVE, KEYS, STATEMENT_COUNT };

static const char *const statement_texts[STATEMENT_COUNT] = {
    [PUT] = "INSERT OR REPLACE INTO entries (key, value) VALUES (?1, ?2)",
    [GET] = "SELECT value FROM entries WHERE key = ?1",
    [REMOVE] = "DELETE FROM entries WHERE key = ?1",
    [KEYS] = "SELECT key FROM entries ORDER BY key"};

MT_CLASS(sqlite_store,
         MT_OPTION(mt_path, path, MT_REQUIRED, MT_HELP("the database; a missing one is created")),
         MT_OPTION(int, timeout_ms, MT_DEFAULT(30000), MT_RANGE(0, 2000000000),
                   MT_HELP("how long to wait while another process writes")),
         MT_PRIVATE(sqlite3 *database; sqlite3_stmt * statements[STATEMENT_COUNT];));

static void sqlite_store_close(sqlite_store *self)
{
    for (int i = 0; i < STATEMENT_COUNT; i++) sqlite3_finalize(self->statements[i]);
    sqlite3_close(self->database);
}

static bool sqlite_store_open(sqlite_store *self, mt_error *error)
{
    self->database = database_open(self->path, self->timeout_ms, error);
    if (!self->database) return false;
    int status = SQLITE_OK;
    for (int i = 0; status == SQLITE_OK && i < STATEMENT_COUNT; i++)
        status =
            sqlite3_prepare_v2(self->database, statement_texts[i], -1, &self->statements[i], NULL);
    if (status == SQLITE_OK) return true;
    sqlite_store_close(self);
    return database_fail(self->path, status, error);
}

static int step(sqlite3_stmt *statement, mt_str key)
{
    const int status = sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC);
    return status == SQLITE_OK ? sqlite3_step(statement) : status;
}

/* Lets go of the statement's locks and of the caller's memory. */
static bool finish(sqlite_store *self, sqlite3_stmt *statement, int status, mt_error *error)
{
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return status == SQLITE_DONE || status == SQLITE_ROW ||
           database_fail(self->path, status, error);
}

static bool sqlite_store_put(sqlite_store *self, mt_str key, mt_bytes value, mt_error *error)
{
    sqlite3_stmt *put = self->statements[PUT];
    /* A null pointer would bind NULL and not an empty value. */
    const int status =
        sqlite3_bind_blob64(put, 2, value.size ? value.data : "", value.size, SQLITE_STATIC);
    return finish(self, put, status == SQLITE_OK ? step(put, key) : status, error);
}

static bool sqlite_store_get(sqlite_store *self, mt_str key, mt_owned_bytes *value, mt_error *error)
{
    sqlite3_stmt *get = self->statements[GET];
    int status = step(get, key);
    if (status == SQLITE_ROW) {
        const void *data = sqlite3_column_blob(get, 0);
        if (sqlite3_errcode(self->database) == SQLITE_NOMEM ||
            !result_copy((mt_bytes){data, (size_t)sqlite3_column_bytes(get, 0)}, value, error))
            status = SQLITE_NOMEM;
    }
    return finish(self, get, status, error) &&
           (status == SQLITE_ROW || result_not_found(key, error));
}

static bool sqlite_store_remove(sqlite_store *self, mt_str key, mt_error *error)
{
    return finish(self, self->statements[REMOVE], step(self->statements[REMOVE], key), error);
}

static bool sqlite_store_keys(sqlite_store *self, store_key_list *keys, mt_error *error)
{
    sqlite3_stmt *list = self->statements[KEYS];
    key_gatherer gatherer = {0};
    int status;
    while ((status = sqlite3_step(list)) == SQLITE_ROW)
        result_add_key(&gatherer, (mt_str)sqlite3_column_text(list, 0));
    const bool gathered = result_keys(&gatherer, keys, error);
    if (finish(self, list, status, error)) return gathered;
    mt_release(keys);
    return false;
}

/* Every commit that is not yet safe on the disk is in the log. Syncing that takes no lock, whereas
 * a checkpoint would wait for other processes. */
static bool sqlite_store_flush(sqlite_store *self, mt_error *error)
{
    sqlite3_file *log = NULL;
    int status =
        sqlite3_file_control(self->database, "main", SQLITE_FCNTL_JOURNAL_POINTER, (void *)&log);
    if (log && log->pMethods) status = log->pMethods->xSync(log, SQLITE_SYNC_FULL);
    return status == SQLITE_OK || database_fail(self->path, status, error);
}

MT_CONSTRUCTOR(sqlite_store, sqlite_store_open);
MT_DESTRUCTOR(sqlite_store, sqlite_store_close);
MT_IMPL(sqlite_store, store);
MT_PLUGIN("sqlite_store", PACKAGE_VERSION);
