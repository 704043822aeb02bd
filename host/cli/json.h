/* The records of --json: one object a line. `key` is a C identifier, or NULL within a list. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <mortise/mortise.h>

typedef struct json {
    FILE *stream;
    bool follows_item;
} json;

/* A record has its stream to itself until it ends. */
json json_begin(FILE *stream);
void json_end(json *record);

/* A bracket is '{', '[', '}' or ']'. */
void json_open(json *record, const char *key, char bracket);
void json_close(json *record, char bracket);

void json_value(json *record, const char *key, mt_any value);
void json_bool(json *record, const char *key, bool value);

/* Leaves the key out if `text` is NULL. */
void json_text(json *record, const char *key, const char *text);

#endif
