/* The records of a manifest, and their lines and words. docs/abi.md specifies them. */
#ifndef CORE_MANIFEST_RECORD_H
#define CORE_MANIFEST_RECORD_H

#include <mortise/mortise.h>

enum {
    MANIFEST_MAX_BYTES = 64 << 20,     /* with repeats */
    MANIFEST_MAX_DECLARATIONS = 65536, /* without */
    MANIFEST_MAX_MEMBERS = 1024,       /* fields, methods or enum members of one type */
    MANIFEST_MAX_INTERFACES = 256,     /* of one type, or required by one interface */
    MANIFEST_MAX_DEPTH = 32,
    MANIFEST_MAX_TYPE_SIZE = 1 << 30
};

/* The bodies of a binary's Mortise notes, each after its size as a uint32_t. */
struct notes {
    unsigned char *bytes;
    size_t size;
};

/* Adds those in the contents of a PT_NOTE segment. `fingerprint` takes in the other notes, such
 * as the build id. The caller frees `notes->bytes`. */
bool notes_gather(struct notes *notes, const void *segment, size_t size, uint64_t *fingerprint,
                  mt_error *error);

bool notes_equal(struct notes a, struct notes b);

struct record {
    uint32_t kind;
    size_t number_count;
    const uint32_t *numbers;
    const char *text, *end; /* `end` is the last NUL */
};

/* Takes the next record off `notes`, which notes_gather has checked. */
bool record_next(struct notes *notes, struct record *record);

/* Whether two records differ in nothing but spacing. */
bool records_agree(const struct record *a, const struct record *b);

/* The line after `line`; an empty one at the end. */
const char *record_line(const struct record *record, const char *line);

bool record_is_property(const struct record *record, const char *name);
const char *property_value(const struct record *record);

struct word {
    const char *text;
    size_t length; /* 0 at the end of the line */
};

#define WORD(word) (int)(word).length, (word).text

struct word word_next(const char **cursor);
bool word_is(struct word word, const char *text);
int word_order(struct word a, struct word b);

/* A name as a record spells it, with C's `_Bool` read as `bool`. */
struct word word_of(const char *line);

#endif
