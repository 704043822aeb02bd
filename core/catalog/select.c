/* From a type's name to a table: find, compare, load, bind. */
#include <stdlib.h>
#include <string.h>

#include "catalog/catalog.h"
#include "support/fail.h"

/* The declarations with that id in the latest contract that has any. */
static const struct declaration *contract_for(struct catalog *catalog, const char *id,
                                              struct schema **schema)
{
    for (const struct contract *contract = catalog->contracts;; contract = contract->earlier) {
        *schema = contract ? contract->schema : catalog->own.schema;
        const struct declaration *found = map_get(&(*schema)->by_id, key_text(id));
        if (found || !contract) return found;
    }
}

bool catalog_check_contracts(struct catalog *catalog, const struct class_info *class_info,
                             mt_reporter *report, void *data, mt_error *error)
{
    for (size_t i = 0; i < class_info->public.implementation_count; i++) {
        const mt_type *offered = class_info->public.implementations[i].interface;
        struct schema *schema;
        const struct declaration *chosen = contract_for(catalog, offered->id, &schema);
        if (!chosen) continue;
        for (const struct declaration *other = chosen; other; other = other->next_with_id)
            if (other->record.numbers[0] == offered->major) chosen = other;
        const mt_type *wanted = schema_type(schema, chosen->name, error);
        if (!wanted) return fail_within(error, "in the host, ");
        if (!runtime_fit(&catalog->runtime, class_info, wanted, report, data, error)) return false;
    }
    return true;
}

static bool entry_schema(struct catalog *catalog, struct entry *entry, mt_error *error)
{
    if (!entry->schema) entry->schema = schema_of(&catalog->runtime.pool, entry->notes, error);
    return entry->schema != NULL;
}

static const struct class_info *fitting_class(struct catalog *catalog, struct entry *entry,
                                              const char *type, const mt_type *interface,
                                              mt_error *error)
{
    if (!entry_schema(catalog, entry, error)) return NULL;
    const struct class_info *class_info = schema_class(entry->schema, type, error);
    if (!class_info) return NULL;
    if (interface)
        return runtime_fit(&catalog->runtime, class_info, interface, NULL, NULL, error) ? class_info
                                                                                        : NULL;
    return catalog_check_contracts(catalog, class_info, NULL, NULL, error) ? class_info : NULL;
}

bool catalog_select(struct catalog *catalog, const char *name, const mt_type *interface,
                    struct selection *selection, mt_error *error)
{
    const char *type;
    catalog_lock(catalog);
    struct entry *entry = catalog_find(catalog, name, &type, error);
    *selection = (struct selection){entry, NULL, catalog->generation};
    if (entry && (selection->class_info = fitting_class(catalog, entry, type, interface, error)))
        entry->holders++;
    else if (entry)
        prefix_message(error, "%s: ", entry->shown_path);
    catalog_unlock(catalog);
    return selection->class_info != NULL;
}

const mt_class *mt_host_class(mt_host *host, const char *type, mt_error *error)
{
    struct selection selection;
    if (!catalog_select(catalog_of(host), type, NULL, &selection, error)) return NULL;
    entry_release(catalog_of(host), selection.entry);
    return &selection.class_info->public;
}

/* Called with the lock held, which it lets go of while the plugin's code runs. One thread loads at
 * a time, as in dlopen: otherwise an initializer that asks for a second plugin could wait for a
 * thread that is waiting for dlopen's lock. */
static enum load_result load_entry(struct catalog *catalog, struct entry *entry, mt_error *error)
{
    struct runtime *runtime = &catalog->runtime;
    while (!entry->module && catalog->load_depth && !pthread_equal(catalog->loader, pthread_self()))
        pthread_cond_wait(&catalog->load_ended, &runtime->lock);
    if (entry->module) return LOAD_DONE;
    if (entry->retired) return LOAD_CHANGED;
    if (entry->loading)
        return mt_fail(error, MT_ERROR_FAILED, "it asked for itself while loading"), LOAD_FAILED;

