/* write_signatures SEED COUNT writes subject.h, plugin.c and calls.c for an interface of COUNT
 * random methods, and one of the shape that libffi before 3.4.7 passes wrongly. */
#include <stdlib.h>
#include <string.h>

#include "model.h"

static struct model model;

static const char *name_of(int type) { return model.types[type].name; }

static int type_named(const char *name)
{
    int type = 0;
    while (strcmp(name_of(type), name) != 0) type++;
    return type;
}

static void add_libffi_574(void)
{
    int whole = type_named("long");
    int real = type_named("double");
    int mixed = model.type_count++;
    model.types[mixed] = (struct type){
        STRUCT, "mixed", .slots = {2, {{.label = 0, .type = whole}, {.label = 1, .type = real}}}};
    const int types[] = {whole, whole, whole, whole, real, mixed};
    struct method *method = &model.methods[model.method_count++];
    *method = (struct method){.label = 574, .result = real, .parameters.count = 6};
    for (int i = 0; i < 6; i++)
        method->parameters.at[i] = (struct slot){.label = i, .type = types[i]};
}

static void write_visitor(const struct type *type, FILE *out)
{
    const char *element = name_of(type->element);
    fprintf(out, "MT__INLINE void visit_%s(struct probe *p, void *v) { (void)p, (void)v;",
            type->name);
    switch (type->kind) {
    case STRUCT:
        EACH_SLOT (field, type->slots)
            fprintf(out, " visit_%s(p, &((%s *)v)->v%d);", name_of(field->type), type->name,
                    field->label);
        break;
    case CLOSED_ENUM: fputs(" probe_enum(p, v);", out); break;
    case ALIAS: fprintf(out, " visit_%s(p, v);", element); break;
    case ARRAY:
        fprintf(out, " probe_array(p, v, %d, sizeof(%s), visit_%s);", type->length, element,
                element);
        break;
    case SLICE:
    case WRITABLE_SLICE:
    case OWNED_SLICE:
        fprintf(out, " probe_%s(p, v, sizeof(%s), visit_%s);", type->owned ? "owned" : "slice",
                element, element);
        break;
    default: fprintf(out, " probe_bits(p, v, sizeof(%s));", type->name);
    }
    fputs(" }\n", out);
}

static void write_function(const struct method *method, FILE *out)
{
    const char *result = name_of(method->result);
    fprintf(out, "static %s witness_m%d(witness *self", method->fallible ? "bool" : result,
            method->label);
    EACH_SLOT (slot, method->parameters)
        fprintf(out, ", %s %s%sv%d", name_of(slot->type), slot->passing == IN ? "const " : "",
                slot->passing ? "*" : "", slot->label);
    if (method->fallible && method->result) fprintf(out, ", %s *result", result);
    fprintf(out, "%s)\n{\n    struct probe p = {self->received, false};\n",
            method->fallible ? ", mt_error *error" : "");
    EACH_SLOT (slot, method->parameters) {
        if (slot->passing != OUT)
            fprintf(out, "    visit_%s(&p, (void *)%sv%d);\n", name_of(slot->type),
                    slot->passing ? "" : "&", slot->label);
    }
    fputs("    p = probe_writer(self->received = p.digest);\n", out);
    if (method->fallible)
        fputs("    if (p.digest % 4 == 0)\n"
              "        return mt_fail(error, MT_ERROR_USER, \"on purpose\");\n",
              out);
    EACH_SLOT (slot, method->parameters) {
        if (slot->passing >= OUT)
            fprintf(out, "    visit_%s(&p, v%d);\n", name_of(slot->type), slot->label);
    }
    if (method->result && !method->fallible) fprintf(out, "    %s result[1] = {0};\n", result);
    if (method->result) fprintf(out, "    visit_%s(&p, result);\n", result);
    fprintf(out, "    self->answered = p.digest;\n    return%s;\n}\n",
            method->fallible ? " true"
            : method->result ? " *result"
                             : "");
}

static void write_call(const struct method *method, FILE *out)
{
    const char *result = name_of(method->result);
    fprintf(out, "static bool call_m%d(mt_object o, void **a, void *r, mt_error *e)\n{\n    ",
            method->label);
    if (method->fallible) fputs("return ", out);
    if (method->result && !method->fallible) fprintf(out, "*(%s *)r = ", result);
    fprintf(out, "subject_m%d((subject){o}", method->label);
    EACH_SLOT (slot, method->parameters) {
        if (slot->passing)
            fprintf(out, ", a[%d]", slot->label);
        else
            fprintf(out, ", *(%s *)a[%d]", name_of(slot->type), slot->label);
    }
    fputs(!method->fallible ? ");\n    return true;\n}\n"
          : method->result  ? ", r, e);\n}\n"
                            : ", e);\n}\n",
          out);
}

static void write_header(FILE *out)
{
    fputs("#include \"probe.h\"\n", out);
    model_write(&model, out);
    for (int i = builtin_count; i < model.type_count; i++) write_visitor(&model.types[i], out);
}

static void write_plugin(FILE *out)
{
    fputs("#include <mortise/plugin.h>\n#include \"subject.h\"\n", out);
    for (int i = 0; i < model.method_count; i++) write_function(&model.methods[i], out);
    fputs("MT_IMPL(witness, subject", out);
    for (int i = 0; i < model.method_count; i++)
        if (model.methods[i].optional) fprintf(out, ", m%d", model.methods[i].label);
    fputs(");\nMT_PLUGIN(\"random\", \"1\");\n", out);
}

static void write_calls(FILE *out)
{
    fputs("#include <mortise/mortise.h>\n#include \"subject.h\"\n", out);
    for (int i = 0; i < model.method_count; i++) write_call(&model.methods[i], out);
    fputs("const struct signature signatures[] = {\n", out);
    for (const struct method *at = model.methods; at < model.methods + model.method_count; at++) {
        fprintf(out, "    {\"m%d\", call_m%d, visit_%s, {", at->label, at->label,
                name_of(at->result));
        EACH_SLOT (slot, at->parameters)
            fprintf(out, "{visit_%s, %d, %d}, ", name_of(slot->type), slot->passing != OUT,
                    slot->passing >= OUT);
        fputs("{0}}},\n", out);
    }
    fprintf(
        out,
        "};\nconst size_t signature_count = %d;\n"
        "bool create_typed(mt_host *host, mt_object *object, mt_error *error)\n{\n"
        "    return mt_create(host, subject, \"witness\", NULL, (subject *)object, error);\n}\n",
        model.method_count);
}

static bool write_file(const char *path, void write(FILE *))
{
    FILE *file = open_output(path);
    write(file);
    return fclose(file) == 0;
}

int main(int count, char **arguments)
{
    if (count != 3) return EXIT_FAILURE;
    random_seed(strtol(arguments[1], NULL, 10));
    model_make(&model, "subject", 60, (int)strtol(arguments[2], NULL, 10), MOST_SLOTS);
    add_libffi_574();
    return !(write_file("subject.h", write_header) && write_file("plugin.c", write_plugin) &&
             write_file("calls.c", write_calls));
}
