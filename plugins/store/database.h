/* The file of a sqlite_store: opening it, and its schema. */
#ifndef PLUGINS_DATABASE_H
#define PLUGINS_DATABASE_H

#include <mortise/error.h>
#include <sqlite3.h>

/* Opens or creates a store, with its table `entries (key, value)`. `timeout` is how many
 * milliseconds this and later statements wait for another connection.
 * Fails:   leaving a file of any other kind or of a later version as it was. */
sqlite3 *database_open(const char *path, int timeout, mt_error *error);

/* Reports a result code of SQLite's and returns false. */
bool database_fail(const char *path, int status, mt_error *error);

#endif
