/* Comparing the types of values. */
#include <inttypes.h>
#include <string.h>

#include "compare/comparison.h"
#include "support/arena.h"
#include "types/types.h"

enum { FORM = MT_TYPE_READ | MT_TYPE_WRITE | MT_TYPE_OWNED | MT_TYPE_PATH | MT_TYPE_OPEN };
enum { SETTLED = 1, TEXT_SIZE = 256 };

bool types_correspond(const mt_type *offered, const mt_type *wanted)
{
    if (offered->kind != wanted->kind) return false;
    switch (offered->kind) {
    case MT_KIND_INTERFACE: return strcmp(offered->id, wanted->id) == 0;
    case MT_KIND_POINTER:
    case MT_KIND_OWNED:
        return !((offered->traits ^ wanted->traits) & FORM) &&
               types_correspond(offered->element, wanted->element);
    case MT_KIND_INT:
    case MT_KIND_UINT: return offered->size == wanted->size;
    default: return strcmp(offered->name, wanted->name) == 0;
    }
}

static const char *describe(const mt_type *type, char *text)
{
    const char *element = type->element ? type->element->name : "";
    if (type->kind == MT_KIND_ARRAY)
        (void)snprintf(text, TEXT_SIZE, "%s[%zu]", element, type->length);
    else if (type->kind == MT_KIND_SLICE)
        (void)snprintf(text, TEXT_SIZE, "%s slice of %s",
                       type->traits & MT_TYPE_OWNED   ? "an owned"
                       : type->traits & MT_TYPE_WRITE ? "a writable"
                                                      : "a read-only",
                       element);
    else if (type->kind == MT_KIND_ENUM)
        return type->traits & MT_TYPE_OPEN ? "an open enum" : "a closed enum";
    else if (type->kind == MT_KIND_STRUCT)
        (void)snprintf(text, TEXT_SIZE, "%zu bytes aligned to %zu%s", type->size, type->align,
                       type->traits & MT_TYPE_PARTIAL ? ", partly described" : "");
    else
        return element;
    return text;
}

static void contrast_types(struct comparison *comparison, const mt_type *offered,
                           const mt_type *wanted)
{
    char first[TEXT_SIZE];
    char second[TEXT_SIZE];
    comparison_contrast(comparison, true, wanted->name, describe(offered, first),
                        describe(wanted, second));
}

static const char *describe_field(const mt_field *field, char *text)
{
    if (!field) return "absent";
    (void)snprintf(text, TEXT_SIZE, "%s at offset %zu", field->type_name, field->offset);
    return text;
}

static void contrast_fields(struct comparison *comparison, const mt_type *owner,
                            const mt_field *offered, const mt_field *wanted)
{
    char subject[TEXT_SIZE];
    char first[TEXT_SIZE];
    char second[TEXT_SIZE];
    (void)snprintf(subject, sizeof subject, "field %s.%s", owner->name,
                   (offered ? offered : wanted)->name);
    comparison_contrast(comparison, true, subject, describe_field(offered, first),
                        describe_field(wanted, second));
}

static const mt_field *counterpart(const mt_type *other, const mt_field *field)
{
    return type_own_field(other, field->name, strlen(field->name));
}

static void compare_structs(struct comparison *comparison, const mt_type *offered,
                            const mt_type *wanted, unsigned flow)
{
    size_t before = comparison->refusals;
    for (size_t i = 0; i < offered->field_count; i++)
        if (!counterpart(wanted, &offered->fields[i]))
            contrast_fields(comparison, wanted, &offered->fields[i], NULL);
    for (size_t i = 0; i < wanted->field_count; i++) {
        const mt_field *ours = &wanted->fields[i];
        const mt_field *theirs = counterpart(offered, ours);
        if (!theirs || !types_correspond(theirs->type, ours->type))
            contrast_fields(comparison, wanted, theirs, ours);
        else
            compare_insides(comparison, theirs->type, ours->type, flow);
    }
    /* Offsets and sizes follow from the differences above; they are news only without them. */
    if (comparison->refusals > before) return;
    for (size_t i = 0; i < wanted->field_count; i++) {
        const mt_field *theirs = counterpart(offered, &wanted->fields[i]);
        if (theirs->offset != wanted->fields[i].offset)
            contrast_fields(comparison, wanted, theirs, &wanted->fields[i]);
    }
    if (comparison->refusals == before &&
        (offered->size != wanted->size || offered->align != wanted->align ||
         (offered->traits ^ wanted->traits) & MT_TYPE_PARTIAL))
        contrast_types(comparison, offered, wanted);
}

