/* Descriptions of types, methods and implementations. All are read-only and owned by the host. */
#ifndef MORTISE_TYPE_H
#define MORTISE_TYPE_H

#include "host.h"

MT__BEGIN

typedef enum mt_kind {
    MT_KIND_VOID,
    MT_KIND_BOOL,
    MT_KIND_INT,
    MT_KIND_UINT,
    MT_KIND_FLOAT,
    MT_KIND_TEXT,   /* mt_str, mt_path, mt_owned_str */
    MT_KIND_BYTES,  /* mt_bytes, mt_buffer, mt_owned_bytes */
    MT_KIND_NATIVE, /* mt_pointer */
    MT_KIND_HANDLE,
    MT_KIND_ENUM,
    MT_KIND_FLAGS,
    MT_KIND_ALIAS, /* of `element` */
    MT_KIND_STRUCT,
    MT_KIND_ARRAY,    /* of `length` times `element` */
    MT_KIND_SLICE,    /* of `element`; laid out as mt_bytes or mt_owned_bytes */
    MT_KIND_POINTER,  /* to `element`: MT_IN, MT_OUT or MT_INOUT */
    MT_KIND_OWNED,    /* MT_OWNED(`element`): an mt_object */
    MT_KIND_INTERFACE /* a borrowed mt_object */
} mt_kind;

/* mt_type.traits */
enum {
    MT_TYPE_READ = 1 << 0,  /* a pointer whose target the callee reads */
    MT_TYPE_WRITE = 1 << 1, /* a pointer, slice or bytes whose target it writes */
    MT_TYPE_OWNED = 1 << 2, /* text, bytes or a slice that the receiver releases */
    MT_TYPE_PATH = 1 << 3,
    MT_TYPE_OPEN = 1 << 4,    /* an enum or flags that may grow */
    MT_TYPE_PARTIAL = 1 << 5, /* has bytes that are not described */
    MT_TYPE_THREAD_SAFE = 1 << 6,
    /* Whether the value itself, or anything in or behind it, is of this sort. */
    MT_HOLDS_NATIVE = 1 << 8,
    MT_HOLDS_HANDLE = 1 << 9,
    MT_HOLDS_PATH = 1 << 10,
    MT_HOLDS_OWNED = 1 << 11,
    MT_HOLDS_OBJECT = 1 << 12,
    MT_HOLDS_CLOSED_ENUM = 1 << 13,
    MT_HOLDS_MEMORY = 1 << 14 /* text, bytes, a slice or a pointer */
};

/* mt_field.traits */
enum { MT_FIELD_REQUIRED = 1, MT_FIELD_NEEDED = 2, MT_FIELD_STATE = 4 };

typedef struct mt_field {
    const char *name;
    const mt_type *type;
    const char *type_name; /* as it was declared: `size_t` where `type` is uint64_t */
    size_t offset;
    unsigned traits;
    const char *default_text, *minimum, *maximum, *help; /* each may be NULL */
} mt_field;

typedef struct mt_member {
    const char *name;
    int64_t number;
} mt_member;

/* For MT_IN(T), MT_OUT(T) and MT_INOUT(T), `type` is T. */
typedef struct mt_parameter {
    const char *name;
    const mt_type *type;
    const char *type_name;
    unsigned pointer; /* 0 by value; else MT_TYPE_READ, MT_TYPE_WRITE or both */
} mt_parameter;

/* mt_method.traits */
enum {
    MT_METHOD_OPTIONAL = 1,
    MT_METHOD_PROVIDED = 2, /* optional, with a default */
    MT_METHOD_FALLIBLE = 4,
    MT_METHOD_BASE = 8 /* no method but an MT_REQUIRES, of the interface in `result` */
};

enum { MT_MAX_PARAMETERS = 32 };

struct mt_method {
    /* Private to mt_method_call. */
    size_t mt__direct_count;
    mt_invoker *mt__invoke;
    const mt_type *mt__result;
    void *mt__engine;

    const mt_type *interface;
    const mt_parameter *parameters;
    size_t parameter_count;
    const char *name;
    const mt_type *result; /* of kind MT_KIND_VOID for none */
    const char *result_name;
    unsigned traits;
};

/* Private to mt_call: a name as machine words, and a table of them with open addressing. */
typedef struct mt__name {
    uint64_t head, tail;
    size_t length;
    const void *item;
} mt__name;

typedef struct mt__names {
    const mt__name *slots;
    size_t mask;
} mt__names;

/* A built-in integer has one description for each representation: `long`, on a 64-bit machine, is
 * named int64_t, and `int32_t` is named int. */
