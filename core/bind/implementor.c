/* Checking a module's exports against its manifest. */
#include <string.h>

#include "bind/binding.h"
#include "support/arena.h"
#include "support/fail.h"

static const mt_answer no_answer;

struct implementor *implementor_new(struct module *module, const struct class_info *class_info,
                                    mt_error *error)
{
    struct implementor *implementor = arena_new(module_arena(module), struct implementor, 1, error);
    if (!implementor) return NULL;
    implementor->module = module;
    implementor->class_info = class_info;
    implementor->type = class_info->public.type;
    for (size_t i = 0; i < MT_ANSWER_SLOTS; i++) implementor->answers[i] = &no_answer;
    implementor->supplies = arena_new(module_arena(module), struct supply,
                                      class_info->public.implementation_count, error);
    return implementor->supplies ? implementor : NULL;
}

static bool export_is_sound(const mt_export *export)
{
    return export && export->struct_size >= sizeof *export && export->interface_name &&
           export->table && export->table->header_size == sizeof(mt_table) &&
           export->table->type_name;
}

static const mt_export *export_find(const mt_module *module, const char *type,
                                    const char *interface)
{
    if (module->struct_size < sizeof *module) return NULL;
    for (const mt_export *const *at = module->exports_begin; at != module->exports_end; at++)
        if (export_is_sound(*at) && strcmp((*at)->interface_name, interface) == 0 &&
            word_is(word_of((*at)->table->type_name), type))
            return *at;
    return NULL;
}

static bool check_export(const mt_export *export, const struct class_info *class_info,
                         const mt_implementation *implementation, mt_error *error)
{
    const mt_type *type = class_info->public.type;
    const mt_type *interface = implementation->interface;
    if (!export) return fail(error, MT_ERROR_BAD_FILE, "there is none");
    const mt_table *table = export->table;
    if (table->size != type->size || table->align != type->align)
        return fail(error, MT_ERROR_BAD_FILE, "size %zu and alignment %zu, not %zu and %zu",
                    table->size, table->align, type->size, type->align);
    if (table->method_count != interface->method_count)
        return fail(error, MT_ERROR_BAD_FILE, "%u methods, not %zu", (unsigned)table->method_count,
                    interface->method_count);
    unsigned wrong = class_info->hooks ^ ((export->construct ? HOOK_CONSTRUCTOR : 0) |
                                          (table->destroy ? HOOK_DESTRUCTOR : 0) |
                                          (export->migrate ? HOOK_MIGRATOR : 0));
    if (wrong)
        return fail(error, MT_ERROR_BAD_FILE, "only one of them has a %s",
                    wrong & HOOK_CONSTRUCTOR  ? "constructor"
                    : wrong & HOOK_DESTRUCTOR ? "destructor"
                                              : "migrator");
    for (size_t i = 0; i < interface->method_count; i++)
        if (!table_slots(table)[i] == implementation->present[i])
            return fail(error, MT_ERROR_BAD_FILE, "the method %s is %s", interface->methods[i].name,
                        implementation->present[i] ? "NULL" : "not listed");
    return true;
}

struct implementor *implementor_of(struct module *module, const struct class_info *class_info,
                                   mt_error *error)
{
    struct map_key key = key_pair(class_info, 0);
    struct implementor *implementor = map_get(&module->implementors, key);
    if (implementor) return implementor;
    if (!(implementor = implementor_new(module, class_info, error))) return NULL;
    const char *name = word_of(class_info->c_name).text;
    for (size_t i = 0; i < class_info->public.implementation_count; i++) {
        const mt_implementation *implementation = &class_info->public.implementations[i];
        const char *interface = implementation->interface->name;
        const mt_export *export = export_find(module->exports, name, interface);
        if (!check_export(export, class_info, implementation, error)) {
            prefix_message(error, "the vtable of %s for %s disagrees with the manifest: ", name,
                           interface);
            return NULL;
        }
        implementor->supplies[i] = (struct supply){table_slots(export->table), export->defaults};
        implementor->construct = export->construct;
        implementor->migrate = export->migrate;
        implementor->destroy = export->table->destroy;
    }
    return map_put(&module->implementors, key, implementor, error) ? implementor : NULL;
}

const mt_table *binding_adopt(struct runtime *runtime, const mt_table *table, mt_error *error)
{
    struct module *module = module_of(runtime, table->module, error);
    const struct class_info *class_info =
        module ? schema_class(module->schema, table->type_name, error) : NULL;
    struct implementor *implementor = class_info ? implementor_of(module, class_info, error) : NULL;
    if (!implementor) return NULL;
    for (const mt_export *const *at = table->module->exports_begin;
         at != table->module->exports_end; at++) {
        if (!*at || (*at)->table != table) continue;
        const mt_type *interface =
            schema_type(module->schema, word_of((*at)->interface_name), error);
        const struct binding *binding =
            interface ? binding_of(implementor, interface, error) : NULL;
        return binding ? binding->tables[MT_HOLD_BORROWED] : NULL;
    }
    mt_fail(error, MT_ERROR_ARGUMENT, "the table of this %s is from no MT_IMPL", table->type_name);
    return NULL;
}