static const mt_member *member_named(const mt_type *type, const char *name)
{
    for (size_t i = 0; i < type->member_count; i++)
        if (strcmp(type->members[i].name, name) == 0) return &type->members[i];
    return NULL;
}

/* Whether the member's number means something else in `other`, which its own type does not know. */
static bool number_is_reused(const mt_member *member, const mt_type *own, const mt_type *other)
{
    for (size_t i = 0; i < other->member_count; i++)
        if (other->members[i].number == member->number &&
            !member_named(own, other->members[i].name))
            return true;
    return false;
}

static const char *describe_member(const mt_member *member, char *text)
{
    if (!member) return "absent";
    (void)snprintf(text, TEXT_SIZE, "%" PRId64, member->number);
    return text;
}

static void compare_members(struct comparison *comparison, const mt_type *offered,
                            const mt_type *wanted, const char *name)
{
    const mt_member *theirs = member_named(offered, name);
    const mt_member *ours = member_named(wanted, name);
    if (theirs && ours && theirs->number == ours->number) return;
    bool refuses = (theirs && ours) || !(wanted->traits & MT_TYPE_OPEN) ||
                   (theirs && number_is_reused(theirs, offered, wanted)) ||
                   (ours && number_is_reused(ours, wanted, offered));
    char subject[TEXT_SIZE];
    char first[TEXT_SIZE];
    char second[TEXT_SIZE];
    (void)snprintf(subject, sizeof subject, "member %s.%s", wanted->name, name);
    comparison_contrast(comparison, refuses, subject, describe_member(theirs, first),
                        describe_member(ours, second));
}

static void compare_enums(struct comparison *comparison, const mt_type *offered,
                          const mt_type *wanted)
{
    for (size_t i = 0; i < wanted->member_count; i++)
        compare_members(comparison, offered, wanted, wanted->members[i].name);
    for (size_t i = 0; i < offered->member_count; i++)
        if (!member_named(wanted, offered->members[i].name))
            compare_members(comparison, offered, wanted, offered->members[i].name);
}

static void list_crossing(struct comparison *comparison, const mt_type *offered,
                          const mt_type *wanted, unsigned flow)
{
    struct crossing *crossing = arena_new(&comparison->arena, struct crossing, 1, NULL);
    if (!crossing) {
        comparison->out_of_memory = true;
        return;
    }
    *crossing = (struct crossing){offered, wanted, flow, NULL};
    *comparison->last_crossing = crossing;
    comparison->last_crossing = &crossing->next;
}

void compare_insides(struct comparison *comparison, const mt_type *offered, const mt_type *wanted,
                     unsigned flow)
{
    if (offered == wanted || comparison->refusals > MOST_REFUSALS ||
        (offered->hash == wanted->hash && !(offered->traits & MT_HOLDS_OBJECT)))
        return;
    struct map_key key = key_pair(offered, (uintptr_t)wanted | flow);
    uintptr_t mark = (uintptr_t)map_get(&comparison->seen, key);
    size_t before = comparison->refusals;
    if (mark == SETTLED) return;
    if (mark == comparison->round) {
        comparison->refusals++;
        return;
    }

    if (offered->kind == MT_KIND_INTERFACE) {
        if (flow & TO_OFFERED) list_crossing(comparison, offered, wanted, TO_OFFERED);
        if (flow & TO_WANTED) list_crossing(comparison, offered, wanted, TO_WANTED);
    } else if ((offered->traits ^ wanted->traits) & FORM || offered->length != wanted->length ||
               (offered->element && !types_correspond(offered->element, wanted->element))) {
        contrast_types(comparison, offered, wanted);
    } else if (offered->element) {
        compare_insides(comparison, offered->element, wanted->element,
                        offered->traits & MT_TYPE_WRITE ? BOTH_WAYS : flow);
    } else if (offered->kind == MT_KIND_STRUCT) {
        compare_structs(comparison, offered, wanted, flow);
    } else {
        compare_enums(comparison, offered, wanted);
    }
    mark = comparison->refusals > before ? comparison->round : SETTLED;
    if (!map_put(&comparison->seen, key, (void *)mark, NULL)) {
        comparison->out_of_memory = true;
        comparison->refusals = MOST_REFUSALS + 1;
    }
}
