/* Values from text. */
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/fail.h"
#include "values/values.h"

enum { LONGEST_NUMBER = 1100 };

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool spells(const char *text, size_t length, const char *lower_case)
{
    if (length != strlen(lower_case)) return false;
    for (size_t i = 0; i < length; i++)
        if ((text[i] | 0x20) != lower_case[i]) return false;
    return true;
}

static bool read_whole(const char *text, size_t length, struct number *number)
{
    const char *end = text + length;
    unsigned base = 10;
    *number = (struct number){.negative = length && *text == '-'};
    if (length && (*text == '-' || *text == '+')) text++;
    if (end - text > 2 && text[0] == '0' && (text[1] | 0x20) == 'x') {
        base = 16;
        text += 2;
    }
    if (text == end) return false;
    for (; text < end; text++) {
        unsigned letter = (unsigned)((*text | 0x20) - 'a');
        unsigned digit = is_digit(*text) ? (unsigned)(*text - '0') : letter < 6 ? letter + 10 : 16;
        if (digit >= base || __builtin_mul_overflow(number->magnitude, base, &number->magnitude) ||
            __builtin_add_overflow(number->magnitude, digit, &number->magnitude))
            return false;
    }
    return true;
}

static bool read_real(const mt_type *type, const char *text, size_t length, struct number *number)
{
    char copy[LONGEST_NUMBER + 1];
    if (length == 0 || length > LONGEST_NUMBER || *text <= ' ') return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *start = copy;
    size_t sign = *copy == '-' || *copy == '+';
    if (copy[sign] == '.' && !is_digit(copy[sign + 1])) { /* .inf or .nan */
        copy[sign] = '+';
        if (sign) *++start = *copy;
    }
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    errno = 0;
    double real = type->size == 4 ? strtof_l(start, &end, plain) : strtod_l(start, &end, plain);
    bool lost = errno == ERANGE && (isinf(real) || real == 0);
    freelocale(plain);
    *number = (struct number){.is_real = true, .real = real};
    return end == copy + length && !lost;
}

static bool read_member(const mt_type *type, const char *text, size_t length, struct number *number)
{
    for (size_t i = 0; i < type->member_count; i++) {
        const mt_member *member = &type->members[i];
        if (strlen(member->name) != length || memcmp(member->name, text, length) != 0) continue;
        *number = (struct number){.negative = member->number < 0,
                                  .magnitude = (uint64_t)llabs(member->number)};
        return true;
    }
    return read_whole(text, length, number);
}

static bool read_flags(const mt_type *type, const char *text, size_t length, struct number *number)
{
    *number = (struct number){0};
    for (const char *end = text + length;;) {
        const char *bar = memchr(text, '|', (size_t)(end - text));
        const char *last = bar ? bar : end;
        struct number part;
        while (text < last && *text == ' ') text++;
        while (text < last && last[-1] == ' ') last--;
        if (!read_member(type, text, (size_t)(last - text), &part) || part.negative) return false;
        number->magnitude |= part.magnitude;
        if (!bar) return true;
        text = bar + 1;
    }
}

static bool read_number(const mt_type *type, const char *text, size_t length, struct number *number)
{
    switch (type->kind) {
    case MT_KIND_BOOL:
        *number = (struct number){.magnitude = spells(text, length, "true")};
        return number->magnitude || spells(text, length, "false");
    case MT_KIND_FLOAT: return read_real(type, text, length, number);
    case MT_KIND_ENUM: return read_member(type, text, length, number);
    case MT_KIND_FLAGS: return read_flags(type, text, length, number);
    default: return read_whole(text, length, number);
    }
}

static bool parse_number(const mt_type *type, void *data, const char *text, size_t length,
                         mt_error *error)
{
    struct number number;
    if (read_number(type, text, length, &number)) return number_store(type, data, number, error);
    char given[80];
    int shown = length < 64 ? (int)length : 64;
    (void)snprintf(given, sizeof given, "\"%.*s%s\"", shown, text, length > 64 ? "..." : "");
    number_refuse(type, given, error);

    mt_nearest nearest = {.typed = given};
    (void)snprintf(given, sizeof given, "%.*s", shown, text);
    for (size_t i = 0; i < type->member_count; i++)
        mt_nearest_offer(&nearest, type->members[i].name);
    return mt_nearest_suggest(&nearest, error);
}

bool mt_any_parse(mt_any target, const char *text, size_t length, mt_arena *arena, mt_error *error)
{
    if (!target.type) return fail(error, MT_ERROR_ARGUMENT, "the target has no type");
    const mt_type *type = type_resolve(target.type);
    if (length == 0) text = "";
    if (type_is_number(type)) return parse_number(type, target.data, text, length, error);

    bool is_text = type->kind == MT_KIND_TEXT || type_is_char_array(type);
    if ((!is_text && type->kind != MT_KIND_BYTES) || type->traits & MT_TYPE_OWNED)
        return fail(error, MT_ERROR_ARGUMENT, "expected %s, which cannot be written as one word",
                    target.type->name);
    if (is_text && memchr(text, '\0', length))
        return fail(error, MT_ERROR_ARGUMENT, "expected %s, which cannot hold a NUL character",
                    target.type->name);
    if (type->kind == MT_KIND_ARRAY) {
        if (length >= type->length)
            return fail(error, MT_ERROR_ARGUMENT, "expected %s (text of up to %zu bytes), got %zu",
                        target.type->name, type->length - 1, length);
        memmove(target.data, text, length);
        memset((char *)target.data + length, 0, type->length - length);
        return true;
    }
    if (!arena) return fail(error, MT_ERROR_ARGUMENT, "reading %s needs an arena", type->name);
    mt_buffer copy = {mt_arena_text(arena, text, length, error), length};
    if (copy.data) memcpy(target.data, &copy, type->size);
    return copy.data != NULL;
}
