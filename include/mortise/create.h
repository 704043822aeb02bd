/* Creating objects, holding them, injecting them and carrying them over a reload.
 *
 * A type is named `square`, or where two plugins offer it, `plugin/square` or `file.so/square`. */
#ifndef MORTISE_CREATE_H
#define MORTISE_CREATE_H

#include "any.h"

MT__BEGIN

/* An option as a value. It is copied, as by mt_any_assign with an arena; an object is borrowed and
 * must outlive the one that is given it. */
typedef struct mt_setting {
    const char *name;
    mt_any value;
} mt_setting;

typedef struct mt_options {
    const char *const *texts; /* NULL, or `name=value` texts up to a NULL */
    const mt_setting *settings;
    size_t setting_count;
} mt_options;

/* MT_WITH("side=2", "origin.x=1"): each value is read by mt_any_parse. For a field that is an
 * interface, the value names a service. */
#define MT_WITH(...) \
    MT__TEMPORARY(mt_options, {MT__TEMPORARY(mt_str, __VA_ARGS__, MT__NULL), MT__NULL, 0})

/* Puts an owned object of the named type in `*result`, loading its plugin if need be. It starts
 * zeroed, takes its defaults, `options` (or NULL) and services, and then its constructor runs.
 * Fails:   leaving `*result` zeroed. If the plugin does not fit or an option is wrong, none of
 *          its code has run. */
#define mt_create(host, interface, type, options, result, error)                     \
    mt__create(host, &mt__view_##interface, MT__SHORTCUTS(interface), type, options, \
               MT__OBJECT_IN(interface, result), error)

/* The same with no interface compiled in: the object has all of its type's, for calls by name. */
MT__EXPORTED bool mt_object_create(mt_host *host, const char *type, const mt_options *options,
                                   mt_object *result, mt_error *error);

/* A type and its options, found and checked once. It follows reloads, and lasts until
 * mt_host_free. */
typedef struct mt_factory mt_factory;

#define mt_factory_new(host, interface, type, options, error) \
    mt__factory_new(host, &mt__view_##interface, MT__SHORTCUTS(interface), type, options, error)

/* mt_create from a factory of that interface. */
#define mt_make(factory, interface, result, error) \
    mt__make(factory, &mt__view_##interface, MT__OBJECT_IN(interface, result), error)

/* The same in the caller's storage, which mt_drop leaves to the caller.
 * Fails:   also if the storage is too small or not aligned for the type. */
#define mt_make_in(factory, interface, storage, size, result, error)                             \
    mt__make_in(factory, &mt__view_##interface, storage, size, MT__OBJECT_IN(interface, result), \
                error)

/* Turns an owned object into a counted one, with one reference; see mt_retain.
 * Fails:   for a borrowed or placed object. */
#define mt_share(pointer, error) mt_object_share(&(pointer)->object, error)
MT__EXPORTED bool mt_object_share(mt_object *object, mt_error *error);

/* Gives a value from mt_coerce what a created object has: calls by name, its type, and queries
 * from other binaries. It stays borrowed. Any other object is left as it is. */
#define mt_bind(host, pointer, error) mt_object_bind(host, &(pointer)->object, error)
MT__EXPORTED bool mt_object_bind(mt_host *host, mt_object *object, mt_error *error);

/* Offers an object to types that need its interface. It is borrowed, and must outlive them.
 * Fails:   if the name is taken. */
MT__EXPORTED bool mt_host_provide(mt_host *host, const char *name, mt_object object,
                                  mt_error *error);

/* Offers a service that is created when it is first needed, and dropped by mt_host_free. */
MT__EXPORTED bool mt_host_provide_type(mt_host *host, const char *name, const char *type,
                                       const mt_options *options, mt_error *error);

/* Whether a scan has found the object's plugin replaced or removed. */
MT__EXPORTED bool mt_object_is_outdated(mt_object object);

/* Puts in `*result` an owned object of the same type, in the version that the host offers now.
 * Described fields carry over where name and type agree, except handles, native pointers and owned
 * values; then its constructor and its migrator run. The caller still drops the old one.
 * Fails:   leaving the old object untouched, and `*result` too.
 * Threads: as a call on the old object. */
#define mt_succeed(fat, result, error) \
    mt_object_succeed((fat).object, MT__OBJECT_LIKE(fat, result), error)
MT__EXPORTED bool mt_object_succeed(mt_object old, mt_object *result, mt_error *error);

MT__EXPORTED bool mt__create(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts,
                             const char *type, const mt_options *options, mt_object *result,
                             mt_error *error);
MT__EXPORTED mt_factory *mt__factory_new(mt_host *host, const mt_view *view,
                                         mt_invoker *const *shortcuts, const char *type,
                                         const mt_options *options, mt_error *error);
MT__EXPORTED bool mt__make(mt_factory *factory, const mt_view *view, mt_object *result,
                           mt_error *error);
MT__EXPORTED bool mt__make_in(mt_factory *factory, const mt_view *view, void *storage, size_t size,
                              mt_object *result, mt_error *error);

MT__END

#endif
