/* Listing, loading and reloading plugins. */
#include <string.h>

#include "host.h"
#include "tiny.h"

static tiny load(mt_host *host, const char *type)
{
    tiny object;
    CHECK(mt_create(host, tiny, type, NULL, &object, &error));
    REQUIRE(strcmp(tiny_answer(object), type) == 0);
    return object;
}

static double discover(char **arguments, unsigned options, bool load_all)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    const double start = bench_milliseconds();
    mt_host *host = host_of(shelf.directory, options);
    mt_listing *listing = mt_host_list(host, &error);
    CHECK(listing);
    REQUIRE(listing->file_count == shelf.count);
    size_t loaded = 0;
    for (size_t i = 0; i < listing->file_count; i++) {
        REQUIRE(listing->files[i].offer_count == 1);
        const char *type = listing->files[i].offers[0].type;
        if (!load_all && strcmp(type, shelf.wanted) != 0) continue;
        mt_drop(load(host, type));
        loaded++;
    }
    const double elapsed = bench_milliseconds() - start;
    REQUIRE(loaded == (load_all ? shelf.count : 1));
    mt_listing_free(listing);
    mt_host_free(host);
    return elapsed;
}

CASE(list) { return discover(arguments, 0, false); }

CASE(load) { return discover(arguments, 0, true); }

CASE(load_in_place) { return discover(arguments, MT_LOAD_IN_PLACE, true); }

/* reload FIRST SECOND */
CASE(reload)
{
    bench_publish(arguments[0]);
    mt_host *host = host_of(RELOADED_DIRECTORY, 0);
    tiny first = load(host, TINY_NAME), second;
    bench_publish(arguments[1]);

    const double start = bench_milliseconds();
    CHECK(mt_host_rescan(host, &error) && mt_succeed(first, &second, &error));
    mt_drop(first);
    REQUIRE(strcmp(tiny_answer(second), SECOND_ANSWER) == 0);
    const double elapsed = bench_milliseconds() - start;
    mt_drop(second);
    mt_host_free(host);
    return elapsed;
}
