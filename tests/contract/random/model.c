#include "model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define SIGNED(type) .name = #type, .form = sizeof(type)
#define UNSIGNED(type) .name = #type, .form = 10 + sizeof(type)
#define OTHER(type) .name = #type, .form = __LINE__ + 100

static const struct type builtins[] = {
    {OTHER(void)},
    {OTHER(float)},
    {OTHER(double)},
    {OTHER(bool)},
    {.name = "char", .form = CHAR_MIN ? 1 : 11},
    {SIGNED(short)},
    {SIGNED(int)},
    {SIGNED(long)},
    {UNSIGNED(unsigned)},
    {UNSIGNED(size_t)},
    {.name = "int8_t", .form = 1},
    {.name = "int16_t", .form = 2},
    {.name = "int32_t", .form = 4},
    {.name = "int64_t", .form = 8},
    {.name = "uint8_t", .form = 11},
    {.name = "uint16_t", .form = 12},
    {.name = "uint32_t", .form = 14},
    {.name = "uint64_t", .form = 18},
    {OTHER(mt_str)},
    {OTHER(mt_path)},
    {OTHER(mt_pointer)},
    {OTHER(mt_bytes)},
    {OTHER(mt_buffer)},
    {OTHER(peer)},
    {OTHER(mt_owned_str), .owned = true},
    {OTHER(mt_owned_bytes), .owned = true},
};

const int scalar_count = 18;
const int builtin_count = sizeof builtins / sizeof *builtins;

/* POSIX fixes this series, so a seed means the same with every C library. */
void random_seed(long seed) { srand48(seed); }
int random_below(int limit) { return (int)(lrand48() >> 8) % limit; }
bool one_in(int chances) { return random_below(chances) == 0; }

/* Floating-point numbers come often, as they take other registers. */
int random_scalar(void) { return 1 + random_below(one_in(3) ? 2 : scalar_count - 1); }

static int random_type(const struct model *model)
{
    int declared = model->type_count - builtin_count;
    if (declared && one_in(2)) return builtin_count + random_below(declared);
    return one_in(5) ? scalar_count + random_below(builtin_count - scalar_count) : random_scalar();
}

static int random_part(const struct model *model)
{
    int part = one_in(2) ? random_scalar() : random_type(model);
    return model->types[part].owned || model->types[part].leaves > 12 ? random_scalar() : part;
}

static void add_type(struct model *model)
{
    struct type type = {.kind = one_in(2) ? STRUCT : STRUCT + random_below(OWNED_SLICE)};
    snprintf(type.name, sizeof type.name, "%s_t%d", model->name, model->type_count);
    if (type.kind == STRUCT) {
        type.slots.count = one_in(4) ? random_below(8) : 2 + random_below(2);
        for (int i = 0; i < type.slots.count; i++) {
            type.slots.at[i] = (struct slot){.label = i, .type = random_part(model)};
            type.leaves += 1 + model->types[type.slots.at[i].type].leaves;
        }
    } else if (type.kind <= FLAGS) {
        type.slots.count = 3;
        for (int i = 0; i < type.slots.count; i++)
            type.slots.at[i] =
                (struct slot){.label = i, .number = type.kind == FLAGS ? 1 << i : i - 1};
    } else if (type.kind != HANDLE) {
        type.element = random_part(model);
        type.length = 1 + random_below(4);
        type.leaves = type.length * (1 + model->types[type.element].leaves);
        type.owned = type.kind == OWNED_SLICE;
        type.by_pointer =
            type.kind == ARRAY || (type.kind == ALIAS && model->types[type.element].by_pointer);
    }
    model->types[model->type_count++] = type;
}

void model_add_method(struct model *model, int label, int most_parameters)
{
    struct method method = {.label = label, .result = random_type(model)};
    method.optional = one_in(6);
    method.fallible = one_in(5);
    if (one_in(10) || model->types[method.result].by_pointer) method.result = VOID;
    method.parameters.count = random_below(1 + most_parameters / (one_in(8) ? 1 : 2));
    bool has_pointers = one_in(2);
    for (int i = 0; i < method.parameters.count; i++) {
        struct slot slot = {.label = i, .type = random_type(model)};
        const struct type *type = &model->types[slot.type];
        if (type->by_pointer || (has_pointers && one_in(4)))
            slot.passing = type->owned ? OUT : IN + random_below(3);
        method.parameters.at[i] = slot;
    }
    model->methods[model->method_count++] = method;
}

void model_make(struct model *model, const char *name, int types, int methods, int parameters)
{
    snprintf(model->name, sizeof model->name, "%s", name);
    model->major = 1;
    model->type_count = builtin_count;
    model->method_count = 0;
    memcpy(model->types, builtins, sizeof builtins);
    while (types--) add_type(model);
    for (int i = 0; i < methods; i++) model_add_method(model, i, parameters);
}

static void write_slots(const struct model *model, const struct slots *slots, FILE *out)
{
    static const char *const wrappers[] = {"", "MT_IN(", "MT_OUT(", "MT_INOUT("};
    EACH_SLOT (slot, *slots)
        fprintf(out, ", (%s%s%s, v%d)", wrappers[slot->passing], model->types[slot->type].name,
                slot->passing ? ")" : "", slot->label);
}

static void write_type(const struct model *model, const struct type *type, FILE *out)
{
    static const char *const macros[] = {"",      "STRUCT",         "ENUM",       "OPEN_ENUM",
                                         "FLAGS", "ALIAS",          "HANDLE",     "ARRAY",
                                         "SLICE", "WRITABLE_SLICE", "OWNED_SLICE"};
    fprintf(out, "MT_%s(%s", macros[type->kind], type->name);
    if (type->kind == STRUCT) write_slots(model, &type->slots, out);
    for (int i = 0; type->kind != STRUCT && i < type->slots.count; i++)
        fprintf(out, ", (%s_v%d, %d)", type->name, type->slots.at[i].label,
                type->slots.at[i].number);
    if (type->element) fprintf(out, ", %s", model->types[type->element].name);
    if (type->kind == ARRAY) fprintf(out, ", %d", type->length);
    fputs(");\n", out);
}

void model_write(const struct model *model, FILE *out)
{
    for (int i = builtin_count; i < model->type_count; i++)
        write_type(model, &model->types[i], out);
    fprintf(out, "#define %s_METHODS", model->name);
    for (int i = 0; i < model->method_count; i++) {
        const struct method *method = &model->methods[i];
        fprintf(out, " \\\n    MT_%s(%s%s%s, m%d", method->optional ? "OPTIONAL" : "METHOD",
                method->fallible ? "MT_FALLIBLE(" : "", model->types[method->result].name,
                method->fallible ? ")" : "", method->label);
        write_slots(model, &method->parameters, out);
        fputc(')', out);
    }
    fprintf(out, "\nMT_INTERFACE(%s, \"test.%s\", %d);\n", model->name, model->name, model->major);
}

FILE *open_output(const char *path)
{
    FILE *file = fopen(path, "w");
    if (file) return file;
    perror(path);
    exit(EXIT_FAILURE);
}
