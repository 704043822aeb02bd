#include "project.h"

#include <string.h>

/* One word for the shell, within a variable of make. */
static void write_quoted(FILE *file, const char *text, size_t length)
{
    fputc('\'', file);
    for (size_t i = 0; i < length; i++) {
        switch (text[i]) {
        case '\'': fputs("'\\''", file); break;
        case '$': fputs("$$", file); break;
        case '#': fputs("''\\#''", file); break;
        default: fputc(text[i], file);
        }
    }
    fputc('\'', file);
}

void write_makefile(FILE *file, const project *self)
{
    const char *header = self->header_path;
    fprintf(file,
            "PLUGIN = %s\n"
            "PKG_CONFIG ?= pkg-config\n"
            "CFLAGS ?= -O2 -g -Wall -Wextra\n"
            "PLUGIN_DIR ?= $(shell $(PKG_CONFIG) --variable=plugindir mortise)\n"
            "INCLUDES = $(shell $(PKG_CONFIG) --cflags mortise)",
            self->name);
    if (header) {
        fputs(" -iquote ", file);
        write_quoted(file, header, (size_t)(strrchr(header, '/') + 1 - header));
    }
    /* make has no quoting that holds for every prerequisite. */
    const bool is_listed = header && header[strspn(header, PLAIN_CHARACTERS "/")] == '\0';
    fprintf(
        file,
        "\n\n"
        "# Hidden visibility keeps the plugin's names apart from the host's. -z defs reports a\n"
        "# missing library now and not at loading: name libraries in LDLIBS.\n"
        "$(PLUGIN).so: $(PLUGIN).c $(wildcard *.h%s%s)\n"
        "\t$(CC) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -fvisibility=hidden \\\n"
        "\t\t-Wl,-z,defs $(LDFLAGS) $< $(LDLIBS) -o $@\n\n"
        "check: $(PLUGIN).so\n"
        "\tmortise check --load $<\n\n"
        "install: $(PLUGIN).so\n"
        "\tinstall -D $< \"$(DESTDIR)$(PLUGIN_DIR)/$<\"\n\n"
        "clean:\n"
        "\trm -f $(PLUGIN).so\n\n"
        ".PHONY: check install clean\n"
        ".SUFFIXES:\n",
        is_listed ? " " : "", is_listed ? header : "");
}

void write_include(FILE *file, const project *self)
{
    fprintf(file, "#include <mortise/plugin.h>\n\n#include %s\n", self->include);
}

void write_sample_header(FILE *file, const project *self)
{
    (void)self;
    fputs("/* The contract, which a host and its plugins both include. */\n"
          "#ifndef GREETER_H\n"
          "#define GREETER_H\n\n"
          "#include <mortise/interface.h>\n\n"
          "#define greeter_METHODS \\\n"
          "    MT_METHOD(MT_FALLIBLE(mt_owned_str), greet, (mt_str, name))\n"
          "MT_INTERFACE(greeter, \"org.example.greeter\", 1);\n\n"
          "#endif\n",
          file);
}

void write_sample_source(FILE *file, const project *self)
{
    const char *type = self->type;
    fprintf(file,
            "#include <mortise/plugin.h>\n"
            "#include <stdio.h>\n"
            "#include <stdlib.h>\n\n"
            "#include \"greeter.h\"\n\n"
            "MT_CLASS(%s,\n"
            "         MT_OPTION(mt_str, greeting, MT_DEFAULT_TEXT(\"Hello\"), MT_HELP(\"the first "
            "word\")));\n\n"
            "static bool %s_greet(const %s *self, mt_str name, mt_owned_str *result, mt_error "
            "*error)\n"
            "{\n"
            "    const int length = snprintf(NULL, 0, \"%%s, %%s!\", self->greeting, name);\n"
            "    char *text = length < 0 ? NULL : malloc((size_t)length + 1);\n"
            "    if (!text) return mt_fail(error, MT_ERROR_MEMORY, \"out of memory\");\n"
            "    snprintf(text, (size_t)length + 1, \"%%s, %%s!\", self->greeting, name);\n"
            "    mt_own(result, text, (size_t)length, free);\n"
            "    return true;\n"
            "}\n\n"
            "MT_IMPL(%s, greeter);\n"
            "MT_PLUGIN(\"%s\", \"0.1.0\");\n",
            type, type, type, type, self->name);
}
