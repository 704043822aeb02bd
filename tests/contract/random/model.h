/* A random interface with its types, from which the generators write C. */
#ifndef CONTRACT_MODEL_H
#define CONTRACT_MODEL_H

#include <stdbool.h>
#include <stdio.h>

enum kind {
    BUILTIN,
    STRUCT,
    CLOSED_ENUM,
    OPEN_ENUM,
    FLAGS,
    ALIAS,
    HANDLE,
    ARRAY,
    SLICE,
    WRITABLE_SLICE,
    OWNED_SLICE
};

enum passing { BY_VALUE, IN, OUT, INOUT };

enum { MOST_SLOTS = 32, MOST_TYPES = 96, MOST_METHODS = 128, VOID = 0 };

/* A field, a parameter or a member. Its name ends in `label`. */
struct slot {
    int label, type, number;
    enum passing passing;
};

struct slots {
    int count;
    struct slot at[MOST_SLOTS];
};

#define EACH_SLOT(each, slots) \
    for (const struct slot *each = (slots).at; each < (slots).at + (slots).count; each++)

struct type {
    enum kind kind;
    char name[48];
    int element, length;
    struct slots slots;
    int form; /* of a built-in: equal where the representation is */
    int leaves;
    bool owned, by_pointer;
};

struct method {
    int label, result;
    bool optional, fallible;
    struct slots parameters;
};

struct model {
    char name[24];
    int major, type_count, method_count;
    struct type types[MOST_TYPES];
    struct method methods[MOST_METHODS];
};

/* The types from 1 up to these are the scalars, then the other built-ins. */
extern const int scalar_count, builtin_count;

void random_seed(long seed);
int random_below(int limit);
bool one_in(int chances);
int random_scalar(void);

void model_make(struct model *model, const char *name, int types, int methods, int parameters);
void model_add_method(struct model *model, int label, int most_parameters);
void model_write(const struct model *model, FILE *out);

FILE *open_output(const char *path);

#endif
