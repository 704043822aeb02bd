/* The tables through which objects are called. */
#ifndef CORE_BIND_BINDING_H
#define CORE_BIND_BINDING_H

#include "bind/runtime.h"

/* The functions of one implementation, by the slots of its own interface. */
struct supply {
    const mt_function *slots, *defaults;
};

/* A class together with its code. It lives in its module's arena. */
struct implementor {
    struct module *module;
    const struct class_info *class_info;
    const mt_type *type; /* of `self` */
    struct supply *supplies;
    bool (*construct)(void *self, mt_error *error);
    bool (*migrate)(void *self, const mt_predecessor *old, mt_error *error);
    void (*destroy)(void *self);
    struct implementor *proxy; /* of proxies for this one, once there is one */

    /* These only grow, and are read with no lock. */
    struct binding *_Atomic bindings;
    struct answer *_Atomic all_answers;
    const mt_answer *answers[MT_ANSWER_SLOTS];
};

enum { HOLD_COUNT = MT_HOLD_PLACED + 1 };

/* One implementor as one interface. */
struct binding {
    struct implementor *implementor;
    const mt_type *interface;
    const mt_function *defaults; /* by the slots of `interface`; may be NULL */
    const mt_table *tables[HOLD_COUNT];
    struct binding *next;
};

static inline const struct binding *binding_in(const mt_table *table) { return table->binding; }

static inline const mt_function *table_slots(const mt_table *table)
{
    return (const mt_function *)(const void *)(table + 1);
}

/* Checks what the module exports for the class against its manifest. */
struct implementor *implementor_of(struct module *module, const struct class_info *class_info,
                                   mt_error *error);

/* An implementor whose caller fills in the rest. */
struct implementor *implementor_new(struct module *module, const struct class_info *class_info,
                                    mt_error *error);

/* A NULL interface asks for all of the class's, to call by name. Called with the lock held. */
const struct binding *binding_of(struct implementor *implementor, const mt_type *interface,
                                 mt_error *error);

/* The host's own table for one that MT_IMPL made. Called with the lock held. */
const mt_table *binding_adopt(struct runtime *runtime, const mt_table *table, mt_error *error);

#endif
