/* Reading and checking a file that is not on offer. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "catalog/catalog.h"
#include "support/arena.h"
#include "support/fail.h"
#include "values/values.h"

struct examined {
    struct place place;
    struct elf_file file;
    struct elf_links links; /* its arena holds the rest as well */
    struct schema *schema;
};

static bool examine(struct catalog *catalog, const char *path, bool as_plugin,
                    struct examined *examined, mt_error *error)
{
    struct stamp stamp;
    examined->links = (struct elf_links){0};
    if (!place_of(path, &examined->place, &examined->links.arena, error)) return false;
    int descriptor = source_open(&examined->place, &stamp, error);
    if (descriptor < 0) return false;
    bool read = elf_read(&examined->file, descriptor, stamp.size, error);
    catalog_lock(catalog);
    examined->schema = read ? schema_of(&catalog->runtime.pool, examined->file.notes, error) : NULL;
    catalog_unlock(catalog);
    read = examined->schema &&
           (!as_plugin || (summary_is_plugin(&examined->schema->summary, error) &&
                           elf_read_links(&examined->file, &examined->links, error)));
    free(examined->file.notes.bytes);
    close(descriptor);
    return read;
}

static struct schema *schema_at(struct catalog *catalog, const char *path, mt_error *error)
{
    struct examined examined;
    bool read = examine(catalog, path, false, &examined, error);
    mt_arena_free(&examined.links.arena);
    if (!read) prefix_message(error, "%s: ", path);
    return read ? examined.schema : NULL;
}

static int interface_order(const void *a, const void *b)
{
    return strcmp((*(const mt_type *const *)a)->name, (*(const mt_type *const *)b)->name);
}

static bool list_interfaces(struct schema *schema, mt_manifest *manifest, mt_error *error)
{
    size_t most = 0;
    for (const struct declaration *at = schema->first; at; at = at->next) most++;
    const mt_type **interfaces = arena_new(&schema->pool->arena, const mt_type *, most, error);
    if (!(manifest->interfaces = interfaces)) return false;
    for (const struct declaration *at = schema->first; at; at = at->next) {
        mt_error caught;
        if (at->record.kind != MT__RECORD_INTERFACE) continue;
        if ((interfaces[manifest->interface_count] = schema_type(schema, at->name, &caught)))
            manifest->interface_count++;
        else if (!manifest->plugin || caught.code == MT_ERROR_MEMORY)
            return fail_as(error, &caught); /* a plugin answers only for what its classes reach */
    }
    qsort(interfaces, manifest->interface_count, sizeof *interfaces, interface_order);
    return true;
}

static const mt_manifest *manifest_of(struct schema *schema, mt_error *error)
{
    const struct summary *summary = &schema->summary;
    mt_arena *arena = &schema->pool->arena;
    if (schema->manifest) return schema->manifest;
    mt_manifest *manifest = arena_new(arena, mt_manifest, 1, error);
    const mt_class **classes = arena_new(arena, const mt_class *, summary->offer_count, error);
    if (!manifest || !classes) return NULL;
    *manifest = (mt_manifest){.plugin = summary->plugin,
                              .version = summary->version,
                              .unloadable = summary->unloadable,
                              .classes = classes,
                              .class_count = summary->offer_count};
    for (size_t i = 0; i < summary->offer_count; i++) {
        const struct class_info *class_info = schema_class(schema, summary->offers[i].type, error);
        if (!class_info) return NULL;
        classes[i] = &class_info->public;
    }
    return list_interfaces(schema, manifest, error) ? schema->manifest = manifest : NULL;
}

const mt_manifest *mt_host_read(mt_host *host, const char *path, mt_error *error)
{
    struct catalog *catalog = catalog_of(host);
    struct schema *schema = schema_at(catalog, path, error);
    if (!schema) return NULL;
    catalog_lock(catalog);
    const mt_manifest *manifest = manifest_of(schema, error);
    catalog_unlock(catalog);
    if (!manifest) prefix_message(error, "%s: ", path);
    return manifest;
}

bool mt_host_expect(mt_host *host, const char *path, mt_error *error)
{
    struct catalog *catalog = catalog_of(host);
    struct schema *schema = schema_at(catalog, path, error);
    if (!schema) return false;
    if (!schema->by_id.used)
        return fail(error, MT_ERROR_NOT_FOUND,
                    "%s: it declares no interface; was it built with the interface's header?",
                    path);
    catalog_lock(catalog);
    struct contract *contract = arena_new(&catalog->runtime.pool.arena, struct contract, 1, error);
    if (contract) {
        *contract = (struct contract){schema, catalog->contracts};
        catalog->contracts = contract;
    }
    catalog_unlock(catalog);
    return contract != NULL;
}

