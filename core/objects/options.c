/* Filling an object's fields before its constructor runs. */
#include <string.h>

#include "compare/compare.h"
#include "objects/objects.h"
#include "support/arena.h"
#include "support/fail.h"
#include "values/values.h"

enum given { UNSET, IN_PART, WHOLE };

struct filling {
    mt_host *host;
    const char *name;
    mt_any object;
    mt_arena *arena;
    unsigned char *given; /* for each field */
};

static bool is_option(const mt_field *field) { return !(field->traits & MT_FIELD_STATE); }

static bool refuse_option(const struct filling *filling, const char *name, mt_error *error)
{
    const mt_type *type = filling->object.type;
    mt_nearest nearest = {.typed = name};
    const char *lead = " (it has ";
    mt_fail(error, MT_ERROR_ARGUMENT, "%s has no option %s", filling->name, name);
    for (size_t i = 0; error && i < type->field_count; i++) {
        if (!is_option(&type->fields[i])) continue;
        mt_fail(error, error->code, "%s%s%s", error->message, lead, type->fields[i].name);
        mt_nearest_offer(&nearest, type->fields[i].name);
        lead = ", ";
    }
    if (error && *lead == ',') mt_fail(error, error->code, "%s)", error->message);
    return mt_nearest_suggest(&nearest, error);
}

/* Stores `source` if it has a type, and otherwise what `text` says. */
static bool store(const struct filling *filling, const mt_field *field, mt_any place, mt_any source,
                  const char *text, mt_error *error)
{
    mt_object object;
    if (place.type->traits & MT_HOLDS_OWNED)
        return fail(error, MT_ERROR_ARGUMENT, "an owned value cannot be an option");
    if (!source.type)
        return place.type->kind == MT_KIND_INTERFACE
                   ? service_inject(filling->host, text, field, place, error)
                   : value_read(place, field, text, filling->arena, error);
    if (type_is_object(source.type)) {
        source.data = memcpy(&object, source.data, sizeof object);
        if (!mt_object_bind(filling->host, &object, error)) return false;
        if (!object.table && field && field->traits & MT_FIELD_NEEDED)
            return fail(error, MT_ERROR_ARGUMENT, "the object is empty");
    }
    return value_store(place, field, source, filling->arena, error);
}

static bool set_option(const struct filling *filling, const char *path, mt_any source,
                       const char *text, mt_error *error)
{
    size_t length = strcspn(path, ".[");
    const mt_field *top = type_own_field(filling->object.type, path, length);
    if (!top || !is_option(top)) return refuse_option(filling, path, error);
    unsigned char *given = &filling->given[top - filling->object.type->fields];
    if (*given == WHOLE && !path[length])
        return fail(error, MT_ERROR_ARGUMENT, "%s: the option %s is given twice", filling->name,
                    path);
    *given = path[length] ? IN_PART : WHOLE;

    const mt_field *field;
    mt_any place;
    return (value_locate(filling->object, path, &place, &field, error) &&
            store(filling, field, place, source, text, error)) ||
           fail_within(error, "%s: option %s: ", filling->name, path);
}

static bool set_options(const struct filling *filling, const mt_options *options, mt_error *error)
{
    for (const char *const *text = options->texts; text && *text; text++) {
        char path[256];
        size_t length = strcspn(*text, "=");
        if (!(*text)[length] || length >= sizeof path)
            return fail(error, MT_ERROR_ARGUMENT,
                        "%s: expected an option as name=value, got \"%s\"", filling->name, *text);
        *(char *)mempcpy(path, *text, length) = '\0';
        if (!set_option(filling, path, mt_any_at(NULL, NULL), *text + length + 1, error))
            return false;
    }
    for (size_t i = 0; i < options->setting_count; i++) {
        const mt_setting *setting = &options->settings[i];
        if (!setting->value.type)
            return fail(error, MT_ERROR_ARGUMENT, "the option %s has no type", setting->name);
        if (!set_option(filling, setting->name, setting->value, NULL, error)) return false;
    }
    return true;
}

/* What points into an object's own state, or is its to free, cannot be shared with a successor. */
static bool carries(const mt_type *old, const mt_type *new)
{
    if (old->traits & (MT_HOLDS_NATIVE | MT_HOLDS_HANDLE | MT_HOLDS_OWNED | MT_TYPE_PARTIAL))
        return false;
    if (old->kind == MT_KIND_INTERFACE && new->kind == MT_KIND_INTERFACE)
        return strcmp(old->id, new->id) == 0;
    return values_fit(old, new);
}

