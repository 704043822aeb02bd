/* Every kind of type and of method that version 1 can declare. */
#ifndef TESTS_TOOLCHAINS_SURVEY_H
#define TESTS_TOOLCHAINS_SURVEY_H

#include <mortise/interface.h>

MT_ENUM(side, (LEFT, -1), (RIGHT, 1));
MT_OPEN_ENUM(soil, (CLAY, 0), (SAND, 7));
MT_FLAGS(rights, (WALK, 1), (BUILD, 4));
MT_ALIAS(metres, double);
MT_HANDLE(ticket);
MT_ARRAY(triple, int16_t, 3);
MT_SLICE(readings, float);
MT_WRITABLE_SLICE(blanks, int);
MT_OWNED_SLICE(series, uint64_t);
MT_STRUCT(spot, (metres, east), (int8_t, floor));
MT_STRUCT(plot, (spot, corner), (triple, marks), (side, bank), (soil, ground), (rights, allowed));
MT_STRUCT(scalars, (bool, b), (char, c), (short, s), (int, i), (unsigned, u), (long, l),
          (size_t, z), (int8_t, i8), (int16_t, i16), (int32_t, i32), (int64_t, i64), (uint8_t, u8),
          (uint16_t, u16), (uint32_t, u32), (uint64_t, u64), (float, f), (double, d));

typedef struct ledger {
    int shown;
    long hidden;
} ledger;
MT_DESCRIBE(ledger, (int, shown));

#define named_METHODS       \
    MT_METHOD(mt_str, name) \
    MT_THREAD_SAFE
MT_INTERFACE(named, "org.example.named", 1);

#define survey_METHODS                                                   \
    MT_REQUIRES(named)                                                   \
    MT_METHOD(double, sum, (scalars, all))                               \
    MT_METHOD(spot, move, (spot, from), (side, towards))                 \
    MT_METHOD(void, copy, (MT_IN(plot), from), (MT_OUT(plot), to))       \
    MT_METHOD(void, book, (MT_INOUT(ledger), into))                      \
    MT_METHOD(float, fill, (readings, from), (blanks, to))               \
    MT_METHOD(size_t, blit, (mt_bytes, from), (mt_buffer, to))           \
    MT_METHOD(ticket, issue)                                             \
    MT_METHOD(bool, honours, (ticket, given), (mt_pointer, native))      \
    MT_METHOD(MT_FALLIBLE(series), squares, (int, count))                \
    MT_METHOD(MT_FALLIBLE(mt_owned_str), spell, (mt_path, file))         \
    MT_METHOD(MT_FALLIBLE(mt_owned_bytes), duplicate, (mt_bytes, bytes)) \
    MT_METHOD(MT_FALLIBLE(MT_OWNED(named)), hire)                        \
    MT_METHOD(MT_FALLIBLE(void), dismiss, (MT_OWNED(named), whom))       \
    MT_METHOD(MT_FALLIBLE(int), visit, (named, whom))                    \
    MT_OPTIONAL(int, generation)                                         \
    MT_OPTIONAL(int, absent)                                             \
    MT_PROVIDED(int, scale)                                              \
    MT_CONCRETE(int, unit, (const MT_SELF *))
MT_INTERFACE(survey, "org.example.survey", 1);

static inline int survey_scale_default(survey object) { return 100 + survey_generation(object); }

#endif
