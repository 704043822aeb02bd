/* Interfaces with every kind of type in them. specimens.c implements them inside the host. */
#ifndef TESTS_JOB_SPECIMENS_H
#define TESTS_JOB_SPECIMENS_H

#include <mortise/interface.h>

MT_STRUCT(point, (double, x), (double, y));
MT_ENUM(color, (RED, 0), (GREEN, 1));
MT_OPEN_ENUM(weather, (SUN, 0), (RAIN, 1));
MT_FLAGS(rights, (READ, 1), (WRITE, 2));
MT_ALIAS(celsius, int);
MT_ALIAS(meters, int);
MT_HANDLE(cursor);
MT_ARRAY(corners, point, 2);
MT_ARRAY(label, char, 8);
MT_SLICE(numbers, int);
MT_WRITABLE_SLICE(writable_numbers, int);
MT_OWNED_SLICE(words, mt_str);
MT_STRUCT(source, (mt_path, file));
MT_SLICE(sources, source);
MT_STRUCT(parcel, (label, tag), (corners, box), (mt_str, note), (numbers, sizes));
MT_STRUCT(letter, (int, stamp), (mt_owned_str, body));

#define counter_METHODS            \
    MT_METHOD(int, add, (int, by)) \
    MT_METHOD(mt_str, name)
MT_INTERFACE(counter, "test.counter", 1);

#define named_METHODS MT_METHOD(mt_str, name)
MT_INTERFACE(named, "test.named", 1);

#define mirror_METHODS                                               \
    MT_METHOD(mt_str, text, (mt_str, value))                         \
    MT_METHOD(mt_path, path, (mt_path, value))                       \
    MT_METHOD(mt_owned_bytes, bytes, (mt_bytes, value))              \
    MT_METHOD(uint8_t, byte, (uint8_t, value))                       \
    MT_METHOD(int64_t, large, (int64_t, value))                      \
    MT_METHOD(float, single, (float, value))                         \
    MT_METHOD(double, sum, (double, a), (double, b))                 \
    MT_METHOD(color, tint, (color, value))                           \
    MT_METHOD(weather, sky, (weather, value))                        \
    MT_METHOD(rights, mode, (rights, value))                         \
    MT_METHOD(celsius, warmth, (celsius, value))                     \
    MT_METHOD(meters, length, (meters, value))                       \
    MT_METHOD(point, spot, (point, value))                           \
    MT_METHOD(parcel, pack, (MT_IN(parcel), value))                  \
    MT_METHOD(numbers, list, (numbers, value))                       \
    MT_METHOD(mt_str, first_file, (sources, value))                  \
    MT_METHOD(source, any_source)                                    \
    MT_METHOD(int, divide, (int, a), (MT_OUT(int), rest), (int, b))  \
    MT_METHOD(void, swap, (MT_INOUT(point), value))                  \
    MT_METHOD(size_t, shout, (mt_buffer, value))                     \
    MT_METHOD(void, increment, (writable_numbers, value))            \
    MT_METHOD(words, hoard, (words, value))                          \
    MT_METHOD(letter, post, (letter, value))                         \
    MT_METHOD(cursor, open)                                          \
    MT_METHOD(int, advance, (cursor, at))                            \
    MT_METHOD(MT_FALLIBLE(MT_OWNED(counter)), spawn, (mt_str, name)) \
    MT_METHOD(int, bump, (counter, other))                           \
    MT_METHOD(int, consume, (MT_OWNED(counter), other))              \
    MT_METHOD(void, poke, (mt_pointer, address))                     \
    MT_METHOD(MT_FALLIBLE(int), fail, (mt_str, message))             \
    MT_OPTIONAL(int, absent)
MT_INTERFACE(mirror, "test.mirror", 1);

/* "+a" for each tally made and "-a" for each dropped, while there is room. */
extern char journal[256];

/* How many results of `bytes` are unreleased, and the most there have been. */
extern int live_bytes, most_live_bytes;

#endif
