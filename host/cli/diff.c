/* mortise diff */
#include <inttypes.h>

#include "hosting.h"
#include "json.h"
#include "output.h"

typedef struct comparison {
    const mt_type *interface, *last_reported;
    size_t changes, breaking;
} comparison;

static void report(void *data, bool breaks, const char *change)
{
    comparison *self = data;
    const mt_type *interface = self->interface;
    self->changes++;
    self->breaking += breaks;
    if (output.is_json) {
        json record = json_begin(output.stream);
        json_text(&record, "interface", interface->name);
        json_text(&record, "id", interface->id);
        json_value(&record, "major", MT_ANY(interface->major));
        json_text(&record, "change", change);
        json_bool(&record, "breaks", breaks);
        json_end(&record);
        return;
    }
    if (self->last_reported != interface)
        put_line(output.stream, BOLD, "%s (%s %" PRIu32 ")", interface->name, interface->id,
                 interface->major);
    self->last_reported = interface;
    put_text(output.stream, breaks ? RED : GREEN, breaks ? "  breaks  " : "  fits    ");
    put_message(output.stream, PLAIN, "          ", change);
}

static const mt_type *counterpart(const mt_type *interface, const mt_manifest *in)
{
    return interface_like(interface, in->interfaces, in->interface_count);
}

static status compare(const mt_manifest *old, const mt_manifest *new)
{
    comparison state = {0};
    type_set matched = {0};
    status result = STATUS_FINE;
    for (size_t i = 0; i < old->interface_count; i++) {
        mt_error error;
        state.interface = old->interfaces[i];
        const mt_type *successor = counterpart(state.interface, new);
        type_set_add(&matched, successor);
        if (!successor)
            report(&state, true, "the interface was removed");
        else if (!mt_type_compare(state.interface, "the old version", successor, "the new version",
                                  report, &state, &error))
            result = error.code == MT_ERROR_MISMATCH ? STATUS_FAILED
                                                     : complain(STATUS_FAILED, "%s", error.message);
    }
    for (size_t i = 0; i < new->interface_count; i++) {
        state.interface = new->interfaces[i];
        if (!type_set_has(&matched, state.interface))
            report(&state, false, "the interface was added");
    }
    type_set_free(&matched);
    if (state.changes == 0 && !output.is_json)
        put_line(output.stream, PLAIN, "no interface has changed");
    return state.breaking ? STATUS_FAILED : result;
}

static status diff(const command *self, mt_host *host)
{
    mt_error error;
    const char *const *paths = self->operands.items;
    const mt_manifest *old = mt_host_read(host, paths[0], &error);
    const mt_manifest *new = old ? mt_host_read(host, paths[1], &error) : NULL;
    if (!new) return complain(STATUS_WRONG, "%s", error.message);
    /* With nothing to break, the wrong file would pass. */
    if (old->interface_count == 0)
        return complain(STATUS_WRONG, "%s declares no interface", paths[0]);
    return compare(old, new);
}

status verb_diff(const command *self) { return hosting_with(self, SEARCH_NOWHERE, diff); }
