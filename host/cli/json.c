#include "json.h"

static void start_item(json *record, const char *key)
{
    if (record->follows_item) fputs_unlocked(", ", record->stream);
    record->follows_item = true;
    if (!key) return;
    putc_unlocked('"', record->stream);
    fputs_unlocked(key, record->stream);
    fputs_unlocked("\": ", record->stream);
}

json json_begin(FILE *stream)
{
    json record = {.stream = stream};
    flockfile(stream);
    json_open(&record, NULL, '{');
    return record;
}

void json_end(json *record)
{
    fputs_unlocked("}\n", record->stream);
    funlockfile(record->stream);
}

void json_open(json *record, const char *key, char bracket)
{
    start_item(record, key);
    putc_unlocked(bracket, record->stream);
    record->follows_item = false;
}

void json_close(json *record, char bracket)
{
    putc_unlocked(bracket, record->stream);
    record->follows_item = true;
}

void json_value(json *record, const char *key, mt_any value)
{
    start_item(record, key);
    mt_any_print(record->stream, value, MT_FORMAT_JSON);
}

void json_bool(json *record, const char *key, bool value)
{
    json_value(record, key, MT_AT(&value));
}

void json_text(json *record, const char *key, const char *text)
{
    if (text) json_value(record, key, MT_ANY(text));
}
