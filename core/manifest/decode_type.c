/* From a name to a description. */
#include <string.h>

#include "manifest/decoder.h"
#include "support/arena.h"
#include "types/types.h"

const char *decode_name(struct decoder *decoder, const char **cursor, const char *owner)
{
    struct word word = word_next(cursor);
    if (!word.length) return (void)fail_record(decoder, owner), NULL;
    return mt_arena_text(decoder->arena, word.text, word.length, decoder->error);
}

bool decode_count(struct decoder *decoder, const struct record *record, const char *line,
                  size_t *count)
{
    for (*count = 0; *line; line = record_line(record, line)) *count += *line != ':';
    return *count <= MANIFEST_MAX_MEMBERS ||
           fail(decoder->error, MT_ERROR_LIMIT, "%s has more than the limit of %d members",
                record->text, MANIFEST_MAX_MEMBERS);
}

static uint64_t hash_name(uint64_t seed, const char *name)
{
    return hash_bytes(seed, name, strlen(name));
}

static void take_in(mt_type *type, const mt_type *part, bool inline_part, unsigned *depth)
{
    type->hash = hash_word(type->hash, part->hash);
    type->traits |= part->traits & TYPE_HOLDS;
    if (inline_part) type->traits |= part->traits & (MT_TYPE_PARTIAL | TYPE_IRREGULAR);
    if (part->traits >> TYPE_DEPTH_SHIFT >= *depth) *depth = (part->traits >> TYPE_DEPTH_SHIFT) + 1;
}

static bool fail_depth(struct decoder *decoder, struct word name)
{
    return fail(decoder->error, MT_ERROR_LIMIT, "%.*s nests deeper than the limit of %d types",
                WORD(name), MANIFEST_MAX_DEPTH);
}

/* Works out the hash, the depth and the traits that come from a type's parts. */
static bool sum_up(struct decoder *decoder, mt_type *type)
{
    unsigned depth = 1;
    type->hash = hash_name(hash_word(type->kind, type->traits), type->name);
    type->hash = hash_word(hash_word(type->hash, type->size), type->align);
    if (type->element)
        take_in(type, type->element, type->kind == MT_KIND_ALIAS || type->kind == MT_KIND_ARRAY,
                &depth);
    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        type->hash = hash_name(hash_word(type->hash, field->offset), field->name);
        take_in(type, field->type, true, &depth);
    }
    for (size_t i = 0; i < type->member_count; i++)
        type->hash = hash_name(hash_word(type->hash, (uint64_t)type->members[i].number),
                               type->members[i].name);
    type->traits |= depth << TYPE_DEPTH_SHIFT;
    return depth <= MANIFEST_MAX_DEPTH || fail_depth(decoder, word_of(type->name));
}

/* Gives an earlier description of the same type, if there is one. `record` may be NULL. */
static const mt_type *share(struct decoder *decoder, mt_type *type, const struct record *record)
{
    if (!sum_up(decoder, type)) return NULL;
    if (type->traits & MT_HOLDS_OBJECT) return type;
    uint64_t *identity = arena_new(decoder->arena, uint64_t, 2, decoder->error);
    if (!identity) return NULL;
    identity[0] = type->hash;
    /* Spellings, defaults and help are no part of the hash, but are of the description. */
    if (record) identity[1] = hash_bytes(0, record->text, (size_t)(record->end - record->text));
    struct map *types = &decoder->schema->pool->types;
    struct map_key key = key_bytes(identity, 2 * sizeof *identity);
    const mt_type *earlier = map_get(types, key);
    if (earlier) return earlier;
    return map_put(types, key, type, decoder->error) ? type : NULL;
}

static const mt_type *decode_declaration(struct decoder *decoder, struct declaration *declaration)
{
    const struct record *record = &declaration->record;
    mt_type *type = arena_new(decoder->arena, mt_type, 1, decoder->error);
    if (!type) return NULL;
    if (record->kind == MT__RECORD_INTERFACE) {
        *type = any_interface;
        type->name = record->text;
        type->id = record_line(record, record->text);
        type->major = record->numbers[0];
        type->hash = hash_name(type->major, type->id);
        return type;
    }
    type->name = declaration->public_name ? declaration->public_name : record->text;
    declaration->decoding = true;
    bool decoded = decode_layout(decoder, record, type);
    declaration->decoding = false;
    return decoded ? share(decoder, type, record) : NULL;
}

