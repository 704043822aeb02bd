/* A copy of the catalog that later scans leave alone. */
#include <string.h>

#include "catalog/catalog.h"
#include "support/arena.h"

struct listing {
    mt_arena arena;
    mt_listing public;
};

struct copier {
    mt_arena *arena;
    mt_error *error;
    bool failed;
};

static const char *copy_text(struct copier *copier, const char *text)
{
    const char *copy = text ? arena_string(copier->arena, text, copier->error) : NULL;
    copier->failed |= text && !copy;
    return copy;
}

static void *make_room(struct copier *copier, size_t count, size_t size)
{
    void *room = mt_arena_allocate(copier->arena, count * size, _Alignof(uint64_t), copier->error);
    copier->failed |= !room;
    return room;
}

static void copy_offer(struct copier *copier, const struct claim *claim, const struct entry *entry,
                       const mt_offer *offer, mt_offer *copy)
{
    const char **interfaces = make_room(copier, offer->interface_count, sizeof *interfaces);
    *copy = (mt_offer){copy_text(copier, offer->type), interfaces, offer->interface_count, 0, 0};
    for (size_t i = 0; interfaces && i < offer->interface_count; i++)
        interfaces[i] = copy_text(copier, offer->interfaces[i]);
    if (claim->entry->source != entry->source) {
        copy->shadowed_by = copy_text(copier, claim->entry->shown_path);
        return;
    }
    if (claim->entry == entry) claim = claim->next;
    if (claim && claim->entry->source == entry->source)
        copy->clashes_with = copy_text(copier, claim->entry->shown_path);
}

static void copy_file(struct copier *copier, const struct catalog *catalog,
                      const struct entry *entry, mt_file *file)
{
    file->path = copy_text(copier, entry->shown_path);
    file->reason = copy_text(copier, entry->reason);
    file->revision = entry->revision;
    if (entry->reason) return;
    const struct summary *summary = &entry->summary;
    mt_offer *offers = make_room(copier, summary->offer_count, sizeof *offers);
    file->plugin = copy_text(copier, summary->plugin);
    file->version = copy_text(copier, summary->version);
    file->offers = offers;
    file->offer_count = summary->offer_count;
    for (size_t i = 0; offers && i < summary->offer_count; i++)
        copy_offer(copier, catalog_claims(catalog, summary->offers[i].type), entry,
                   &summary->offers[i], &offers[i]);
}

static bool copy_catalog(struct listing *listing, const struct catalog *catalog, mt_error *error)
{
    struct copier copier = {&listing->arena, error, false};
    size_t most = 0;
    for (const struct source *source = catalog->sources; source; source = source->next)
        most += source->count;
    mt_file *files = make_room(&copier, most, sizeof *files);
    listing->public.files = files;
    for (const struct source *source = catalog->sources; files && source; source = source->next)
        for (size_t i = 0; i < source->count; i++)
            if (!source->entries[i]->repeats)
                copy_file(&copier, catalog, source->entries[i],
                          &files[listing->public.file_count++]);
    return !copier.failed;
}

mt_listing *mt_host_list(mt_host *host, mt_error *error)
{
    struct catalog *catalog = catalog_of(host);
    struct listing *listing = arena_owner_new(struct listing, error);
    if (!listing) return NULL;
    catalog_lock(catalog);
    bool copied = catalog_index(catalog, error) && copy_catalog(listing, catalog, error);
    catalog_unlock(catalog);
    if (copied) return &listing->public;
    mt_arena_free(&listing->arena);
    return NULL;
}

void mt_listing_free(mt_listing *listing)
{
    if (listing) mt_arena_free((void *)((char *)listing - offsetof(struct listing, public)));
}
