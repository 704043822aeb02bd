/* Values as text and as JSON. */
#include <math.h>
#include <string.h>

#include "values/values.h"

struct printer {
    FILE *stream;
    bool json;
};

static void put_bytes(const struct printer *printer, const void *bytes, size_t size)
{
    (void)fwrite_unlocked(bytes, 1, size, printer->stream);
}

static void put(const struct printer *printer, const char *text)
{
    for (; *text; text++) (void)putc_unlocked(*text, printer->stream);
}

/* The length of the valid UTF-8 sequence that starts with a byte above ASCII, or 0. */
static size_t sequence_length(const unsigned char *at, size_t left)
{
    size_t length = *at < 0xC2 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : *at < 0xF5 ? 4 : 0;
    unsigned least = *at == 0xE0 ? 0xA0 : *at == 0xF0 ? 0x90 : 0x80;
    unsigned most = *at == 0xED ? 0x9F : *at == 0xF4 ? 0x8F : 0xBF;
    if (length == 0 || length > left || at[1] < least || at[1] > most) return 0;
    for (size_t i = 2; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return length;
}

static void put_escape(const struct printer *printer, unsigned code, bool valid)
{
    static const char plain[] = "\"\\\n\r\t";
    const char *known = code && code < 0x80 ? strchr(plain, (int)code) : NULL;
    if (known)
        (void)fprintf(printer->stream, "\\%c", "\"\\nrt"[known - plain]);
    else if (printer->json || (valid && code >= 0x80))
        (void)fprintf(printer->stream, "\\u%04x", valid ? code : 0xFFFD);
    else
        (void)fprintf(printer->stream, "\\x%02x", code);
}

/* `in_quotes` is for text that quotes will surround. */
static void put_escaped(const struct printer *printer, const void *text, size_t size,
                        bool in_quotes)
{
    const unsigned char *clean = text;
    const unsigned char *end = clean + size;
    for (const unsigned char *at = clean; at < end;) {
        size_t length = *at < 0x80 ? 1 : sequence_length(at, (size_t)(end - at));
        bool high_control = length == 2 && *at == 0xC2 && at[1] < 0xA0;
        if (length && *at >= ' ' && *at != 0x7F && !high_control &&
            !(in_quotes && (*at == '"' || *at == '\\'))) {
            at += length;
            continue;
        }
        put_bytes(printer, clean, (size_t)(at - clean));
        put_escape(printer, at[high_control], length != 0);
        clean = at += length ? length : 1;
    }
    put_bytes(printer, clean, (size_t)(end - clean));
}

static void put_text(const struct printer *printer, const void *text, size_t size, bool quoted)
{
    quoted |= printer->json;
    if (quoted) put(printer, "\"");
    if (size) put_escaped(printer, text, size, quoted);
    if (quoted) put(printer, "\"");
}

static void put_name(const struct printer *printer, const char *name)
{
    put_escaped(printer, name, strlen(name), true);
}

static void put_quote(const struct printer *printer) { put(printer, printer->json ? "\"" : ""); }

static void put_base64(const struct printer *printer, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char block[4096];
    put(printer, "{\"base64\": \"");
    for (size_t at = 0, used = 0; at < size; at += 3) {
        size_t left = size - at;
        uint32_t group = (uint32_t)bytes[at] << 16 | (left > 1 ? (uint32_t)bytes[at + 1] << 8 : 0) |
                         (left > 2 ? bytes[at + 2] : 0);
        for (size_t i = 0; i < 4; i++)
            block[used++] = (char)(i > left ? '=' : digits[group >> (18 - 6 * i) & 63]);
        if (used < sizeof block && left > 3) continue;
        put_bytes(printer, block, used);
        used = 0;
    }
    put(printer, "\"}");
}

static void put_number(const struct printer *printer, struct number number, size_t size)
{
    char text[NUMBER_TEXT_SIZE];
    if (printer->json && number.is_real && !isfinite(number.real))
        put(printer, isnan(number.real) ? "\"NaN\""
                     : number.real > 0  ? "\"Infinity\""
                                        : "\"-Infinity\"");
    else
        put_bytes(printer, text, number_spell(number, size, text));
}

static void put_members(const struct printer *printer, const mt_type *type, struct number number)
{
    const mt_member *exact = enum_member(type, number);
    const char *bar = "";
    if (!exact && type->kind == MT_KIND_ENUM) {
        put_number(printer, number, 0);
        return;
    }
    put_quote(printer);
    if (exact) put_name(printer, exact->name);
    for (size_t i = 0; !exact && i < type->member_count; i++) {
        uint64_t bits = (uint64_t)type->members[i].number;
        if (!bits || (number.magnitude & bits) != bits) continue;
        put(printer, bar);
        put_name(printer, type->members[i].name);
        number.magnitude &= ~bits;
        bar = "|";
    }
    if (!exact && (number.magnitude || !*bar)) {
        put(printer, bar);
        put_number(printer, number, 0);
    }
    put_quote(printer);
}

static void put_value(const struct printer *printer, mt_any value, bool nested);

static void put_struct(const struct printer *printer, mt_any value)
{
    put(printer, "{");
    for (size_t i = 0; i < value.type->field_count; i++) {
        const mt_field *field = &value.type->fields[i];
        put(printer, i ? ", " : "");
        put_text(printer, field->name, strlen(field->name), false);
        put(printer, ": ");
        put_value(printer, value_field(value, field), true);
    }
    put(printer, "}");
}

static void put_sequence(const struct printer *printer, mt_any value, bool nested)
{
    struct elements elements = value_elements(value);
    const mt_type *element = value.type->element;
    if (type_is_char_array(value.type)) {
        put_text(printer, elements.first, strnlen(value.data, elements.count), nested);
    } else if (value.type->kind == MT_KIND_BYTES && printer->json) {
        put_base64(printer, (const unsigned char *)elements.first, elements.count);
    } else if (value.type->kind == MT_KIND_BYTES) {
        put_text(printer, elements.first, elements.count, true);
    } else {
        put(printer, "[");
        for (size_t i = 0; i < elements.count; i++) {
            put(printer, i ? ", " : "");
            put_value(printer, mt_any_at(element, elements.first + i * element->size), true);
        }
        put(printer, "]");
    }
}

/* Text, pointers, handles and objects: all that may be NULL. */
static void put_reference(const struct printer *printer, mt_any value, bool nested)
{
    const mt_type *type = value.type;
    mt_object object = {0};
    memcpy(&object, value.data, type_is_object(type) ? sizeof object : sizeof object.self);
    const bool is_followed = type->kind == MT_KIND_TEXT || type->kind == MT_KIND_POINTER;
    if (!object.self && (is_followed || !object.table)) {
        put(printer, "null");
    } else if (type->kind == MT_KIND_TEXT) {
        put_text(printer, object.self, strlen(object.self), nested);
    } else if (type->kind == MT_KIND_POINTER) {
        put_value(printer, mt_any_at(type->element, object.self), nested);
    } else {
        put_quote(printer);
        put(printer, "<");
        put_name(printer, object.table ? object.table->type_name : type->name);
        put(printer, ">");
        put_quote(printer);
    }
}

static void put_value(const struct printer *printer, mt_any value, bool nested)
{
    const mt_type *type = value.type = type_resolve(value.type);
    switch (type->kind) {
    case MT_KIND_VOID: put(printer, "null"); break;
    case MT_KIND_BOOL: put(printer, *(const char *)value.data ? "true" : "false"); break;
    case MT_KIND_INT:
    case MT_KIND_UINT:
    case MT_KIND_FLOAT: put_number(printer, number_load(type, value.data), type->size); break;
    case MT_KIND_ENUM:
    case MT_KIND_FLAGS: put_members(printer, type, number_load(type, value.data)); break;
    case MT_KIND_STRUCT: put_struct(printer, value); break;
    case MT_KIND_BYTES:
    case MT_KIND_ARRAY:
    case MT_KIND_SLICE: put_sequence(printer, value, nested); break;
    default: put_reference(printer, value, nested);
    }
}

bool mt_any_print(FILE *stream, mt_any value, mt_format format)
{
    const struct printer printer = {stream, format == MT_FORMAT_JSON};
    flockfile(stream);
    if (value.type && value.data)
        put_value(&printer, value, false);
    else
        put(&printer, "null");
    bool written = !ferror_unlocked(stream);
    funlockfile(stream);
    return written;
}
