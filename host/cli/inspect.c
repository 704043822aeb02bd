/* mortise inspect */
#include <string.h>
#include <sys/stat.h>

#include "describe.h"
#include "hosting.h"
#include "json.h"
#include "output.h"

static void show_plugin(const mt_manifest *manifest)
{
    if (output.is_json) {
        json record = json_begin(output.stream);
        json_text(&record, "name", manifest->plugin);
        json_text(&record, "kind", "plugin");
        json_text(&record, "version", manifest->version);
        if (manifest->unloadable) json_bool(&record, "unloadable", true);
        json_end(&record);
    } else {
        put(output.stream, BOLD, "plugin %s", manifest->plugin);
        put_line(output.stream, PLAIN, " %s%s", manifest->version,
                 manifest->unloadable ? ", unloadable" : "");
    }
}

static void show_type(const mt_type *type, const mt_class *offered, bool *follows)
{
    if (*follows && !output.is_json) end_line(output.stream);
    *follows = true;
    (output.is_json ? describe_as_json : describe_as_text)(type, offered);
}

/* The classes, then the interfaces, then every type that these reach. */
static status show(const mt_manifest *manifest)
{
    bool follows = manifest->plugin != NULL;
    if (manifest->plugin) show_plugin(manifest);

    type_set types = {0};
    for (size_t i = 0; i < manifest->class_count; i++) {
        show_type(manifest->classes[i]->type, manifest->classes[i], &follows);
        type_set_add(&types, manifest->classes[i]->type);
    }
    const size_t shown = types.count;
    for (size_t i = 0; i < manifest->class_count; i++)
        for (size_t j = 0; j < manifest->classes[i]->implementation_count; j++)
            type_set_add(&types, manifest->classes[i]->implementations[j].interface);
    for (size_t i = 0; i < manifest->interface_count; i++)
        type_set_add(&types, manifest->interfaces[i]);
    type_set_reach(&types);
    for (size_t i = shown; i < types.count; i++) show_type(types.items[i], NULL, &follows);
    type_set_free(&types);
    return STATUS_FINE;
}

static status inspect_file(const command *self, mt_host *host)
{
    mt_error error;
    const char *path = self->operands.items[0];
    const mt_manifest *manifest = mt_host_read(host, path, &error);
    if (!manifest) return complain(STATUS_FAILED, "%s", error.message);
    if (!manifest->plugin && !manifest->class_count && !manifest->interface_count)
        return complain(STATUS_FAILED, "%s declares no plugin and no interface", path);
    return show(manifest);
}

static const mt_type *known_interface(const command *self, mt_host *host, const char *name)
{
    const mt_type *found = NULL;
    type_set known = {0};
    hosting_interfaces(self, host, &known);
    for (size_t i = 0; !found && i < known.count; i++)
        if (strcmp(known.items[i]->name, name) == 0) found = known.items[i];
    type_set_free(&known);
    return found;
}

static bool exists(const char *path) { return stat(path, &(struct stat){0}) == 0; }

static status inspect_name(const command *self, mt_host *host)
{
    mt_error error;
    const char *name = self->operands.items[0];
    const mt_class *offered = mt_host_class(host, name, &error);
    if (offered)
        return show(&(mt_manifest){offered->plugin, offered->version, .classes = &offered,
                                   .class_count = 1});
    if (error.code != MT_ERROR_NOT_FOUND) return complain_of(&error);

    const mt_type *interface = known_interface(self, host, name);
    if (interface) return show(&(mt_manifest){.interfaces = &interface, .interface_count = 1});
    if (exists(name)) return inspect_file(self, host);
    if (strpbrk(name, "/.")) return complain(STATUS_WRONG, "%s: no such file or type", name);
    return complain_of(&error);
}

/* A bare word is a type first, so that `inspect gzip` means the same in every directory. */
status verb_inspect(const command *self)
{
    const char *name = self->operands.items[0];
    if (strpbrk(name, "/.") && exists(name))
        return hosting_with(self, SEARCH_NOWHERE, inspect_file);
    return hosting_with(self, SEARCH_EVERYWHERE, inspect_name);
}
