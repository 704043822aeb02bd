/* What the two halves of a comparison share. */
#ifndef CORE_COMPARE_COMPARISON_H
#define CORE_COMPARE_COMPARISON_H

#include "compare/compare.h"
#include "support/map.h"

/* Which way a value goes. It matters for interfaces, whose receiver calls them. */
enum { TO_OFFERED = 1, TO_WANTED = 2, BOTH_WAYS = 3 };

static inline unsigned flow_reversed(unsigned flow) { return (flow & 1) << 1 | flow >> 1; }

/* Two versions of an interface that crosses one way. */
struct crossing {
    const mt_type *offered, *wanted;
    unsigned flow;
    struct crossing *next;
};

struct comparison {
    const struct compare_request *request;
    mt_error *error;
    size_t refusals;
    bool out_of_memory;

    /* Where the next difference is. Each may be NULL. */
    const mt_type *interface; /* unless it is the one that was asked about */
    const char *method, *parameter;

    /* Pairs of types that were looked at. One that differs is looked at again in each round, so
     * that every parameter which reaches it is named. */
    struct map seen;
    uintptr_t round;
    mt_arena arena;
    struct crossing *crossings, **last_crossing;
};

/* Past this many refusals a comparison stops. */
enum { MOST_REFUSALS = 200 };

__attribute__((format(printf, 3, 4))) void comparison_note(struct comparison *comparison,
                                                           bool refuses, const char *format, ...);

/* Notes "SUBJECT is A in the plugin, B in the host". */
void comparison_contrast(struct comparison *comparison, bool refuses, const char *subject,
                         const char *offered, const char *wanted);

/* Whether two types have the same name and kind, so that their insides are worth comparing. */
bool types_correspond(const mt_type *offered, const mt_type *wanted);

/* Compares the insides of two types that correspond, and lists the interfaces in them. */
void compare_insides(struct comparison *comparison, const mt_type *offered, const mt_type *wanted,
                     unsigned flow);

#endif
