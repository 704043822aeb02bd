/* Comparing interfaces. */
#include "compare/methods.h"

#include <string.h>

#include "types/types.h"

enum { TEXT_SIZE = 256 };

static void locate(struct comparison *comparison, const char *method, const char *parameter)
{
    comparison->method = method;
    comparison->parameter = parameter;
    comparison->round++;
}

/* Where the method has a parameter of that name, counting from 1; or 0. */
static size_t position_of(const mt_method *method, const char *name)
{
    for (size_t i = 0; i < method->parameter_count; i++)
        if (strcmp(method->parameters[i].name, name) == 0) return i + 1;
    return 0;
}

static const char *describe_kind(const mt_type *type)
{
    switch (type->kind) {
    case MT_KIND_STRUCT: return "a struct";
    case MT_KIND_ENUM: return "an enum";
    case MT_KIND_FLAGS: return "flags";
    case MT_KIND_ALIAS: return "an alias";
    case MT_KIND_SLICE: return "a slice";
    case MT_KIND_ARRAY: return "an array";
    case MT_KIND_HANDLE: return "a handle";
    case MT_KIND_INTERFACE: return type->id;
    default: return type->element ? describe_kind(type->element) : type->name;
    }
}

static void compare_slots(struct comparison *comparison, const char *subject,
                          const mt_parameter *offered, const mt_parameter *wanted, unsigned flow)
{
    if (offered->pointer == wanted->pointer && types_correspond(offered->type, wanted->type)) {
        if (wanted->pointer & MT_TYPE_WRITE)
            flow = wanted->pointer & MT_TYPE_READ ? BOTH_WAYS : flow_reversed(flow);
        compare_insides(comparison, offered->type, wanted->type, flow);
        return;
    }
    char first[TEXT_SIZE];
    char second[TEXT_SIZE];
    parameter_spelling(offered, first, sizeof first);
    parameter_spelling(wanted, second, sizeof second);
    if (strcmp(first, second) == 0)
        comparison_contrast(comparison, true, first, describe_kind(offered->type),
                            describe_kind(wanted->type));
    else
        comparison_contrast(comparison, true, subject, first, second);
}

static void compare_parameters(struct comparison *comparison, const mt_method *offered,
                               const mt_method *wanted, unsigned flow)
{
    for (size_t i = 0; i < wanted->parameter_count; i++) {
        const mt_parameter *theirs = &offered->parameters[i];
        const mt_parameter *ours = &wanted->parameters[i];
        locate(comparison, wanted->name, ours->name);
        if (strcmp(theirs->name, ours->name) != 0) {
            bool moved = position_of(offered, ours->name) || position_of(wanted, theirs->name);
            char subject[TEXT_SIZE];
            (void)snprintf(subject, sizeof subject, "parameter %zu%s", i + 1,
                           moved ? "" : ", which was renamed,");
            comparison_contrast(comparison, moved, subject, theirs->name, ours->name);
            if (moved) continue;
        }
        compare_slots(comparison, "the parameter", theirs, ours, flow);
    }
}

/* `flow` is the way that the arguments go. */
static void compare_signatures(struct comparison *comparison, const mt_method *offered,
                               const mt_method *wanted, unsigned flow)
{
    locate(comparison, wanted->name, NULL);
    if (offered->parameter_count != wanted->parameter_count ||
        (offered->traits ^ wanted->traits) & (MT_METHOD_FALLIBLE | MT_METHOD_BASE)) {
        char first[TEXT_SIZE * 2];
        char second[TEXT_SIZE * 2];
        comparison_contrast(comparison, true, "the method",
                            mt_method_signature(offered, first, sizeof first),
                            mt_method_signature(wanted, second, sizeof second));
        return;
    }
    compare_slots(comparison, "the result",
                  &(mt_parameter){.type = offered->result, .type_name = offered->result_name},
                  &(mt_parameter){.type = wanted->result, .type_name = wanted->result_name},
                  flow_reversed(flow));
    compare_parameters(comparison, offered, wanted, flow);
}

static bool compare_headings(struct comparison *comparison, const mt_type *offered,
                             const mt_type *wanted, const mt_type *caller)
{
    locate(comparison, NULL, NULL);
    if (strcmp(offered->id, wanted->id) != 0) {
        comparison_contrast(comparison, true, "the interface", offered->id, wanted->id);
        return false;
    }
    if (offered->major != wanted->major) {
        char first[TEXT_SIZE];
        char second[TEXT_SIZE];
        (void)snprintf(first, sizeof first, "%u", (unsigned)offered->major);
        (void)snprintf(second, sizeof second, "%u", (unsigned)wanted->major);
        comparison_contrast(comparison, true, "the major version", first, second);
        return false;
    }
    if ((offered->traits ^ wanted->traits) & MT_TYPE_THREAD_SAFE)
        comparison_contrast(comparison, caller->traits & MT_TYPE_THREAD_SAFE, "MT_THREAD_SAFE",
                            offered->traits & MT_TYPE_THREAD_SAFE ? "declared" : "absent",
                            wanted->traits & MT_TYPE_THREAD_SAFE ? "declared" : "absent");
    return true;
}

