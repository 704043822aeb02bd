/* write_mutants SEED COUNT writes COUNT random interfaces to host.c and a changed copy of each to
 * plugin.c. It prints each one's name, the verdict that it must get and the last change made. */
#include <stdlib.h>
#include <string.h>

#include "model.h"

enum { NEW_LABEL = 900 };

static struct model model;
static int next_label;

static struct method *any_method(void) { return &model.methods[random_below(model.method_count)]; }

static struct slot *any_slot(struct slots *slots)
{
    return slots->count ? &slots->at[random_below(slots->count)] : NULL;
}

static bool slots_reach(const struct slots *slots, int target);

static bool reaches(int from, int target)
{
    const struct type *type = &model.types[from];
    return from == target || (type->element && reaches(type->element, target)) ||
           slots_reach(&type->slots, target);
}

static bool slots_reach(const struct slots *slots, int target)
{
    EACH_SLOT (slot, *slots) {
        if (slot->type && reaches(slot->type, target)) return true;
    }
    return false;
}

static bool is_reached(int type)
{
    for (const struct method *at = model.methods; at < model.methods + model.method_count; at++)
        if (reaches(at->result, type) || slots_reach(&at->parameters, type)) return true;
    return false;
}

/* A change says what it did to the contract. */
enum outcome { NOT_APPLICABLE, HARMLESS, BREAKING };

static enum outcome retype(int *type)
{
    int scalar = random_scalar();
    bool same = model.types[scalar].form == model.types[*type].form;
    *type = scalar;
    return same ? HARMLESS : BREAKING;
}

static enum outcome insert_slot(struct slots *slots, struct slot slot)
{
    int at = random_below(slots->count + 1);
    memmove(&slots->at[at + 1], &slots->at[at], (size_t)(slots->count++ - at) * sizeof slot);
    slot.label = next_label++;
    slots->at[at] = slot;
    return BREAKING;
}

static enum outcome remove_slot(struct slots *slots)
{
    struct slot *slot = any_slot(slots);
    if (!slot) return NOT_APPLICABLE;
    memmove(slot, slot + 1, (size_t)(&slots->at[--slots->count] - slot) * sizeof *slot);
    return BREAKING;
}

static enum outcome swap_slots(struct slots *slots)
{
    struct slot *first = any_slot(slots);
    struct slot *second = any_slot(slots);
    if (first == second) return NOT_APPLICABLE;
    struct slot kept = *first;
    *first = *second;
    *second = kept;
    return BREAKING;
}

static enum outcome change_slots(struct slots *slots, enum outcome of_renaming, const char **change)
{
    struct slot *slot = any_slot(slots);
    switch (random_below(5)) {
    case 0: *change = "inserted"; return insert_slot(slots, (struct slot){.type = random_scalar()});
    case 1: *change = "removed"; return remove_slot(slots);
    case 2: *change = "swapped"; return swap_slots(slots);
    case 3: *change = "retyped"; return slot ? retype(&slot->type) : NOT_APPLICABLE;
    default:
        *change = "renamed";
        if (slot) slot->label = next_label++;
        return slot ? of_renaming : NOT_APPLICABLE;
    }
}

static enum outcome change_parameter(const char **change)
{
    struct slots *parameters = &any_method()->parameters;
    struct slot *slot = any_slot(parameters);
    if (!slot || !one_in(5)) return change_slots(parameters, HARMLESS, change);
    enum passing passing = IN + random_below(3);
    if (slot->passing == passing) return NOT_APPLICABLE;
    slot->passing = passing;
    *change = "redirected";
    return BREAKING;
}

static enum outcome change_method(const char **change)
{
    struct method *method = any_method();
    enum outcome of_losing_it = method->optional ? HARMLESS : BREAKING;
    switch (random_below(5)) {
    case 0: *change = "result retyped"; return retype(&method->result);
    case 1:
        *change = "fallibility";
        method->fallible ^= true;
        return BREAKING;
    case 2:
        *change = "made optional";
        method->optional = true;
        return of_losing_it;
    case 3:
        *change = "renamed";
        method->label = next_label++;
        return of_losing_it;
    default:
        *change = "removed";
        *method = model.methods[--model.method_count];
        return of_losing_it;
    }
}

static enum outcome change_enum(struct type *type, const char **change)
{
    bool renumber = one_in(2);
    *change = renumber ? "member renumbered" : "member added";
    if (renumber)
        any_slot(&type->slots)->number = 64;
    else
        insert_slot(&type->slots, (struct slot){.number = 64});
    return renumber || type->kind == CLOSED_ENUM ? BREAKING : HARMLESS;
}

static enum outcome change_definition(struct type *type, const char **change)
{
    if (type->kind == HANDLE || one_in(8)) {
        *change = "name";
        type->name[strlen(model.name) + 1] = 'u';
        return BREAKING;
    }
    if (type->kind == STRUCT) return change_slots(&type->slots, BREAKING, change);
    if (type->kind <= FLAGS) return change_enum(type, change);
    *change = "element retyped";
    if (type->kind == ALIAS || one_in(2)) return retype(&type->element);
    *change = "length, constness or ownership";
    type->length++;
    if (type->kind != ARRAY) type->kind = type->kind == SLICE ? SLICE + 1 + random_below(2) : SLICE;
    return BREAKING;
}

static enum outcome change_type(const char **change)
{
    int type = builtin_count + random_below(model.type_count - builtin_count);
    enum outcome outcome = change_definition(&model.types[type], change);
    return outcome == BREAKING && !is_reached(type) ? HARMLESS : outcome;
}

/* What no host may mind, beside the change under test. */
static void reorder_and_add(void)
{
    if (one_in(2)) model_add_method(&model, next_label++, 4);
    for (int swaps = random_below(3); swaps > 0; swaps--) {
        struct method *first = any_method();
        struct method *second = any_method();
        struct method kept = *first;
        *first = *second;
        *second = kept;
    }
}

static void mutate(void)
{
    static const char *const subjects[] = {"parameter", "method", "type", "type"};
    enum outcome (*const changes[])(const char **) = {change_parameter, change_method, change_type,
                                                      change_type};
    const char *change = "";
    enum outcome outcome = NOT_APPLICABLE;
    int which = 0;
    next_label = NEW_LABEL;
    while (outcome == NOT_APPLICABLE) outcome = changes[which = random_below(4)](&change);
    reorder_and_add();
    printf("%s %s %s: %s\n", model.name, outcome == BREAKING ? "refused" : "fits", subjects[which],
           change);
}

int main(int count, char **arguments)
{
    if (count != 3) return EXIT_FAILURE;
    FILE *host = open_output("host.c");
    FILE *plugin = open_output("plugin.c");
    random_seed(strtol(arguments[1], NULL, 10));
    fputs("#include \"probe.h\"\n", host);
    fputs("#include \"probe.h\"\n", plugin);
    for (long i = strtol(arguments[2], NULL, 10); i > 0; i--) {
        char name[16];
        snprintf(name, sizeof name, "i%d", (int)i);
        model_make(&model, name, 4, 2, 8);
        model_write(&model, host);
        mutate();
        model_write(&model, plugin);
    }
    return (fclose(host) | fclose(plugin)) != 0;
}