struct mt_type {
    mt_kind kind;
    unsigned traits;
    const char *name;
    size_t size, align;
    uint64_t hash; /* of its name and layout; the same in every process */
    const mt_type *element;
    size_t length;
    const mt_field *fields;
    size_t field_count;
    const mt_member *members;
    size_t member_count;
    const mt_method *methods; /* of an interface, in the order of its vtable */
    size_t method_count;
    const char *const *concrete; /* each MT_CONCRETE, as `RESULT _name(PARAMETERS)` */
    size_t concrete_count;
    const char *id;
    uint32_t major;
    mt__names mt__index;
};

/* One MT_IMPL. */
typedef struct mt_implementation {
    const mt_type *interface;
    const char *prefix;
    const bool *present; /* for each of the interface's methods */
} mt_implementation;

/* A type with its interfaces, as its plugin declares them. */
typedef struct mt_class {
    const mt_type *type;
    const char *plugin, *version; /* NULL for a type of the host's own */
    const mt_implementation *implementations;
    size_t implementation_count;
} mt_class;

/* The description of a type or an interface that the calling binary declares. It takes a lock:
 * keep the result where speed matters.
 * Fails:   if two of the binary's files declare the name differently. */
#define mt_type_of(host, type) \
    ((void)MT__BITS(type), mt__type_of(host, &mt__module, #type, MT__NULL))
#define mt_interface_of(host, interface, error) \
    mt__interface_of(host, &mt__view_##interface, MT__SHORTCUTS(interface), error)

MT__EXPORTED const mt_type *mt__type_of(mt_host *host, const mt_module *module, const char *name,
                                        mt_error *error);
MT__EXPORTED const mt_type *mt__interface_of(mt_host *host, const mt_view *view,
                                             mt_invoker *const *shortcuts, mt_error *error);

/* The type behind any aliases. */
MT__EXPORTED const mt_type *mt_type_resolve(const mt_type *type);

/* Find a field or a method by name. An interface has the methods of those that it requires, too.
 * A class has those of all its interfaces; where two differ, the name is `interface.method`.
 * Fail:    with the nearest name. */
MT__EXPORTED const mt_field *mt_type_field(const mt_type *type, const char *name, mt_error *error);
MT__EXPORTED const mt_method *mt_type_method(const mt_type *interface, const char *name,
                                             mt_error *error);
MT__EXPORTED const mt_method *mt_class_method(const mt_class *type, const char *name,
                                              mt_error *error);

/* Whether the class has the method, itself or as the interface's default. */
MT__EXPORTED bool mt_class_has(const mt_class *type, const mt_method *method);

/* The class of an object that a host has bound, or NULL. */
MT__EXPORTED const mt_class *mt_class_of(mt_object object);

/* Writes a method as C declares it, less its receiver, and returns `text`; a longer one is cut. */
MT__EXPORTED const char *mt_method_signature(const mt_method *method, char *text, size_t size);

/* Receives one line about a difference or a fault, and whether a plugin is refused for it. */
typedef void mt_reporter(void *data, bool refuses, const char *text);

/* Whether a plugin that declares `offered` fits a host that declares `wanted`. Every difference
 * goes to `report`, which may be NULL; `offered_side` and `wanted_side` name the two in it, as
 * "the plugin" and "the host" do. Loading decides by the same comparison.
 * Fails:   with MT_ERROR_MISMATCH and as many of the refusing differences as a message holds. */
MT__EXPORTED bool mt_type_compare(const mt_type *offered, const char *offered_side,
                                  const mt_type *wanted, const char *wanted_side,
                                  mt_reporter *report, void *data, mt_error *error);

/* Private to MT_ANY: the built-in types. */
enum {
    MT__VOID,
    MT__BOOL,
    MT__CHAR,
    MT__INT8,
    MT__INT16,
    MT__INT32,
    MT__INT64,
    MT__UINT8,
    MT__UINT16,
    MT__UINT32,
    MT__UINT64,
    MT__FLOAT,
    MT__DOUBLE,
    MT__STR,
    MT__PATH,
    MT__POINTER,
    MT__BYTES,
    MT__BUFFER,
    MT__OWNED_STR,
    MT__OWNED_BYTES,
    MT__BUILTIN_COUNT,
    MT__LONG = sizeof(long) == 8 ? MT__INT64 : MT__INT32,
    MT__ULONG = sizeof(long) == 8 ? MT__UINT64 : MT__UINT32
};
MT__EXPORTED extern const mt_type mt__builtins[MT__BUILTIN_COUNT];

MT__END

#endif
