/* The ELF note that each declaration leaves. docs/abi.md specifies it. Not for direct use. */
#ifndef MORTISE_MACROS_RECORD_H
#define MORTISE_MACROS_RECORD_H

#include "../abi.h"
#include "each.h"

enum {
    MT__RECORD_PLUGIN = 1,
    MT__RECORD_PROPERTY = 2,
    MT__RECORD_IMPL = 3,
    MT__RECORD_INTERFACE = 4,
    MT__RECORD_STRUCT = 5,
    MT__RECORD_ENUM = 6,
    MT__RECORD_ALIAS = 7,
    MT__RECORD_HANDLE = 8,
    MT__RECORD_SLICE = 9,
    MT__RECORD_ARRAY = 10
};

enum { MT__ENUM_CLOSED = 0, MT__ENUM_OPEN = 1, MT__ENUM_FLAGS = 2 };
enum { MT__SLICE_READ_ONLY = 0, MT__SLICE_WRITABLE = 1, MT__SLICE_OWNED = 2 };
enum { MT__STRUCT_PARTIAL = 1, MT__STRUCT_CLASS = 2 };

#define MT__NOTE_NAME "Mortise"

/* `text` is lines that end in NUL, and `...` are `count` numbers. The explicit alignment stops
 * the compiler from raising it, which would leave gaps between notes. */
#define MT__RECORD(name, kind, text, count, ...)                                         \
    __extension__ static const struct {                                                  \
        uint32_t name_size, body_size, version;                                          \
        char owner[sizeof MT__NOTE_NAME];                                                \
        uint32_t record_kind, number_count, numbers[count];                              \
        char lines[(sizeof(text) + 3) / 4 * 4];                                          \
    } name __attribute__((section(".note.mortise"), aligned(4), used, MT__UNPADDED)) = { \
        sizeof MT__NOTE_NAME,                                                            \
        (uint32_t)sizeof name - 20,                                                      \
        MT_ABI_VERSION,                                                                  \
        MT__NOTE_NAME,                                                                   \
        kind,                                                                            \
        count,                                                                           \
        {__VA_ARGS__},                                                                   \
        text}

#endif
