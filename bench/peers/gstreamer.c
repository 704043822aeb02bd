/* GStreamer, which lists plugins from a cache. The first run on a directory fills it. */
#include <gst/gst.h>

#include "../harness.h"

CASE(list)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    g_autofree char *cache = g_strconcat(shelf.directory, ".registry", NULL);
    REQUIRE(g_setenv("GST_REGISTRY_1_0", cache, TRUE) &&
            g_setenv("GST_PLUGIN_PATH_1_0", "", TRUE) &&
            g_setenv("GST_PLUGIN_SYSTEM_PATH_1_0", shelf.directory, TRUE));

    const double start = bench_milliseconds();
    gst_init(NULL, NULL);
    /* One more plugin is built in. */
    REQUIRE(g_list_length(gst_registry_get_plugin_list(gst_registry_get())) == shelf.count + 1);
    GstElement *element = gst_element_factory_make(shelf.wanted, NULL);
    REQUIRE(element);
    REQUIRE(g_strcmp0(gst_element_get_metadata(element, GST_ELEMENT_METADATA_LONGNAME),
                      shelf.wanted) == 0);
    return bench_milliseconds() - start;
}