static bool carry_over(const struct filling *filling, mt_any old, mt_error *error)
{
    const mt_type *type = filling->object.type;
    old.type = type_resolve(old.type);
    if (type->kind != MT_KIND_STRUCT)
        return !carries(old.type, type) ||
               mt_any_assign(filling->object, old, filling->arena, error);
    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        const mt_field *before = type_own_field(old.type, field->name, strlen(field->name));
        if (!before || !carries(before->type, field->type)) continue;
        if (!store(filling, field, value_field(filling->object, field), value_field(old, before),
                   NULL, error))
            return fail_within(error, "%s: cannot carry over %s: ", filling->name, field->name);
        filling->given[i] = WHOLE;
    }
    return true;
}

static bool complete(const struct filling *filling, const mt_field *field, mt_error *error)
{
    mt_any place = value_field(filling->object, field);
    if (field->traits & MT_FIELD_REQUIRED)
        return fail(error, MT_ERROR_ARGUMENT, "%s: the option %s is required%s%s", filling->name,
                    field->name, field->help ? ": " : "", field->help ? field->help : "");
    if (field->default_text)
        return store(filling, field, place, mt_any_at(NULL, NULL), field->default_text, error) ||
               fail_within(error, "the default of %s.%s is wrong: ", filling->name, field->name);
    if (field->traits & MT_FIELD_NEEDED && field->type->kind == MT_KIND_INTERFACE)
        return service_inject(filling->host, NULL, field, place, error) ||
               fail_within(error, "%s needs %s (%s) -> ", filling->name, field->name,
                           field->type_name);
    return mt_field_allows(field, place.data, error) ||
           fail_within(error, "%s: option %s has no default, and ", filling->name, field->name);
}

bool options_apply(mt_host *host, const struct class_info *class_info, void *self,
                   struct origin origin, mt_arena *arena, mt_error *error)
{
    unsigned char given[MANIFEST_MAX_MEMBERS];
    const mt_type *type = type_resolve(class_info->public.type);
    const struct filling filling = {host, class_info->name, {type, self}, arena, given};
    memset(given, UNSET, type->field_count);
    if ((origin.options && !set_options(&filling, origin.options, error)) ||
        (origin.predecessor && !carry_over(&filling, *origin.predecessor, error)))
        return false;
    for (size_t i = 0; i < type->field_count; i++)
        if (given[i] == UNSET && !complete(&filling, &type->fields[i], error)) return false;
    return true;
}

static bool copy_setting(mt_setting *copy, const mt_setting *setting, mt_arena *arena,
                         mt_error *error)
{
    const mt_type *type = setting->value.type;
    if (!type) return fail(error, MT_ERROR_ARGUMENT, "the option %s has no type", setting->name);
    if (type->kind == MT_KIND_TEXT) type = &mt__builtins[MT__STR];
    if (type->kind == MT_KIND_BYTES && type->traits & MT_TYPE_OWNED)
        type = &mt__builtins[MT__BYTES];
    if (type->kind == MT_KIND_OWNED) type = type->element;
    if (type->traits & MT_HOLDS_OWNED)
        return fail(error, MT_ERROR_ARGUMENT, "the option %s holds an owned value", setting->name);
    copy->name = arena_string(arena, setting->name, error);
    copy->value = mt_any_at(type, mt_arena_allocate(arena, type->size, type->align, error));
    return copy->name && copy->value.data &&
           mt_any_assign(copy->value, setting->value, arena, error);
}

bool options_copy(mt_options *copy, const mt_options *options, mt_arena *arena, mt_error *error)
{
    size_t count = 0;
    *copy = (mt_options){0};
    if (!options) return true;
    while (options->texts && options->texts[count]) count++;
    const char **texts = arena_new(arena, const char *, count + 1, error);
    mt_setting *settings = arena_new(arena, mt_setting, options->setting_count, error);
    if (!texts || !settings) return false;
    *copy = (mt_options){texts, settings, options->setting_count};
    for (size_t i = 0; i < count; i++)
        if (!(texts[i] = arena_string(arena, options->texts[i], error))) return false;
    for (size_t i = 0; i < options->setting_count; i++)
        if (!copy_setting(&settings[i], &options->settings[i], arena, error)) return false;
    return true;
}
