/* mortise list */
#include <stdlib.h>
#include <string.h>

#include "hosting.h"
#include "json.h"
#include "output.h"

/* Whether a type can be created by its plain name. */
typedef struct standing {
    const char *word;
    char *reason; /* NULL if it can; to be freed */
} standing;

static standing judge(mt_host *host, const mt_offer *offer)
{
    mt_error error;
    if (offer->shadowed_by)
        return (standing){"shadowed", formatted("%s comes first", offer->shadowed_by)};
    if (offer->clashes_with)
        return (standing){"ambiguous", formatted("%s offers it too", offer->clashes_with)};
    if (!mt_host_class(host, offer->type, &error))
        return (standing){"refused", formatted("%s", error.message)};
    return (standing){"ok", NULL};
}

static void print_offer(mt_host *host, const mt_offer *offer)
{
    FILE *stream = output.stream;
    put(stream, BOLD, "  %s", offer->type);
    for (size_t i = 0; i < offer->interface_count; i++)
        put(stream, PLAIN, "%s%s", i ? ", " : " implements ", offer->interfaces[i]);
    end_line(stream);

    const standing verdict = judge(host, offer);
    if (verdict.reason) {
        put(stream, offer->shadowed_by ? YELLOW : RED, "    %s: ", verdict.word);
        put_message(stream, PLAIN, "    ", verdict.reason);
    }
    free(verdict.reason);
}

static void print_file(mt_host *host, const mt_file *file)
{
    put(output.stream, PLAIN, "%s: ", file->path);
    if (file->reason) {
        put_text(output.stream, RED, "refused: ");
        put_message(output.stream, PLAIN, "", file->reason);
        return;
    }
    put_line(output.stream, PLAIN, "%s %s", file->plugin, file->version);
    for (size_t i = 0; i < file->offer_count; i++) print_offer(host, &file->offers[i]);
}

static void record_offer(json *record, mt_host *host, const mt_offer *offer)
{
    const standing verdict = judge(host, offer);
    json_open(record, NULL, '{');
    json_text(record, "type", offer->type);
    json_open(record, "interfaces", '[');
    for (size_t i = 0; i < offer->interface_count; i++)
        json_text(record, NULL, offer->interfaces[i]);
    json_close(record, ']');
    json_text(record, "status", verdict.word);
    json_text(record, "reason", verdict.reason);
    json_close(record, '}');
    free(verdict.reason);
}

static void record_file(mt_host *host, const mt_file *file)
{
    json record = json_begin(output.stream);
    json_text(&record, "file", file->path);
    json_text(&record, "plugin", file->plugin);
    json_text(&record, "version", file->version);
    json_text(&record, "refused", file->reason);
    json_open(&record, "types", '[');
    for (size_t i = 0; !file->reason && i < file->offer_count; i++)
        record_offer(&record, host, &file->offers[i]);
    json_close(&record, ']');
    json_end(&record);
}

static status list(const command *self, mt_host *host)
{
    (void)self;
    mt_error error;
    mt_listing *listing = mt_host_list(host, &error);
    if (!listing) return complain_of(&error);
    for (size_t i = 0; i < listing->file_count && output_works(); i++)
        (output.is_json ? record_file : print_file)(host, &listing->files[i]);
    if (listing->file_count == 0 && !output.is_json)
        complain(STATUS_FINE, "found no *.so file in -p DIR, MORTISE_PLUGIN_PATH or %s",
                 mt_plugin_directory());
    mt_listing_free(listing);
    return STATUS_FINE;
}

status verb_list(const command *self) { return hosting_with(self, SEARCH_EVERYWHERE, list); }
