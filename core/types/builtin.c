#include <limits.h>
#include <string.h>

#include "types/types.h"

#define BUILTIN(index, type, its_kind, its_traits, its_element) \
    [index] = {.kind = (its_kind),                              \
               .traits = (its_traits),                          \
               .name = #type,                                   \
               .size = sizeof(type),                            \
               .align = _Alignof(type),                         \
               .hash = ((index) + 1) * 0x9E3779B97F4A7C15U,     \
               .element = (its_element)}
#define SCALAR(index, type, kind) BUILTIN(index, type, kind, 0, NULL)
#define BYTES(index, type, traits) \
    BUILTIN(index, type, MT_KIND_BYTES, MT_HOLDS_MEMORY | (traits), &mt__builtins[MT__UINT8])
#define TEXT(index, type, traits) \
    BUILTIN(index, type, MT_KIND_TEXT, MT_HOLDS_MEMORY | (traits), NULL)

const mt_type mt__builtins[MT__BUILTIN_COUNT] = {
    [MT__VOID] = {.kind = MT_KIND_VOID, .name = "void", .align = 1, .hash = 1},
    BUILTIN(MT__BOOL, bool, MT_KIND_BOOL, 0, NULL),
    SCALAR(MT__CHAR, char, CHAR_MIN ? MT_KIND_INT : MT_KIND_UINT),
    SCALAR(MT__INT8, int8_t, MT_KIND_INT),
    SCALAR(MT__INT16, int16_t, MT_KIND_INT),
    SCALAR(MT__INT32, int, MT_KIND_INT),
    SCALAR(MT__INT64, int64_t, MT_KIND_INT),
    SCALAR(MT__UINT8, uint8_t, MT_KIND_UINT),
    SCALAR(MT__UINT16, uint16_t, MT_KIND_UINT),
    SCALAR(MT__UINT32, unsigned, MT_KIND_UINT),
    SCALAR(MT__UINT64, uint64_t, MT_KIND_UINT),
    SCALAR(MT__FLOAT, float, MT_KIND_FLOAT),
    SCALAR(MT__DOUBLE, double, MT_KIND_FLOAT),
    TEXT(MT__STR, mt_str, 0),
    TEXT(MT__PATH, mt_path, MT_TYPE_PATH | MT_HOLDS_PATH),
    BUILTIN(MT__POINTER, mt_pointer, MT_KIND_NATIVE, MT_HOLDS_NATIVE, NULL),
    BYTES(MT__BYTES, mt_bytes, 0),
    BYTES(MT__BUFFER, mt_buffer, MT_TYPE_WRITE),
    TEXT(MT__OWNED_STR, mt_owned_str, MT_TYPE_OWNED | MT_HOLDS_OWNED),
    BYTES(MT__OWNED_BYTES, mt_owned_bytes, MT_TYPE_OWNED | MT_HOLDS_OWNED),
};

static const mt__name no_name;

const mt_type any_interface = {.kind = MT_KIND_INTERFACE,
                               .traits = MT_HOLDS_OBJECT,
                               .name = "object",
                               .size = sizeof(mt_object),
                               .align = _Alignof(mt_object),
                               .id = "",
                               .mt__index = {&no_name, 0}};

static const struct {
    const char *name;
    int index;
} other_spellings[] = {{"size_t", MT__ULONG},
                       {"long", MT__LONG},
                       {"int32_t", MT__INT32},
                       {"uint32_t", MT__UINT32},
                       {"short", MT__INT16}};

static bool spells(const char *known, const char *name, size_t length)
{
    return known[0] == name[0] && strncmp(known, name, length) == 0 && !known[length];
}

const mt_type *builtin_find(const char *name, size_t length, const char **spelling)
{
    for (const mt_type *type = mt__builtins; type < mt__builtins + MT__BUILTIN_COUNT; type++)
        if (spells(type->name, name, length)) {
            *spelling = type->name;
            return type;
        }
    for (size_t i = 0; i < sizeof other_spellings / sizeof *other_spellings; i++)
        if (spells(other_spellings[i].name, name, length)) {
            *spelling = other_spellings[i].name;
            return &mt__builtins[other_spellings[i].index];
        }
    return NULL;
}
