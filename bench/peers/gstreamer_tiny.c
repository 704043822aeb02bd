#include <gst/gst.h>

#include "../work.h"

static void describe(void *type, void *data)
{
    (void)data;
    gst_element_class_set_static_metadata(type, TINY_ANSWER, "Generic", "Tiny", "Mortise");
}

static gboolean initialize(GstPlugin *plugin)
{
    const GType type =
        g_type_register_static_simple(GST_TYPE_ELEMENT, TINY_NAME, sizeof(GstElementClass),
                                      describe, sizeof(GstElement), NULL, G_TYPE_FLAG_NONE);
    return gst_element_register(plugin, TINY_NAME, GST_RANK_NONE, type);
}

/* GST_PLUGIN_DEFINE puts the plugin's name into a symbol, which a copy could not change. */
EXPORTED const GstPluginDesc gst_plugin_desc = {
    GST_VERSION_MAJOR, GST_VERSION_MINOR, TINY_NAME, "Tiny",  initialize, "1.0.0",
    "MIT/X11",         "bench",           "bench",   "bench", NULL,       GST_PADDING_INIT};
