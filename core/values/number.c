#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/fail.h"
#include "values/values.h"

union word {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float single;
    double real;
};

static bool is_signed(const mt_type *type)
{
    return type->kind == MT_KIND_INT || type->kind == MT_KIND_ENUM;
}

static uint64_t all_bits(const mt_type *type) { return UINT64_MAX >> (64 - 8 * type->size); }

static uint64_t largest(const mt_type *type)
{
    return type->kind == MT_KIND_BOOL ? 1 : all_bits(type) >> is_signed(type);
}

MT__HOT struct number load(const mt_type *type, const void *data)
{
    size_t size = type->size;
    uint64_t bits;
#define READ(member) \
    (((union word *)memcpy(&(union word){0}, data, sizeof((union word){0}).member))->member)
    if (type->kind == MT_KIND_FLOAT)
        return (struct number){.is_real = true, .real = size == 4 ? READ(single) : READ(real)};
    bits = size == 4 ? READ(u32) : size == 8 ? READ(u64) : size == 2 ? READ(u16) : READ(u8);
#undef READ
    bool negative = is_signed(type) && bits > largest(type);
    return (struct number){.negative = negative,
                           .magnitude = negative ? (0 - bits) & all_bits(type) : bits};
}

struct number number_load(const mt_type *type, const void *data) { return load(type, data); }

const mt_member *enum_member(const mt_type *type, struct number number)
{
    uint64_t bits = number.negative ? 0 - number.magnitude : number.magnitude;
    for (size_t i = 0; i < type->member_count; i++)
        if ((uint64_t)type->members[i].number == bits) return &type->members[i];
    return NULL;
}

bool number_refuse(const mt_type *type, const char *given, mt_error *error)
{
    char holds[512] = "true or false";
    if (type->kind == MT_KIND_FLOAT) {
        strcpy(holds, "a number that it can hold, such as 1.5");
    } else if (type->member_count) {
        size_t length = (size_t)sprintf(holds, "%s of", type->kind == MT_KIND_ENUM ? "one" : "any");
        for (size_t i = 0; i < type->member_count && length < sizeof holds; i++)
            length += (size_t)snprintf(holds + length, sizeof holds - length, "%s %s", i ? "," : "",
                                       type->members[i].name);
    } else if (type->kind != MT_KIND_BOOL) {
        (void)sprintf(holds, "a whole number from %s%llu to %llu", is_signed(type) ? "-" : "",
                      is_signed(type) ? (unsigned long long)largest(type) + 1 : 0,
                      (unsigned long long)largest(type));
    }
    return fail(error, MT_ERROR_ARGUMENT, "expected %s (%s), got %s",
                type == &mt__builtins[MT__UINT32] ? "uint32_t" : type->name, holds, given);
}

MT__HOT bool make_real(const mt_type *type, struct number number, union word *word)
{
    double real = number.real;
    if (!number.is_real) {
        int digits = type->size == 4 ? FLT_MANT_DIG : DBL_MANT_DIG;
        if (number.magnitude && number.magnitude >> __builtin_ctzll(number.magnitude) >> digits)
            return false;
        real = number.negative ? -(double)number.magnitude : (double)number.magnitude;
    }
    if (type->size != 4) {
        word->real = real;
        return true;
    }
    word->single = (float)real;
    return !isinf(word->single) == !isinf(real) && (word->single == 0) == (real == 0);
}

MT__HOT bool make_whole(const mt_type *type, struct number number, union word *word)
{
    bool negative = number.negative && number.magnitude;
    if (number.is_real || (negative && !is_signed(type)) ||
        number.magnitude - negative > largest(type) ||
        (type->traits & MT_HOLDS_CLOSED_ENUM && !enum_member(type, number)))
        return false;
    uint64_t bits = negative ? 0 - number.magnitude : number.magnitude;
    switch (type->size) {
    case 1: word->u8 = (uint8_t)bits; break;
    case 2: word->u16 = (uint16_t)bits; break;
    case 4: word->u32 = (uint32_t)bits; break;
    default: word->u64 = bits;
    }
    return true;
}

/* Takes the number in parts, so that its callers can keep it in registers. */
__attribute__((noinline)) static bool refuse(const mt_type *type, uint64_t bits, bool is_real,
                                             bool negative, mt_error *error)
{
    char text[NUMBER_TEXT_SIZE];
    number_spell((struct number){{bits}, is_real, negative}, sizeof(double), text);
    return number_refuse(type, text, error);
}

MT__HOT bool store(const mt_type *type, void *data, struct number number, mt_error *error)
{
    union word word = {.u64 = 0};
    if (!(type->kind == MT_KIND_FLOAT ? make_real(type, number, &word)
                                      : make_whole(type, number, &word)))
        return refuse(type, number.magnitude, number.is_real, number.negative, error);
    copy_value(data, &word, type->size);
    return true;
}

bool number_store(const mt_type *type, void *data, struct number number, mt_error *error)
{
    return store(type, data, number, error);
}

bool number_convert(const mt_type *type, void *data, mt_any source, mt_error *error)
{
    return store(type, data, load(source.type, source.data), error);
}

/* Writes `magnitude` divided by ten to the power of `decimals`. */
static size_t spell_decimal(bool negative, uint64_t magnitude, int decimals, char *text)
{
    char digits[NUMBER_TEXT_SIZE];
    char *end = digits + sizeof digits;
    char *at = end;
    *--at = '\0';
    for (int place = 0; magnitude || place <= decimals; place++, magnitude /= 10) {
        if (place && place == decimals) *--at = '.';
        *--at = (char)('0' + magnitude % 10);
    }
    if (negative) *--at = '-';
    memcpy(text, at, (size_t)(end - at));
    return (size_t)(end - at) - 1;
}

static size_t spell_real(double real, bool single, char *text)
{
    /* Most numbers are a few decimal digits, and printf is ten times as slow on them. */
    double power = 1;
    for (int decimals = 0; !single && decimals <= 6 && fabs(real) < 1e9; decimals++) {
        uint64_t scaled = (uint64_t)(fabs(real) * power + 0.5);
        volatile double back = (double)scaled / power; /* x87 would keep more digits */
        if (back == fabs(real)) return spell_decimal(signbit(real), scaled, decimals, text);
        power *= 10;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t before = uselocale(plain);
    int length = 0;
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, real);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == real) break;
    }
    uselocale(before);
    freelocale(plain);
    return (size_t)length;
}

size_t number_spell(struct number number, size_t size, char *text)
{
    if (!number.is_real) return spell_decimal(number.negative, number.magnitude, 0, text);
    if (isnan(number.real)) return (size_t)sprintf(text, "nan");
    return spell_real(number.real, size == sizeof(float), text);
}