static const char *presence(const mt_method *method)
{
    return !method ? "absent" : method->traits & MT_METHOD_OPTIONAL ? "optional" : "required";
}

static void contrast_presence(struct comparison *comparison, bool refuses, const mt_method *offered,
                              const mt_method *wanted)
{
    const mt_method *either = wanted ? wanted : offered;
    locate(comparison, either->name, NULL);
    comparison_contrast(comparison, refuses,
                        either->traits & MT_METHOD_BASE ? "that interface" : "the method",
                        presence(offered), presence(wanted));
}

static bool is_optional(const mt_method *method) { return method->traits & MT_METHOD_OPTIONAL; }

static bool is_required(const mt_method *method) { return method && !is_optional(method); }

static bool is_implemented(const struct comparison *comparison, const mt_method *method)
{
    const mt_class *type = comparison->request->implementer;
    const mt_implementation *in = type ? class_implementation(type, method->interface) : NULL;
    return !is_optional(method) ||
           (in && in->interface == method->interface && in->present[method_slot(method)]);
}

void compare_bound(struct comparison *comparison, const mt_type *offered, const mt_type *wanted)
{
    const mt_type *outer = comparison->interface;
    size_t last_slot = 0;
    bool reordered = false;
    if (offered == wanted || !compare_headings(comparison, offered, wanted, wanted)) return;
    for (size_t i = 0; i < wanted->method_count; i++) {
        const mt_method *ours = &wanted->methods[i];
        const mt_method *theirs = type_own_method(offered, ours->name);
        if (!theirs || is_optional(theirs) != is_optional(ours))
            contrast_presence(comparison,
                              !is_optional(ours) && !(theirs && is_implemented(comparison, theirs)),
                              theirs, ours);
        if (!theirs) continue;
        reordered |= method_slot(theirs) < last_slot;
        last_slot = method_slot(theirs);
        if (ours->traits & theirs->traits & MT_METHOD_BASE) {
            comparison->interface = ours->result;
            compare_bound(comparison, theirs->result, ours->result);
            comparison->interface = outer;
        } else {
            compare_signatures(comparison, theirs, ours, TO_OFFERED);
        }
    }
    if (!comparison->request->report) return;
    for (size_t i = 0; i < offered->method_count; i++)
        if (!type_own_method(wanted, offered->methods[i].name))
            contrast_presence(comparison, false, &offered->methods[i], NULL);
    locate(comparison, NULL, NULL);
    if (reordered) comparison_note(comparison, false, "the methods are in another order");
}

static void compare_position(struct comparison *comparison, const mt_method *offered,
                             const mt_method *wanted, unsigned flow)
{
    if (strcmp(offered->name, wanted->name) == 0) {
        compare_signatures(comparison, offered, wanted, flow);
        return;
    }
    char subject[TEXT_SIZE];
    (void)snprintf(subject, sizeof subject,
                   "its objects are passed, so its methods must keep their places: method %zu",
                   method_slot(wanted) + 1);
    locate(comparison, NULL, NULL);
    comparison_contrast(comparison, true, subject, offered->name, wanted->name);
}

void compare_crossing(struct comparison *comparison, const struct crossing *crossing)
{
    const mt_type *offered = crossing->offered;
    const mt_type *wanted = crossing->wanted;
    const mt_type *receiver = crossing->flow == TO_WANTED ? wanted : offered;
    comparison->interface = wanted;
    if (!compare_headings(comparison, offered, wanted, receiver)) return;
    for (size_t i = 0; i < receiver->method_count; i++) {
        const mt_method *theirs = i < offered->method_count ? &offered->methods[i] : NULL;
        const mt_method *ours = i < wanted->method_count ? &wanted->methods[i] : NULL;
        const mt_method *sent = receiver == wanted ? theirs : ours;
        if (theirs && ours)
            compare_position(comparison, theirs, ours, flow_reversed(crossing->flow));
        if (is_required(receiver == wanted ? ours : theirs) && !is_required(sent))
            contrast_presence(comparison, true, theirs, ours);
    }
}

void compare_optionals(struct comparison *comparison, const mt_type *offered, const mt_type *wanted)
{
    comparison->interface = wanted;
    for (size_t i = 0; i < offered->method_count && i < wanted->method_count; i++)
        if (is_optional(&offered->methods[i]) || is_optional(&wanted->methods[i]))
            compare_position(comparison, &offered->methods[i], &wanted->methods[i], BOTH_WAYS);
}
