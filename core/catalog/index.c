/* From a type's name to the file that offers it. */
#include <string.h>

#include "catalog/catalog.h"
#include "support/arena.h"
#include "support/fail.h"

static bool add_claims(struct catalog *catalog, struct entry *entry, mt_error *error)
{
    for (size_t i = 0; i < entry->summary.offer_count; i++) {
        struct map_key key = key_text(entry->summary.offers[i].type);
        struct claim *first = map_get(&catalog->claims, key);
        struct claim *claim = arena_new(&catalog->index_arena, struct claim, 1, error);
        if (!claim) return false;
        *claim = (struct claim){entry, NULL, claim};
        if (first)
            first->last = first->last->next = claim;
        else if (!map_put(&catalog->claims, key, claim, error))
            return false;
    }
    return true;
}

static bool add_entry(struct catalog *catalog, struct map *files, struct entry *entry,
                      mt_error *error)
{
    if (entry->reason) return true;
    /* The inode alone may have passed to another file since an earlier directory was scanned. */
    struct map_key key = key_bytes(&entry->stamp, offsetof(struct stamp, changed));
    entry->repeats = map_get(files, key) != NULL;
    return entry->repeats ||
           (map_put(files, key, entry, error) && add_claims(catalog, entry, error));
}

bool catalog_index(struct catalog *catalog, mt_error *error)
{
    if (catalog->indexed) return true;
    if (!catalog->own.module) {
        struct module *module = module_of(&catalog->runtime, catalog->own_exports, error);
        if (!module) return false;
        catalog->own = (struct entry){.name = "",
                                      .shown_path = "the host",
                                      .summary = module->schema->summary,
                                      .schema = module->schema,
                                      .module = module};
    }
    struct map files = {0};
    map_free(&catalog->claims);
    mt_arena_free(&catalog->index_arena);
    bool indexed = add_claims(catalog, &catalog->own, error);
    for (const struct source *source = catalog->sources; source; source = source->next)
        for (size_t i = 0; indexed && i < source->count; i++)
            indexed = add_entry(catalog, &files, source->entries[i], error);
    map_free(&files);
    return catalog->indexed = indexed;
}

const struct claim *catalog_claims(const struct catalog *catalog, const char *type)
{
    return map_get(&catalog->claims, key_text(type));
}

/* A name in its two parts. An empty qualifier matches every file. */
struct wanted {
    const char *name, *type;
    size_t qualifier_length;
};

static bool is_qualifier(const struct wanted *wanted, const char *text)
{
    return text && strncmp(text, wanted->name, wanted->qualifier_length) == 0 &&
           !text[wanted->qualifier_length];
}

static bool qualifies(const struct wanted *wanted, const struct entry *entry)
{
    return !wanted->qualifier_length || is_qualifier(wanted, entry->name) ||
           is_qualifier(wanted, entry->summary.plugin);
}

static const struct claim *first_qualified(const struct wanted *wanted, const struct claim *claim)
{
    while (claim && !qualifies(wanted, claim->entry)) claim = claim->next;
    return claim;
}

/* Whether a refused file would have offered the type, by what is left of it or by its name. */
static bool would_offer(const struct wanted *wanted, const struct entry *entry)
{
    size_t length = strlen(wanted->type);
    bool offers =
        strncmp(entry->name, wanted->type, length) == 0 && strcmp(entry->name + length, ".so") == 0;
    for (size_t i = 0; i < entry->summary.offer_count; i++)
        offers |= strcmp(entry->summary.offers[i].type, wanted->type) == 0;
    return offers && qualifies(wanted, entry);
}

static void offer_names(mt_nearest *nearest, const struct entry *entry)
{
    for (size_t i = 0; i < entry->summary.offer_count; i++)
        mt_nearest_offer(nearest, entry->summary.offers[i].type);
}

static void explain_absence(const struct catalog *catalog, const struct wanted *wanted,
                            mt_error *error)
{
    mt_nearest nearest = {.typed = wanted->type};
    const struct entry *refused = NULL;
    offer_names(&nearest, &catalog->own);
    mt_fail(error, MT_ERROR_NOT_FOUND, "no plugin offers the type %s", wanted->name);
    for (const struct source *source = catalog->sources; source; source = source->next) {
        mt_fail(error, error->code, "%s%s%s%s", error->message,
                source == catalog->sources ? " (looked in " : ", ", source->shown,
                source->next ? "" : ")");
        for (size_t i = 0; i < source->count; i++) {
            const struct entry *entry = source->entries[i];
            if (!entry->reason) {
                offer_names(&nearest, entry);
            } else if (would_offer(wanted, entry)) {
                mt_fail(error, MT_ERROR_BAD_FILE, "%s: %s", entry->shown_path, entry->reason);
                return;
            } else if (!refused) {
                refused = entry;
            }
        }
    }
    if (refused && !nearest.best)
        mt_fail(error, error->code, "%s; %s was refused: %s", error->message, refused->shown_path,
                refused->reason);
    mt_nearest_suggest(&nearest, error);
}

struct entry *catalog_find(struct catalog *catalog, const char *name, const char **type,
                           mt_error *error)
{
    if (!name) return mt_fail(error, MT_ERROR_ARGUMENT, "the type's name is NULL"), NULL;
    if (!catalog_index(catalog, error)) return NULL;
    const char *slash = strrchr(name, '/');
    const struct wanted wanted = {name, slash ? slash + 1 : name,
                                  slash ? (size_t)(slash - name) : 0};
    const struct claim *claim = first_qualified(&wanted, catalog_claims(catalog, wanted.type));
    if (!claim) {
        if (error) explain_absence(catalog, &wanted, error);
        return NULL;
    }
    const struct claim *rival = first_qualified(&wanted, claim->next);
    *type = wanted.type;
    if (!rival || rival->entry->source != claim->entry->source) return claim->entry;

    const struct entry *first = claim->entry;
    const struct entry *second = rival->entry;
    bool by_plugin = strcmp(first->summary.plugin, second->summary.plugin) != 0;
    mt_fail(error, MT_ERROR_AMBIGUOUS,
            "both %s and %s offer %s: remove one, or write %s/%s or %s/%s", first->shown_path,
            second->shown_path, *type, by_plugin ? first->summary.plugin : first->name, *type,
            by_plugin ? second->summary.plugin : second->name, *type);
    return NULL;
}
