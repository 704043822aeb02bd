/* The structs that hosts and plugins share in memory. docs/abi.md specifies them. */
#ifndef MORTISE_ABI_H
#define MORTISE_ABI_H

#include "error.h"

MT__BEGIN

#define MT_ABI_VERSION 1

typedef struct mt_type mt_type;
typedef struct mt_method mt_method;
typedef struct mt_table mt_table;
typedef void (*mt_function)(void);

/* An object of any interface. Every typed fat pointer has one, as its member `object`. */
typedef struct mt_object {
    void *self;
    const mt_table *table;
} mt_object;

/* A value of any type. It owns nothing. */
typedef struct mt_any {
    const mt_type *type;
    void *data;
} mt_any;

/* What mt_drop does with an object. */
enum {
    MT_HOLD_BORROWED = 0, /* nothing */
    MT_HOLD_OWNED = 1,    /* destroys and frees it */
    MT_HOLD_COUNTED = 2,  /* the same, once the last reference is dropped */
    MT_HOLD_PLACED = 3    /* destroys it and leaves the storage to its owner */
};

/* Keeps an unloadable plugin loaded. Frozen. */
typedef struct mt_lease {
    void (*change)(struct mt_lease *lease, int by);
} mt_lease;

/* The object that a successor replaces, as a migrator sees it. Starts with its size. */
typedef struct mt_predecessor {
    size_t struct_size;
    const void *self;
    size_t size;
    const char *version; /* of its plugin */
    bool same_layout;    /* it was declared as this type is, so `self` may be cast to this type */
} mt_predecessor;

/* One MT_IMPL. Starts with its size. */
typedef struct mt_export {
    size_t struct_size;
    const mt_table *table;
    const char *interface_name;
    const mt_function *defaults; /* by slot: the interface's default, bound to this type */
    bool (*construct)(void *self, mt_error *error);
    bool (*migrate)(void *self, const mt_predecessor *old, mt_error *error);
} mt_export;

/* One executable or shared object. Starts with its size. */
typedef struct mt_module {
    size_t struct_size;
    const mt_export *const *exports_begin; /* entries may be NULL */
    const mt_export *const *exports_end;
    mt_lease *lease; /* set by the host, in an unloadable plugin only */
} mt_module;

/* An interface as one module declares it. Frozen. */
typedef struct mt_view {
    const mt_module *module;
    const char *name;
} mt_view;

/* Calls a method with arguments that are already checked. */
typedef bool mt_invoker(const mt_method *method, void *self, const mt_table *table,
                        const mt_any *arguments, void *result, mt_error *error);

/* What a host does for the objects that it has bound. Starts with its size. */
typedef struct mt_services {
    size_t struct_size;
    /* Both give the table of the same type for another interface, or NULL: `query` the borrowed
     * one, `rebind` the one of the same hold. */
    const mt_table *(*query)(const mt_table *table, const mt_view *view,
                             mt_invoker *const *shortcuts, mt_error *error);
    const mt_table *(*rebind)(const mt_table *table, const mt_type *interface, mt_error *error);
    void (*retain)(void *self, const mt_table *table);
} mt_services;

/* What a host offers to an MT_CLASS object. Starts with its size. */
typedef struct mt_context {
    size_t struct_size;
    const char *directory;
    bool (*create)(const struct mt_context *context, const char *type, const mt_view *view,
                   mt_object *object, mt_error *error);
} mt_context;

/* A remembered query. Frozen. */
typedef struct mt_answer {
    const mt_view *view;
    const mt_table *table;
} mt_answer;

enum { MT_ANSWER_SLOTS = 16 };

/* The head of every vtable; the methods follow it. Frozen. */
struct mt_table {
    uint32_t header_size;
    uint32_t method_count;
    size_t size;
    size_t align;
    void (*destroy)(void *self); /* may be NULL */
    const char *type_name;
    const mt_module *module; /* NULL in a table that a host has bound */

    /* The rest is zero in a table that MT_IMPL makes, and filled in one that a host binds. */
    size_t hold;
    void (*release)(void *self, const mt_table *table);
    const mt_table *borrowed;
    const mt_services *services;
    const mt_type *type;
    const mt_type *interface;
    const mt_answer *const *answers; /* MT_ANSWER_SLOTS entries, read atomically */
    void *binding;
};

/* The linker gathers a module's exports between these two, and keeps one mt__module. */
extern const mt_export *const mt__exports_begin[] __asm__("__start_mt_exports") MT__HIDDEN;
extern const mt_export *const mt__exports_end[] __asm__("__stop_mt_exports") MT__HIDDEN;
#define MT__IN_EXPORTS \
    __attribute__((section("mt_exports"), aligned(sizeof(void *)), MT__RETAINED, MT__UNPADDED))
MT__IN_EXPORTS static const mt_export *mt__no_export = MT__NULL;
extern mt_module mt__module MT__HIDDEN;
__attribute__((weak))
mt_module mt__module = {sizeof(mt_module), mt__exports_begin, mt__exports_end, MT__NULL};

MT__END

#endif
