#include "manifest/record.h"

#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/fail.h"
#include "support/map.h"

struct note_header {
    uint32_t name_size, body_size, type;
};

static bool body_is_sound(const unsigned char *body, size_t size)
{
    uint32_t number_count;
    if (size < 16 || size % 4 != 0) return false;
    memcpy(&number_count, body + 4, sizeof number_count);
    return number_count > 0 && number_count < size / 4 - 2 && body[size - 1] == '\0';
}

bool notes_gather(struct notes *notes, const void *segment, size_t size, uint64_t *fingerprint,
                  mt_error *error)
{
    const unsigned char *bytes = segment;
    struct note_header header;
    bool has_room = false;
    /* Whatever the segment says: mold puts notes of four-byte alignment in one that says eight. A
     * property note, which does have eight, reads the same in steps of four. */
    for (size_t at = 0, body; at + sizeof header <= size; at = body + header.body_size) {
        at = round_up(at, 4);
        if (at + sizeof header > size) break;
        memcpy(&header, bytes + at, sizeof header);
        body = round_up(at + sizeof header + header.name_size, 4);
        if (header.name_size > size || body > size || header.body_size > size - body)
            return fail(error, MT_ERROR_BAD_FILE, "an ELF note runs past its segment");
        if (header.name_size != sizeof MT__NOTE_NAME ||
            memcmp(bytes + at + sizeof header, MT__NOTE_NAME, sizeof MT__NOTE_NAME) != 0) {
            *fingerprint = hash_bytes(*fingerprint, bytes + body, header.body_size);
            continue;
        }
        if (header.type != MT_ABI_VERSION)
            return fail(error, MT_ERROR_BAD_FILE,
                        "its manifest is of version %u, and this Mortise reads version %d",
                        (unsigned)header.type, MT_ABI_VERSION);
        if (!body_is_sound(bytes + body, header.body_size))
            return fail(error, MT_ERROR_BAD_FILE, "a record of its manifest is damaged");
        if (!has_room) {
            unsigned char *larger = realloc(notes->bytes, notes->size + size - at);
            if (!larger) return fail_memory(error);
            notes->bytes = larger;
            has_room = true;
        }
        memcpy(notes->bytes + notes->size, &header.body_size, 4);
        memcpy(notes->bytes + notes->size + 4, bytes + body, header.body_size);
        notes->size += 4 + header.body_size;
    }
    return true;
}

bool notes_equal(struct notes a, struct notes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

bool record_next(struct notes *notes, struct record *record)
{
    if (notes->size == 0) return false;
    const uint32_t *words = (const void *)notes->bytes;
    notes->size -= 4 + words[0];
    notes->bytes += 4 + words[0];
    *record = (struct record){.kind = words[1],
                              .number_count = words[2],
                              .numbers = words + 3,
                              .text = (const char *)(words + 3 + words[2]),
                              .end = (const char *)notes->bytes - 1};
    return true;
}

const char *record_line(const struct record *record, const char *line)
{
    line += strlen(line);
    return line < record->end ? line + 1 : line;
}

bool record_is_property(const struct record *record, const char *name)
{
    return record->kind == MT__RECORD_PROPERTY && !strcmp(record_line(record, record->text), name);
}

const char *property_value(const struct record *record)
{
    return record_line(record, record_line(record, record->text));
}

static bool is_gap(char c) { return c == ' ' || c == ',' || c == '(' || c == ')'; }

struct word word_next(const char **cursor)
{
    const char *at = *cursor;
    while (is_gap(*at)) at++;
    struct word word = {at, 0};
    while (*at && !is_gap(*at)) at++;
    word.length = (size_t)(at - word.text);
    *cursor = at;
    return word_is(word, "_Bool") ? (struct word){"bool", 4} : word;
}

struct word word_of(const char *line) { return word_next(&line); }

bool word_is(struct word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

int word_order(struct word a, struct word b)
{
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static bool lines_agree(const char *a, const char *b)
{
    for (;;) {
        struct word first = word_next(&a);
        if (word_order(first, word_next(&b)) != 0) return false;
        if (first.length == 0) return true;
    }
}

bool records_agree(const struct record *a, const struct record *b)
{
    if (a->kind != b->kind || a->number_count != b->number_count ||
        memcmp(a->numbers, b->numbers, a->number_count * sizeof *a->numbers) != 0)
        return false;
    const char *first = a->text;
    const char *second = b->text;
    for (; *first || *second; first = record_line(a, first), second = record_line(b, second))
        if (!lines_agree(first, second)) return false;
    return true;
}
