/* Interfaces that use every kind of type. */
#ifndef TESTS_API_KIT_H
#define TESTS_API_KIT_H

#include <mortise/interface.h>

MT_STRUCT(point, (double, x), (double, y));
MT_ENUM(color, (RED, 0), (GREEN, 1), (NONE, -1));
MT_OPEN_ENUM(level, (LOW, 1), (HIGH, 9));
MT_FLAGS(mode, (READ, 1), (WRITE, 2), (TOP, 0x80000000U));
MT_ALIAS(temperature, int);
MT_HANDLE(cursor);
MT_ARRAY(corners, point, 2);
MT_ARRAY(label, char, 8);
MT_SLICE(points, point);
MT_WRITABLE_SLICE(samples, float);
MT_STRUCT(figure, (label, name), (corners, box), (color, fill), (mode, access), (points, path),
          (MT_IN(point), anchor), (mt_str, note), (mt_bytes, blob));

#define named_METHODS MT_METHOD(mt_str, name)
MT_INTERFACE(named, "test.named", 1);

#define titled_METHODS MT_METHOD(mt_str, name)
MT_INTERFACE(titled, "test.titled", 1);

#define tool_METHODS                                                                        \
    MT_REQUIRES(named)                                                                      \
    MT_METHOD(long, add, (long, a), (int8_t, b))                                            \
    MT_METHOD(point, move, (point, from), (float, by))                                      \
    MT_METHOD(int, paint, (color, with))                                                    \
    MT_METHOD(void, split, (MT_IN(point), at), (MT_OUT(double), x), (MT_INOUT(int), count)) \
    MT_METHOD(void, amplify, (samples, data))                                               \
    MT_METHOD(size_t, measure, (mt_bytes, data))                                            \
    MT_METHOD(int, feel, (temperature, degrees))                                            \
    MT_METHOD(MT_FALLIBLE(mt_owned_str), repeat, (mt_str, text), (int, times))              \
    MT_METHOD(MT_FALLIBLE(MT_OWNED(named)), spawn)                                          \
    MT_METHOD(mt_str, greet, (named, whom))                                                 \
    MT_METHOD(bool, is_titled, (named, whom))                                               \
    MT_METHOD(int, a_name_of_more_than_sixteen_bytes)                                       \
    MT_METHOD(int, a_name_of_MORE_than_sixteen_bytes)                                       \
    MT_OPTIONAL(int, present)                                                               \
    MT_OPTIONAL(point, absent)                                                              \
    MT_OPTIONAL(MT_FALLIBLE(void), flush)                                                   \
    MT_PROVIDED(long, twice, (long, a))
MT_INTERFACE(tool, "test.tool", 1);

static inline long tool_twice_default(tool self, long a) { return 2 * tool_add(self, a, 0); }

/* Tells how many of the plugin's objects are alive, and how many calls it has had. */
#define census_METHODS    \
    MT_METHOD(int, alive) \
    MT_METHOD(int, calls)
MT_INTERFACE(census, "test.census", 1);

#endif