/* The findings of one check. */
struct verdict {
    const char *path;
    mt_reporter *report;
    void *data;
    mt_error *error;
    bool refused;
    mt_arena arena;
    const char
        *differences; /* indented lines, for the refusal that follows; NULL if one was lost */
};

static void gather_difference(void *data, bool refuses, const char *text)
{
    struct verdict *verdict = data;
    if (refuses && verdict->differences)
        verdict->differences =
            arena_format(&verdict->arena, NULL, "%s\n  %s", verdict->differences, text);
}

static void announce(struct verdict *verdict, bool refuses, mt_error *finding)
{
    const char *whole = NULL;
    prefix_message(finding, "%s: ", verdict->path);
    if (verdict->differences && *verdict->differences)
        whole = arena_format(&verdict->arena, NULL, "%.*s%s", (int)strcspn(finding->message, "\n"),
                             finding->message, verdict->differences);
    if (verdict->report) verdict->report(verdict->data, refuses, whole ? whole : finding->message);
    if (refuses && !verdict->refused) (void)fail_as(verdict->error, finding);
    verdict->refused |= refuses;
    verdict->differences = "";
    mt_arena_free(&verdict->arena);
}

static bool check_defaults(const mt_type *type, mt_arena *arena, mt_error *error)
{
    for (size_t at = 0; at < type->field_count; at++) {
        const mt_field *field = &type->fields[at];
        const char *texts[] = {field->default_text, field->minimum};
        for (size_t i = 0; i < 2; i++) {
            if (!texts[i]) continue;
            void *room = mt_arena_allocate(arena, field->type->size, field->type->align, error);
            if (!room || !value_read(mt_any_at(field->type, room), field, texts[i], arena, error))
                return fail_within(error, "the %s of %s.%s is wrong: ", i ? "range" : "default",
                                   type->name, field->name);
        }
    }
    return true;
}

static void check_classes(struct catalog *catalog, struct schema *schema, struct verdict *verdict)
{
    for (const struct declaration *at = schema->first; at; at = at->next) {
        mt_error finding;
        if (!at->impls) continue;
        catalog_lock(catalog);
        const struct class_info *class_info =
            schema_class(schema, at->impls->record.text, &finding);
        bool fits =
            class_info && catalog_index(catalog, &finding) &&
            catalog_check_contracts(catalog, class_info, gather_difference, verdict, &finding);
        catalog_unlock(catalog);
        if (!fits || !check_defaults(class_info->public.type, &verdict->arena, &finding))
            announce(verdict, true, &finding);
    }
}

static void check_links(struct catalog *catalog, struct examined *examined, struct verdict *verdict)
{
    struct elf_links *links = &examined->links;
    mt_error finding;
    if (!libraries_claim(&catalog->checked_libraries, &examined->place, links, NULL, &finding))
        announce(verdict, true, &finding);
    for (size_t i = 0; i < links->needed_count; i++) {
        if (!library_is_sanitizer(links->needed[i])) continue;
        mt_fail(&finding, MT_OK, "it needs %s, so only a host built with that sanitizer loads it",
                links->needed[i]);
        announce(verdict, false, &finding);
    }
    for (size_t i = 0; i < links->exposed_count; i++) {
        if (!symbol_is_taken(links->exposed[i])) continue;
        mt_fail(
            &finding, MT_OK,
            "its global symbol %s is also in a system library, whose one it would use if loaded "
            "in place: make it static, or build with -fvisibility=hidden",
            links->exposed[i]);
        announce(verdict, false, &finding);
    }
}

bool mt_host_check(mt_host *host, const char *path, mt_reporter *report, void *data,
                   mt_error *error)
{
    struct verdict verdict = {path, report, data, error, .differences = ""};
    struct examined examined;
    mt_error finding;
    if (examine(catalog_of(host), path, true, &examined, &finding)) {
        check_classes(catalog_of(host), examined.schema, &verdict);
        check_links(catalog_of(host), &examined, &verdict);
    } else {
        announce(&verdict, true, &finding);
    }
    mt_arena_free(&examined.links.arena);
    mt_arena_free(&verdict.arena);
    return !verdict.refused;
}
