/* Declaring an interface. Hosts and plugins both include the header that does so.
 *
 *     #define shape_METHODS                        \
 *         MT_METHOD(double, area)                  \
 *         MT_METHOD(void, scale, (double, factor))
 *     MT_INTERFACE(shape, "org.example.shape", 1);
 *
 * makes the fat pointer `shape`, with `double shape_area(shape)` and
 * `void shape_scale(shape, double factor)`. A list holds up to 128 entries. */
#ifndef MORTISE_INTERFACE_H
#define MORTISE_INTERFACE_H

#include "declare.h"
#include "macros/methods.h"
#include "object.h"

/* MT_METHOD(result, name, (type, parameter)...), with up to 32 parameters.
 *
 * A result of MT_FALLIBLE(T) makes `bool name(object, ..., T *result, mt_error *error)`, with no
 * `result` for void. `*result` starts zeroed; `error` may be NULL, which mt_fail allows for. */
#define MT_METHOD(result, ...) \
    MT__METHOD(method, result /* a comma, then the name */, _##__VA_ARGS__)

/* A method that a plugin may leave out; see mt_has. Calling an absent one returns zero, or fails
 * with MT_ERROR_ABSENT if it is fallible or called by name. */
#define MT_OPTIONAL(result, ...) MT__METHOD(optional, result, _##__VA_ARGS__)

/* An optional method with a default, which the header defines after MT_INTERFACE:
 * `static inline double shape_perimeter_default(shape object) { ... }`. */
#define MT_PROVIDED(result, ...) MT__METHOD(provided, result, _##__VA_ARGS__)

/* Every type of this interface also implements `base`, and `shape_as_base(object)` converts to a
 * borrowed pointer. MT_IMPL for the base comes first, in the same file. */
#define MT_REQUIRES(base) , (base_of, base)

/* Several threads may call one object at once. Otherwise it has one caller at a time. */
#define MT_THREAD_SAFE , (aside, "\0thread_safe", )

/* A function that each type must have but that stays out of the vtable, as it cannot be
 * dispatched: MT_CONCRETE(MT_SELF, clone, (const MT_SELF *)). It takes a C parameter list, in
 * which MT_SELF is the implementing type. */
#define MT_CONCRETE(result, name, parameters) \
    , (aside, "\0:concrete " #result " _" #name #parameters, (result, _##name, parameters))

/* A method with no receiver. It is always an error, and the error says what to write. */
#define MT_STATIC_METHOD(result, ...) MT__METHOD(receiverless, result, _##__VA_ARGS__)

/* Plugins match by `id`, and only with the same `major` version. */
#define MT_INTERFACE(name, id, major) \
    MT_DECLARE_INTERFACE(name);       \
    MT_DEFINE_INTERFACE(name, id, major)

/* The two halves of MT_INTERFACE, for interfaces that refer to each other. */
#define MT_DECLARE_INTERFACE(name) MT__DECLARE_INTERFACE(name)
#define MT_DEFINE_INTERFACE(name, id, major) MT__DEFINE_INTERFACE(name, id, major, name##_METHODS)

#endif
