/* Structs, enums, aliases, handles, slices and arrays. */
#include <stdlib.h>
#include <string.h>

#include "manifest/decoder.h"
#include "support/arena.h"
#include "types/types.h"

/* What follows `:name ` on the line, or NULL. */
static const char *attribute(const char *line, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(line + 1, name, length) != 0) return NULL;
    line += 1 + length;
    return *line == ' ' ? line + 1 : *line ? NULL : line;
}

static void take_attribute(mt_field *field, const char *line)
{
    const char *value;
    if ((value = attribute(line, "default"))) field->default_text = value;
    if ((value = attribute(line, "minimum"))) field->minimum = value;
    if ((value = attribute(line, "maximum"))) field->maximum = value;
    if ((value = attribute(line, "help"))) field->help = value;
    if (attribute(line, "required")) field->traits |= MT_FIELD_REQUIRED;
    if (attribute(line, "needed")) field->traits |= MT_FIELD_NEEDED;
    if (attribute(line, "state")) field->traits |= MT_FIELD_STATE;
}

static bool decode_field(struct decoder *decoder, const char *line, const mt_type *owner,
                         mt_field *field)
{
    if (!(field->type = decode_reference(decoder, &line, &field->type_name)) ||
        !(field->name = decode_name(decoder, &line, owner->name)))
        return false;
    return (field->type->size > 0 && field->offset <= owner->size &&
            field->type->size <= owner->size - field->offset) ||
           fail_record(decoder, owner->name);
}

static int by_offset(const void *first, const void *second)
{
    const mt_field *a = first;
    const mt_field *b = second;
    return a->offset == b->offset ? strcmp(a->name, b->name) : a->offset < b->offset ? -1 : 1;
}

/* Whether the struct is what libffi would make of its fields. */
static bool is_regular(const mt_type *type)
{
    size_t end = 0;
    size_t align = 1;
    for (const mt_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->offset != round_up(end, field->type->align)) return false;
        end = field->offset + field->type->size;
        if (field->type->align > align) align = field->type->align;
    }
    return type->align == align && type->size == (end ? round_up(end, align) : 1);
}

static bool decode_struct(struct decoder *decoder, const struct record *record, mt_type *type)
{
    const char *line = record_line(record, record->text);
    const uint32_t *numbers = record->numbers;
    if (!decode_count(decoder, record, line, &type->field_count)) return false;
    if (record->number_count != STRUCT_OFFSETS + type->field_count)
        return fail_record(decoder, type->name);
    type->kind = MT_KIND_STRUCT;
    type->size = numbers[STRUCT_SIZE];
    type->align = numbers[STRUCT_ALIGN];
    if (!type->size || !type->align || type->align & (type->align - 1) ||
        type->size % type->align ||
        (numbers[STRUCT_FLAGS] & MT__STRUCT_CLASS &&
         (uint64_t)numbers[STRUCT_CONTEXT] + sizeof(void *) > type->size))
        return fail_record(decoder, type->name);

    mt_field *fields = arena_new(decoder->arena, mt_field, type->field_count, decoder->error);
    if (!(type->fields = fields)) return false;
    for (size_t count = 0; *line; line = record_line(record, line)) {
        if (*line == ':') {
            if (count) take_attribute(&fields[count - 1], line);
            continue;
        }
        fields[count].offset = numbers[STRUCT_OFFSETS + count];
        if (!decode_field(decoder, line, type, &fields[count++])) return false;
    }
    /* MT_DESCRIBE takes the fields in any order. */
    qsort(fields, type->field_count, sizeof *fields, by_offset);
    if (numbers[STRUCT_FLAGS] & MT__STRUCT_PARTIAL) type->traits |= MT_TYPE_PARTIAL;
    if (!is_regular(type)) type->traits |= TYPE_IRREGULAR;
    return type_index(type, decoder->arena, decoder->error);
}

static bool decode_enum(struct decoder *decoder, const struct record *record, mt_type *type)
{
    const char *line = record_line(record, record->text);
    uint32_t form = record->numbers[0];
    if (!decode_count(decoder, record, line, &type->member_count)) return false;
    if (record->number_count != 1 + type->member_count || form > MT__ENUM_FLAGS)
        return fail_record(decoder, type->name);
    type->kind = form == MT__ENUM_FLAGS ? MT_KIND_FLAGS : MT_KIND_ENUM;
    type->traits = form == MT__ENUM_CLOSED ? MT_HOLDS_CLOSED_ENUM : MT_TYPE_OPEN;
    type->size = type->align = sizeof(int32_t);
    mt_member *members = arena_new(decoder->arena, mt_member, type->member_count, decoder->error);
    if (!(type->members = members)) return false;
    for (size_t i = 0; *line; line = record_line(record, line)) {
        if (*line == ':') continue;
        uint32_t bits = record->numbers[1 + i];
        members[i++] = (mt_member){line, form == MT__ENUM_FLAGS ? (int64_t)bits : (int32_t)bits};
    }
    return true;
}

/* An alias, a slice or an array. */
static bool decode_derived(struct decoder *decoder, const struct record *record, mt_type *type)
{
    static const int like[] = {[MT__SLICE_READ_ONLY] = MT__BYTES,
                               [MT__SLICE_WRITABLE] = MT__BUFFER,
                               [MT__SLICE_OWNED] = MT__OWNED_BYTES};
    const char *line = record_line(record, record->text);
    const char *spelling;
    uint32_t number = record->numbers[0];
    const mt_type *model = type->element = decode_reference(decoder, &line, &spelling);
    if (!model) return false;
    if (!model->size || (record->kind == MT__RECORD_SLICE && number > MT__SLICE_OWNED) ||
        (record->kind == MT__RECORD_ARRAY && number == 0))
        return fail_record(decoder, type->name);
    type->kind = MT_KIND_ALIAS;
    if (record->kind == MT__RECORD_SLICE) {
        model = &mt__builtins[like[number]];
        type->kind = MT_KIND_SLICE;
        type->traits = model->traits;
    }
    type->size = model->size;
    type->align = model->align;
    if (record->kind == MT__RECORD_ARRAY) {
        type->kind = MT_KIND_ARRAY;
        type->length = number;
        if (__builtin_mul_overflow(model->size, type->length, &type->size)) type->size = SIZE_MAX;
    }
    return true;
}

static bool decode_kind(struct decoder *decoder, const struct record *record, mt_type *type)
{
    switch (record->kind) {
    case MT__RECORD_STRUCT: return decode_struct(decoder, record, type);
    case MT__RECORD_ENUM: return decode_enum(decoder, record, type);
    case MT__RECORD_ALIAS:
    case MT__RECORD_SLICE:
    case MT__RECORD_ARRAY: return decode_derived(decoder, record, type);
    case MT__RECORD_HANDLE:
        type->kind = MT_KIND_HANDLE;
        type->traits = MT_HOLDS_HANDLE;
        type->size = type->align = sizeof(void *);
        return true;
    default:
        return fail(decoder->error, MT_ERROR_BAD_FILE,
                    "%s is a kind of type that needs a newer Mortise", type->name);
    }
}

bool decode_layout(struct decoder *decoder, const struct record *record, mt_type *type)
{
    return decode_kind(decoder, record, type) &&
           (type->size <= MANIFEST_MAX_TYPE_SIZE ||
            fail(decoder->error, MT_ERROR_LIMIT, "%s is larger than the limit of 1 GiB for a type",
                 type->name));
}
