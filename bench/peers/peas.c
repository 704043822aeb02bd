/* libpeas, which lists plugins from a key file beside each. */
#include <libpeas/peas.h>

#include "../harness.h"
#include "gobject.h"

CASE(list)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    const double start = bench_milliseconds();
    PeasEngine *engine = peas_engine_new();
    peas_engine_add_search_path(engine, shelf.directory, NULL);
    REQUIRE(g_list_length((GList *)peas_engine_get_plugin_list(engine)) == shelf.count);
    PeasPluginInfo *plugin = peas_engine_get_plugin_info(engine, shelf.wanted);
    REQUIRE(plugin && peas_engine_load_plugin(engine, plugin));
    GObject *object = peas_engine_create_extension(engine, plugin, single_get_type(), NULL);
    REQUIRE(object);
    const char *answer = g_type_get_qdata(G_OBJECT_TYPE(object), g_quark_from_string("answer"));
    REQUIRE(g_strcmp0(answer, shelf.wanted) == 0);
    return bench_milliseconds() - start;
}
