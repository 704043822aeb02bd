/* What the decode_ sources share. */
#ifndef CORE_MANIFEST_DECODER_H
#define CORE_MANIFEST_DECODER_H

#include "manifest/schema.h"
#include "support/fail.h"

/* The numbers of a struct's record. */
enum { STRUCT_SIZE, STRUCT_ALIGN, STRUCT_FLAGS, STRUCT_CONTEXT, STRUCT_OFFSETS };

/* One attempt to decode a type with all that it reaches. */
struct decoder {
    struct schema *schema;
    mt_arena *arena;
    mt_error *error;
    unsigned depth;
    struct declaration *decoded, **last;
};

#define fail_record(decoder, name) \
    fail((decoder)->error, MT_ERROR_BAD_FILE, "the manifest's record of %s is damaged", name)

/* Reads a type such as `MT_OUT int` at the cursor. `spelling` gets its name as written. An
 * interface comes back without its methods, which decode_methods adds later: that way interfaces
 * may refer to each other, and a long chain of them takes no stack. */
const mt_type *decode_reference(struct decoder *decoder, const char **cursor,
                                const char **spelling);

/* A copy of the next word, which must be there. */
const char *decode_name(struct decoder *decoder, const char **cursor, const char *owner);

/* Fills in what a record says of a type that is not an interface. */
bool decode_layout(struct decoder *decoder, const struct record *record, mt_type *type);

bool decode_methods(struct decoder *decoder, const struct record *record, mt_type *interface);

/* How many lines from `line` on start a member, if that is within the limit. */
bool decode_count(struct decoder *decoder, const struct record *record, const char *line,
                  size_t *count);

#endif