    const struct load_request request = {{entry->path, entry->source->directory, AT_FDCWD},
                                         entry->notes,
                                         runtime->options & MT_LOAD_IN_PLACE,
                                         &catalog->loaded_libraries,
                                         &catalog->debugger};
    entry->loading = true;
    catalog->loader = pthread_self();
    catalog->load_depth++;
    catalog_unlock(catalog);
    enum load_result result = plugin_load(&request, &entry->loaded, error);
    catalog_lock(catalog);
    entry->loading = false;
    catalog->load_depth--;
    pthread_cond_broadcast(&catalog->load_ended);
    if (result != LOAD_DONE) return result;
    entry->module = module_of_plugin(runtime, entry->schema, &entry->loaded, &request.place, error);
    if (entry->module && entry->retired) module_outdate(entry->module);
    return entry->module ? LOAD_DONE : LOAD_FAILED;
}

enum load_result catalog_bind(struct catalog *catalog, const struct selection *selection,
                              const mt_type *interface, const struct binding **binding,
                              mt_error *error)
{
    struct entry *entry = selection->entry;
    catalog_lock(catalog);
    enum load_result result = load_entry(catalog, entry, error);
    if (result == LOAD_DONE) {
        struct implementor *implementor =
            implementor_of(entry->module, selection->class_info, error);
        *binding = implementor ? binding_of(implementor, interface, error) : NULL;
        if (*binding)
            module_retain(entry->module);
        else
            result = LOAD_FAILED;
    }
    catalog_unlock(catalog);

    if (result == LOAD_CHANGED) {
        if (!source_scan(catalog, entry->source, error)) return LOAD_FAILED;
        mt_fail(error, MT_ERROR_BAD_FILE, "it changed while it was being loaded");
    }
    if (result != LOAD_DONE) prefix_message(error, "%s: ", entry->shown_path);
    return result;
}

static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, (*(struct entry *const *)entry)->name);
}

static struct entry *hold_entry(struct catalog *catalog, const char *path, mt_error *error)
{
    const char *slash = strrchr(path, '/');
    for (const struct source *source = catalog->sources; source; source = source->next) {
        struct entry **found = source->count
                                   ? bsearch(slash ? slash + 1 : path, source->entries,
                                             source->count, sizeof(struct entry *), compare_name)
                                   : NULL;
        if (!found || strcmp((*found)->shown_path, path) != 0) continue;
        (*found)->holders++;
        return *found;
    }
    mt_fail(error, MT_ERROR_NOT_FOUND, "no scan has found it");
    return NULL;
}

static bool check_whole(struct catalog *catalog, struct entry *entry, mt_error *error)
{
    if (entry->reason) return fail(error, MT_ERROR_BAD_FILE, "%s", entry->reason);
    if (!catalog_index(catalog, error) || !entry_schema(catalog, entry, error)) return false;
    for (size_t i = 0; i < entry->summary.offer_count; i++)
        if (!fitting_class(catalog, entry, entry->summary.offers[i].type, NULL, error))
            return false;
    return true;
}

static bool load_whole(struct catalog *catalog, struct entry *entry, mt_error *error)
{
    const struct summary *summary = &entry->summary;
    enum load_result result = load_entry(catalog, entry, error);
    if (result == LOAD_CHANGED) return fail(error, MT_ERROR_BAD_FILE, "it changed after the scan");
    for (size_t i = 0; result == LOAD_DONE && i < summary->offer_count; i++)
        if (!implementor_of(entry->module,
                            schema_class(entry->schema, summary->offers[i].type, error), error))
            return false;
    return result == LOAD_DONE;
}

static bool try_file(struct catalog *catalog, const char *path, bool load, mt_error *error)
{
    catalog_lock(catalog);
    struct entry *entry = hold_entry(catalog, path, error);
    bool passed =
        entry && check_whole(catalog, entry, error) && (!load || load_whole(catalog, entry, error));
    catalog_unlock(catalog);
    if (entry) entry_release(catalog, entry);
    return passed;
}

bool catalog_check_file(struct catalog *catalog, const char *path, mt_error *error)
{
    return try_file(catalog, path, false, error);
}

bool mt_host_load(mt_host *host, const char *path, mt_error *error)
{
    return try_file(catalog_of(host), path, true, error) || fail_within(error, "%s: ", path);
}
