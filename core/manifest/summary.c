#include "manifest/summary.h"

#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/fail.h"

/* An MT_IMPL; or, with an empty interface so that it sorts first in its type, an MT_NAME or an
 * MT_INTERNAL. */
struct claim {
    const char *type, *interface;
    const char *offered_as; /* NULL for an MT_INTERNAL */
};

static int claim_order(const void *a, const void *b)
{
    const struct claim *first = a;
    const struct claim *second = b;
    int order = strcmp(first->type, second->type);
    return order ? order : strcmp(first->interface, second->interface);
}

static void take_name(struct summary *summary, const struct record *record)
{
    const char *version = record_line(record, record->text);
    if (summary->plugin &&
        (strcmp(summary->plugin, record->text) != 0 || strcmp(summary->version, version) != 0))
        summary->several_plugins = true;
    summary->plugin = record->text;
    summary->version = version;
}

static bool make_offers(struct summary *summary, const struct claim *claims, size_t count,
                        mt_arena *arena, mt_error *error)
{
    const char **interfaces = arena_new(arena, const char *, count, error);
    summary->offers = arena_new(arena, mt_offer, count, error);
    if (!interfaces || !summary->offers) return false;
    for (size_t i = 0; i < count;) {
        mt_offer offer = {.type = claims[i].type, .interfaces = interfaces};
        for (const char *type = claims[i].type; i < count && !strcmp(claims[i].type, type); i++) {
            if (!*claims[i].interface) {
                if (offer.type) offer.type = claims[i].offered_as;
            } else if (i == 0 || claim_order(&claims[i], &claims[i - 1]) != 0) {
                *interfaces++ = claims[i].interface;
                offer.interface_count++;
            }
        }
        if (offer.type && offer.interface_count) summary->offers[summary->offer_count++] = offer;
    }
    return summary->offer_count <= MANIFEST_MAX_DECLARATIONS ||
           fail(error, MT_ERROR_LIMIT, "it has more than the limit of %d types",
                MANIFEST_MAX_DECLARATIONS);
}

bool summary_read(struct summary *summary, struct notes notes, mt_arena *arena, mt_error *error)
{
    struct record record;
    size_t count = 0;
    *summary = (struct summary){0};
    for (struct notes rest = notes; record_next(&rest, &record);) {
        if (record.kind == MT__RECORD_PLUGIN) take_name(summary, &record);
        summary->unloadable |= record_is_property(&record, "unloadable");
        count += record.kind == MT__RECORD_IMPL || record.kind == MT__RECORD_PROPERTY;
    }
    if (summary->several_plugins) summary->plugin = summary->version = NULL;

    struct claim *claims = arena_new(arena, struct claim, count, error);
    if (!claims) return false;
    struct claim *claim = claims;
    while (record_next(&notes, &record)) {
        if (record.kind == MT__RECORD_IMPL) {
            struct word name = word_of(record_line(&record, record_line(&record, record.text)));
            *claim = (struct claim){record.text,
                                    mt_arena_text(arena, name.text, name.length, error), NULL};
            if (!claim++->interface) return false;
        } else if (record_is_property(&record, "internal")) {
            *claim++ = (struct claim){record.text, "", NULL};
        } else if (record_is_property(&record, "name")) {
            *claim++ = (struct claim){record.text, "", property_value(&record)};
        }
    }
    count = (size_t)(claim - claims);
    if (count > 1) qsort(claims, count, sizeof *claims, claim_order);
    return make_offers(summary, claims, count, arena, error);
}

bool summary_is_plugin(const struct summary *summary, mt_error *error)
{
    if (summary->several_plugins)
        return fail(error, MT_ERROR_BAD_FILE, "it has more than one MT_PLUGIN");
    return summary->plugin ||
           fail(error, MT_ERROR_BAD_FILE, "not a Mortise plugin: it has no %s",
                summary->offer_count ? "MT_PLUGIN(\"name\", \"version\")" : "manifest of one");
}
