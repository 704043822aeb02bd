/* mortise --complete WORD...: what the shell's completion script asks.
 *
 * It prints a candidate a line. A line that starts with a colon asks the shell to add the names of
 * files or of directories. No plugin code runs. */
#include <stdlib.h>
#include <string.h>

#include "hosting.h"
#include "output.h"

typedef struct request {
    command command; /* the words before the one being typed */
    const char *typed;
    mt_host *host;
} request;

static void offer(const request *self, const char *start, const char *name, const char *end)
{
    char *candidate = formatted("%s%s%s", start, name, end);
    if (strncmp(candidate, self->typed, strlen(self->typed)) == 0)
        put_line(output.stream, PLAIN, "%s", candidate);
    free(candidate);
}

static void offer_types(const request *self, const char *end)
{
    mt_listing *listing = self->host ? mt_host_list(self->host, NULL) : NULL;
    if (!listing) return;
    for (size_t i = 0; i < listing->file_count; i++)
        for (size_t j = 0; !listing->files[i].reason && j < listing->files[i].offer_count; j++)
            if (!listing->files[i].offers[j].shadowed_by)
                offer(self, "", listing->files[i].offers[j].type, end);
    mt_listing_free(listing);
}

/* The class in TYPE.METHOD, or NULL. */
static const mt_class *class_in(const request *self, const char *call)
{
    char *type = formatted("%.*s", (int)strcspn(call, "."), call);
    const mt_class *found = self->host ? mt_host_class(self->host, type, NULL) : NULL;
    free(type);
    return found;
}

static void offer_methods(const request *self)
{
    const mt_class *type = class_in(self, self->typed);
    for (size_t i = 0; type && i < type->implementation_count; i++) {
        const mt_type *interface = type->implementations[i].interface;
        for (size_t j = 0; j < interface->method_count; j++) {
            const mt_method *method = &interface->methods[j];
            if (method->traits & MT_METHOD_BASE || !mt_class_has(type, method)) continue;
            const bool is_shared = !mt_class_method(type, method->name, NULL);
            char *start = formatted("%.*s.%s%s", (int)strcspn(self->typed, "."), self->typed,
                                    is_shared ? interface->name : "", is_shared ? "." : "");
            offer(self, start, method->name, "");
            free(start);
        }
    }
}

static void offer_parameters(const request *self, const char *call)
{
    const mt_class *type = strchr(call, '.') ? class_in(self, call) : NULL;
    const mt_method *method = type ? mt_class_method(type, strchr(call, '.') + 1, NULL) : NULL;
    for (size_t i = 0; method && i < method->parameter_count; i++)
        offer(self, "", method->parameters[i].name, "=");
}

static void offer_fields(const request *self, const char *call)
{
    const mt_class *type = class_in(self, call);
    for (size_t i = 0; type && i < type->type->field_count; i++)
        if (!(type->type->fields[i].traits & MT_FIELD_STATE))
            offer(self, "", type->type->fields[i].name, "=");
}

static void offer_value(const request *self, int option)
{
    const char *call = self->command.operands.items[0];
    if (option == OPTION_PLUGINS) puts(":directories");
    if (option == OPTION_AGAINST || option == OPTION_INTERFACE) puts(":files");
    if (option == OPTION_WITH && call) offer_fields(self, call);
}

static void offer_operand(const request *self)
{
    const verb *used = self->command.verb;
    const char *first = self->command.operands.items[0];
    if (self->command.operands.count >= used->most_operands) return;
    if (used->perform != verb_call) {
        if (used->perform == verb_inspect) offer_types(self, "");
        puts(used->perform == verb_new ? ":directories" : ":files");
    } else if (first) {
        offer_parameters(self, first);
    } else if (strchr(self->typed, '.')) {
        offer_methods(self);
    } else {
        offer_types(self, ".");
    }
}

/* The option whose value follows this word, or OPTION_COUNT. */
static int option_awaiting(const char *word)
{
    int option = 0;
    for (const option_spec *spec = option_specs; option < OPTION_COUNT; option++, spec++)
        if (spec->value && word[0] == '-' &&
            (word[1] == '-' ? strcmp(word + 2, spec->name) == 0
                            : word[1] && word[1] == spec->letter && !word[2]))
            break;
    return option;
}

void complete(int count, char **arguments)
{
    if (count < 1) return;
    request self = {.typed = arguments[count - 1]};
    if (count == 1) {
        for (const verb *each = verbs; each->name; each++) offer(&self, "", each->name, "");
        offer(&self, "", "--help", "");
        offer(&self, "", "--version", "");
        return;
    }

    /* An unfinished line does not parse, but all up to the fault is read. */
    command_parse(&self.command, count - 1, arguments, NULL);
    const verb *used = self.command.verb;
    if (used) self.host = hosting_open(&self.command, SEARCH_EVERYWHERE, NULL);
    const int awaiting = option_awaiting(arguments[count - 2]);
    if (used && awaiting < OPTION_COUNT) {
        offer_value(&self, awaiting);
    } else if (used && self.typed[0] == '-') {
        for (int option = 0; option < OPTION_COUNT; option++)
            if (verb_takes(used, option)) offer(&self, "--", option_specs[option].name, "");
    } else if (used) {
        offer_operand(&self);
    }
    mt_host_free(self.host);
    mt_arena_free(&self.command.arena);
}
