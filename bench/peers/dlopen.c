/* Finding plugins by loading every file: with dlopen, or built with WITH_LTDL, with libltdl. */
#include <string.h>

#include "../harness.h"
#include "plain.h"

#ifdef WITH_LTDL
#include <ltdl.h>
#define START() REQUIRE(lt_dlinit() == 0)
#define OPEN lt_dlopen
#define SYMBOL lt_dlsym
#define CLOSE lt_dlclose
#else
#include <dlfcn.h>
#define START() (void)0
#define OPEN(path) dlopen(path, RTLD_NOW | RTLD_LOCAL)
#define SYMBOL dlsym
#define CLOSE dlclose
#endif

static const plain_tiny *plugin_in(void *library)
{
    REQUIRE(library);
    const plain_tiny *plugin = SYMBOL(library, "plain_plugin");
    REQUIRE(plugin);
    return plugin;
}

typedef struct search {
    const char *wanted; /* NULL for all */
    size_t called;
} search;

static void visit(const char *path, void *data)
{
    search *state = data;
    const plain_tiny *plugin = plugin_in(OPEN(path));
    if (!state->wanted || strcmp(plugin->name, state->wanted) == 0)
        state->called += strcmp(plugin->answer(), plugin->name) == 0;
}

static double discover(char **arguments, bool call_all)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    search state = {call_all ? NULL : shelf.wanted, 0};
    const double start = bench_milliseconds();
    START();
    REQUIRE(bench_each_library(shelf.directory, visit, &state) == shelf.count);
    REQUIRE(state.called == (call_all ? shelf.count : 1));
    return bench_milliseconds() - start;
}

CASE(list) { return discover(arguments, false); }

CASE(load) { return discover(arguments, true); }

/* reload FIRST SECOND */
CASE(reload)
{
    START();
    bench_publish(arguments[0]);
    void *first = OPEN(RELOADED_FILE);
    REQUIRE(strcmp(plugin_in(first)->answer(), TINY_NAME) == 0);
    bench_publish(arguments[1]);

    const double start = bench_milliseconds();
    REQUIRE(CLOSE(first) == 0);
    REQUIRE(strcmp(plugin_in(OPEN(RELOADED_FILE))->answer(), SECOND_ANSWER) == 0);
    return bench_milliseconds() - start;
}

/* call FILE: the least that a command can do to print a plugin's answer. */
CASE(call)
{
    START();
    return puts(plugin_in(OPEN(arguments[0]))->answer());
}
