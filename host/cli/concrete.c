/* The skeleton of an MT_CONCRETE function, of which a manifest has only the C text. */
#include <stdlib.h>
#include <string.h>

#include "output.h"
#include "project.h"

static const char self_mark[] = "MT_SELF";

static void write_for_type(FILE *file, const char *text, size_t length, const char *type)
{
    const char *end = text + length;
    for (const char *mark;
         (mark = memmem(text, (size_t)(end - text), self_mark, strlen(self_mark)));
         text = mark + strlen(self_mark))
        fprintf(file, "%.*s%s", (int)(mark - text), text, type);
    fprintf(file, "%.*s", (int)(end - text), text);
}

static bool is_among(const char *word, size_t length, const char *list)
{
    char *padded = formatted(" %.*s ", (int)length, word);
    const bool found = strstr(list, padded) != NULL;
    free(padded);
    return found;
}

/* The name in a parameter's declaration is the first word after its type that is no keyword. */
static const char *find_name(const char *text, const char *end)
{
    static const char qualifiers[] = " const volatile restrict struct union enum ";
    static const char types[] = " void char short int long float double signed unsigned ";
    bool has_type = false;
    while (text < end && *text != ')' && *text != '[') {
        const size_t length = strspn(text, WORD_CHARACTERS);
        if (length && !is_among(text, length, qualifiers)) {
            if (has_type && !is_among(text, length, types)) return text;
            has_type = true;
        }
        text += length ? length : 1;
    }
    return NULL;
}

static const char *parameter_end(const char *text)
{
    for (int depth = 0; *text && (depth > 0 || (*text != ',' && *text != ')')); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

/* Gives the parameter a name if it has none, and adds to `body` a line that uses it. */
static void write_parameter(FILE *file, FILE *body, const char *text, const char *end,
                            const char *type, int number)
{
    const char *name = find_name(text, end);
    const size_t length = (size_t)(end - text);
    if (name || is_among(text, length, "  void ... ")) {
        write_for_type(file, text, length, type);
        if (name) fprintf(body, "    (void)%.*s;\n", (int)strspn(name, WORD_CHARACTERS), name);
        return;
    }
    const size_t before = strcspn(text, ",)[");
    write_for_type(file, text, before, type);
    fprintf(file, "%sargument%d", before && text[before - 1] == '*' ? "" : " ", number);
    write_for_type(file, text + before, length - before, type);
    fprintf(body, "    (void)argument%d;\n", number);
}

void write_concrete(FILE *file, const char *prototype, const char *type, const char *prefix)
{
    const char *list = strchr(prototype, '(');
    const char *name = list ? memrchr(prototype, ' ', (size_t)(list - prototype)) : NULL;
    if (!name) return;
    const size_t result_length = (size_t)(name++ - prototype);
    fputs("static ", file);
    write_for_type(file, prototype, result_length, type);
    fprintf(file, " %s%.*s(", prefix, (int)(list - name), name);

    char *uses;
    size_t size;
    FILE *body = allocated(open_memstream(&uses, &size));
    for (int number = 1; *list == '(' || *list == ','; number++) {
        const char *start = list + 1 + strspn(list + 1, " ");
        list = parameter_end(start);
        if (number > 1) fputs(", ", file);
        write_parameter(file, body, start, list, type, number);
    }
    if (!is_among(prototype, result_length, " void ")) {
        fputs("    return (", body);
        write_for_type(body, prototype, result_length, type);
        fputs("){0};\n", body);
    }
    (void)fclose(body);
    fprintf(file, ")\n{\n%s}\n\n", (char *)allocated(uses));
    free(uses);
}
