/* Implementing interfaces, in a plugin or in the host itself. A plugin links nothing of Mortise. */
#ifndef MORTISE_PLUGIN_H
#define MORTISE_PLUGIN_H

#include "interface.h"
#include "macros/class.h"
#include "macros/export.h"

/* Names the plugin, once among its source files. */
#define MT_PLUGIN(name, version)                                              \
    MT__LINKED mt_module *const mt_plugin MT__EXPORTED __attribute__((weak)); \
    __attribute__((used)) mt_module *const mt_plugin = &mt__module;           \
    MT__RECORD(mt__plugin_record, MT__RECORD_PLUGIN, name "\0" version, 1, 0)

/* Promises that nothing points into the plugin once its objects and owned results are gone: no
 * thread, signal handler, thread-local destructor or callback. A version that is replaced or
 * removed is then unloaded after its last user. */
#define MT_UNLOADABLE MT__RECORD(mt__unloadable_record, MT__RECORD_PROPERTY, "*\0unloadable", 1, 0)

/* MT_IMPL(type, interface, optional...) exports the functions `type_method`, whose first parameter
 * is `type *` or `const type *`: every required one, and the optional ones that it lists. */
#define MT_IMPL(type, ...) MT_IMPL_AS(type, type, __VA_ARGS__)

/* The same from functions named `prefix_method`, where two interfaces share a method's name. */
#define MT_IMPL_AS(prefix, type, ...) MT__IMPL(prefix, type, MT__FIRST(__VA_ARGS__), __VA_ARGS__)

/* A borrowed fat pointer to the caller's own value, in the file of its MT_IMPL. It needs no host
 * and allocates nothing. */
#define mt_coerce(type, interface, pointer) MT__COERCE(type, interface)(pointer)

/* Defines a struct with options and private state. It passes only by pointer.
 *
 *     MT_CLASS(gzip,
 *              MT_OPTION(int, level, MT_DEFAULT(6), MT_RANGE(0, 9), MT_HELP("effort")),
 *              MT_NEEDS(logger, log),
 *              MT_PRIVATE(z_stream stream; bool open;)); */
#define MT_CLASS(...) MT__CLASS(MT__FIRST(__VA_ARGS__), __VA_ARGS__)

/* MT_OPTION(type, name, attribute...) is a field that the creator may set. */
#define MT_OPTION(type, ...) MT__CLASS_FIELD("", type, __VA_ARGS__)

/* MT_NEEDS(interface, name, attribute...) is a borrowed object that is there before the
 * constructor runs: the one given as an option, else the host's service called `name`, else its
 * only service of that interface. */
#define MT_NEEDS(interface, ...) MT__CLASS_FIELD("\0:needed", interface, __VA_ARGS__)

/* MT_STATE(type, name, attribute...) is a field that reflection sees and that a reload carries
 * over, but that is no option. */
#define MT_STATE(type, ...) MT__CLASS_FIELD("\0:state", type, __VA_ARGS__)

/* Any C members. They start zeroed, and only a migrator carries them over. */
#define MT_PRIVATE(...) (aside, "\0:private " #__VA_ARGS__, (__VA_ARGS__))

/* Attributes, enforced before the constructor runs. Values are spelled as in MT_WITH. */
#define MT_DEFAULT(value) "\0:default " MT__QUOTE(value)
#define MT_DEFAULT_TEXT(text) "\0:default " text
#define MT_RANGE(least, most) "\0:minimum " MT__QUOTE(least) "\0:maximum " MT__QUOTE(most)
#define MT_HELP(text) "\0:help " text
#define MT_REQUIRED "\0:required"

/* `bool function(type *self, mt_error *error)` runs once the options are set. If it fails it
 * cleans up after itself: the destructor does not run. */
#define MT_CONSTRUCTOR(type, function)                                        \
    MT__HOOK(type, constructor, function, bool, (mt__c_##type *, mt_error *), \
             (void *mt__self, mt_error *mt__error),                           \
             MT__GUARD(return function((mt__c_##type *)mt__self, mt__error)))

/* `void function(type *self)` runs when the object is dropped. */
#define MT_DESTRUCTOR(type, function)                                              \
    MT__HOOK(type, destructor, function, void, (mt__c_##type *), (void *mt__self), \
             function((mt__c_##type *)mt__self);)

/* `bool function(type *self, const mt_predecessor *old, mt_error *error)` runs in mt_succeed after
 * the constructor, to copy private state. It must leave the old object as it is. */
#define MT_MIGRATOR(type, function)                                                                \
    MT__HOOK(type, migrator, function, bool, (mt__c_##type *, const mt_predecessor *, mt_error *), \
             (void *mt__self, const mt_predecessor *mt__old, mt_error *mt__error),                 \
             MT__GUARD(return function((mt__c_##type *)mt__self, mt__old, mt__error)))

/* Offers a type under a name that C cannot give it, such as that of the function which it wraps. */
#define MT_NAME(type, name) \
    MT__RECORD(mt__name_of_##type, MT__RECORD_PROPERTY, #type "\0name\0" #name, 1, 0)

/* Keeps a type out of the host's catalogue: only mt_new makes it. */
#define MT_INTERNAL(type) \
    MT__RECORD(mt__internal_##type, MT__RECORD_PROPERTY, #type "\0internal", 1, 0)

/* In a method or hook of an MT_CLASS: the absolute path of the directory that holds the plugin, or
 * NULL for a type of the host's own. */
#define mt_directory(self) ((self)->mt__context ? (self)->mt__context->directory : MT__NULL)

/* In a method or hook of an MT_CLASS: creates an owned object of another type of this plugin in
 * `*result`, with its defaults and its constructor, and gives a `type *` to it, or NULL. */
#define mt_new(self, type, interface, result, error)                            \
    ((mt__c_##type *)mt__new((self)->mt__context, #type, &mt__view_##interface, \
                             MT__OBJECT_IN(interface, result), error))

MT__INLINE void *mt__new(const mt_context *context, const char *type, const mt_view *view,
                         mt_object *object, mt_error *error)
{
    if (context)
        return context->create(context, type, view, object, error) ? object->self : MT__NULL;
    mt_fail(error, MT_ERROR_ARGUMENT, "only an object that a host created can make a %s", type);
    return MT__NULL;
}

#endif