static const mt_type *decode_named(struct decoder *decoder, struct word name, const char **spelling)
{
    const mt_type *builtin = builtin_find(name.text, name.length, spelling);
    if (builtin) return builtin;
    struct declaration *declaration = schema_declaration(decoder->schema, name);
    const char *fault = !declaration || !declaration->record.kind ? "is used but not declared"
                        : declaration->disagrees
                            ? "is declared differently in two source files: rebuild them all from "
                              "the same headers, or rename one"
                        : declaration->decoding ? "contains itself"
                                                : NULL;
    if (fault) {
        mt_fail(decoder->error, MT_ERROR_BAD_FILE, "the type %.*s %s", WORD(name), fault);
        return NULL;
    }
    *spelling = declaration->record.text;
    if (declaration->type) return declaration->type;
    if (!(declaration->type = decode_declaration(decoder, declaration))) return NULL;
    declaration->next_decoded = NULL;
    *decoder->last = declaration;
    decoder->last = &declaration->next_decoded;
    return declaration->type;
}

static const struct wrapper {
    const char *name;
    mt_kind kind;
    unsigned traits;
} wrappers[] = {{"MT_IN", MT_KIND_POINTER, MT_HOLDS_MEMORY | MT_TYPE_READ},
                {"MT_OUT", MT_KIND_POINTER, MT_HOLDS_MEMORY | MT_TYPE_WRITE},
                {"MT_INOUT", MT_KIND_POINTER, MT_HOLDS_MEMORY | MT_TYPE_READ | MT_TYPE_WRITE},
                {"MT_OWNED", MT_KIND_OWNED, MT_HOLDS_OWNED}};

static const mt_type *decode_wrapped(struct decoder *decoder, const struct wrapper *wrapper,
                                     const char **cursor, const char **spelling)
{
    const char *inner;
    const mt_type *element = decode_reference(decoder, cursor, &inner);
    if (!element) return NULL;
    bool owned = wrapper->kind == MT_KIND_OWNED;
    if (owned ? element->kind != MT_KIND_INTERFACE : element->kind == MT_KIND_VOID)
        return (void)fail_record(decoder, wrapper->name), NULL;
    mt_type *type = arena_new(decoder->arena, mt_type, 1, decoder->error);
    *spelling = arena_format(decoder->arena, decoder->error, "%s(%s)", wrapper->name, inner);
    if (!type || !*spelling) return NULL;
    *type = (mt_type){.kind = wrapper->kind,
                      .traits = wrapper->traits,
                      .name = *spelling,
                      .size = owned ? sizeof(mt_object) : sizeof(void *),
                      .align = _Alignof(void *),
                      .element = element};
    return share(decoder, type, NULL);
}

const mt_type *decode_reference(struct decoder *decoder, const char **cursor, const char **spelling)
{
    struct word name = word_next(cursor);
    const struct wrapper *wrapper = NULL;
    if (decoder->depth > MANIFEST_MAX_DEPTH) return (void)fail_depth(decoder, name), NULL;
    for (size_t i = 0; name.text[0] == 'M' && i < sizeof wrappers / sizeof *wrappers; i++)
        if (word_is(name, wrappers[i].name)) wrapper = &wrappers[i];
    decoder->depth++;
    const mt_type *type = wrapper ? decode_wrapped(decoder, wrapper, cursor, spelling)
                                  : decode_named(decoder, name, spelling);
    decoder->depth--;
    return type;
}

/* Whether all that the interface requires fits in the budget, which no cycle does. */
static bool bases_are_few(const mt_type *interface, size_t *budget)
{
    for (size_t i = 0; i < interface->method_count; i++)
        if (interface->methods[i].traits & MT_METHOD_BASE &&
            ((*budget)-- == 0 || !bases_are_few(interface->methods[i].result, budget)))
            return false;
    return true;
}

static bool finish_interfaces(struct decoder *decoder)
{
    for (const struct declaration *at = decoder->decoded; at; at = at->next_decoded)
        if (at->record.kind == MT__RECORD_INTERFACE &&
            !decode_methods(decoder, &at->record, (mt_type *)at->type))
            return false;
    for (const struct declaration *at = decoder->decoded; at; at = at->next_decoded) {
        size_t budget = MANIFEST_MAX_INTERFACES;
        if (!bases_are_few(at->type, &budget))
            return fail(decoder->error, MT_ERROR_LIMIT,
                        "%s requires itself, or more than the limit of %d interfaces",
                        at->type->name, MANIFEST_MAX_INTERFACES);
    }
    return true;
}

const mt_type *schema_type(struct schema *schema, struct word name, mt_error *error)
{
    struct decoder decoder = {.schema = schema, .arena = &schema->pool->arena, .error = error};
    const char *cursor = name.text;
    const char *spelling;
    decoder.last = &decoder.decoded;
    const mt_type *type = decode_reference(&decoder, &cursor, &spelling);
    if (type && finish_interfaces(&decoder)) return type;
    for (struct declaration *at = decoder.decoded; at; at = at->next_decoded) at->type = NULL;
    return NULL;
}
