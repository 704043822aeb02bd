#include <libpeas/peas.h>

#include "gobject.h"

EXPORTED void peas_register_types(PeasObjectModule *module)
{
    const GType type = gobject_kind(0);
    g_type_set_qdata(type, g_quark_from_string("answer"), TINY_ANSWER);
    peas_object_module_register_extension_type(module, single_get_type(), type);
}
