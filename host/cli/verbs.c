/* The verbs and their options, from which parsing, help and completion all work. */
#include <string.h>

#include "command.h"
#include "output.h"

const option_spec option_specs[OPTION_COUNT] = {
    [OPTION_PLUGINS] = {"plugins", 'p', "DIR", "look for plugins here first; may be repeated"},
    [OPTION_AGAINST] = {"against", 0, "BINARY", "hold plugins to the interfaces in this ELF file"},
    [OPTION_WITH] = {"with", 0, "FIELD=VALUE", "set an option of the object"},
    [OPTION_SET] = {"set", 0, "NAME=VALUE", "set an input of the job"},
    [OPTION_LOAD] = {"load", 0, NULL, "also load each plugin, in a child process"},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", "how long --load waits for a plugin (5)"},
    [OPTION_WATCH] = {"watch", 0, NULL, "run again whenever the job or its plugins change"},
    [OPTION_TRACE] = {"trace", 0, NULL, "show each call and its time on standard error"},
    [OPTION_INTERFACE] = {"interface", 0, "HEADER", "implement the interfaces of this header"},
    [OPTION_JSON] = {"json", 0, NULL, "print one JSON object a line"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
};

enum {
    ALWAYS = 1 << OPTION_JSON | 1 << OPTION_HELP,
    SEARCHING = ALWAYS | 1 << OPTION_PLUGINS | 1 << OPTION_AGAINST,
    CALLING = SEARCHING | 1 << OPTION_TRACE
};

const verb verbs[] = {
    {"list", verb_list, SEARCHING, 0, 0, "", "show the plugins found, and why any is refused",
     "Plugins are looked for in each -p DIR, in MORTISE_PLUGIN_PATH, and then in the\n"
     "installed plugin directory. None of their code runs.\n\n"
     "Examples:\n"
     "  mortise list\n"
     "  mortise list -p plugins --against ./host\n"},
    {"inspect", verb_inspect, SEARCHING, 1, 1, "FILE|TYPE",
     "show methods, fields, defaults and layouts",
     "FILE is a plugin or a host. TYPE is a plugin's type or a known interface.\n\n"
     "Examples:\n"
     "  mortise inspect gzip\n"
     "  mortise inspect plugins/square.so\n"},
    {"check", verb_check, SEARCHING | 1 << OPTION_SET | 1 << OPTION_LOAD | 1 << OPTION_TIMEOUT, 1,
     SIZE_MAX, "PATH...", "check plugins, directories or job files",
     "No plugin code runs, unless --load is given. -p and --set are for job files.\n\n"
     "Examples:\n"
     "  mortise check --against ./host plugins\n"
     "  mortise check --load plugins/square.so\n"
     "  mortise check tile.yaml\n"},
    {"call", verb_call, CALLING | 1 << OPTION_WITH, 1, SIZE_MAX, "TYPE.METHOD [ARG|NAME=ARG]...",
     "make an object and call one method",
     "A struct or a list is a YAML flow value. For bytes, @FILE reads a file and @-\n"
     "standard input. Text that starts with a dash goes after --.\n\n"
     "Examples:\n"
     "  mortise call sha256.hex @notes.txt\n"
     "  mortise call zstd.encode --with level=19 @notes.txt > notes.zst\n"
     "  mortise call -p plugins square.contains --with side=2 'at={x: 1, y: -0.5}'\n"},
    {"run", verb_run, CALLING | 1 << OPTION_SET | 1 << OPTION_WATCH, 1, 1, "JOB", "run a job file",
     "The whole file is checked before any plugin is loaded. See mortise-job(5).\n\n"
     "Examples:\n"
     "  mortise run tile.yaml\n"
     "  mortise run --set source=notes.txt --watch pack.yaml\n"},
    {"diff", verb_diff, ALWAYS, 2, 2, "OLD NEW", "show how interfaces changed between two binaries",
     "The exit status is 1 if NEW would refuse a plugin that was built for OLD.\n\n"
     "Examples:\n"
     "  mortise diff /usr/bin/editor build/editor\n"},
    {"new", verb_new, ALWAYS | 1 << OPTION_INTERFACE, 1, 1, "NAME", "start a plugin project",
     "NAME is the directory to make. HEADER is compiled with $CC and $CPPFLAGS.\n\n"
     "Examples:\n"
     "  mortise new hello\n"
     "  mortise new circle --interface shape.h\n"
     "  mortise new lz4 --interface mortise/interfaces/codec.h\n"},
    {0},
};

const verb *verb_find(const char *name, mt_error *error)
{
    mt_nearest nearest = {.typed = name};
    for (const verb *each = verbs; each->name; each++) {
        if (strcmp(each->name, name) == 0) return each;
        mt_nearest_offer(&nearest, each->name);
    }
    if (name[0] == '-')
        mt_fail(error, MT_ERROR_ARGUMENT, "options follow the verb: mortise VERB %s ...", name);
    else
        mt_fail(error, MT_ERROR_ARGUMENT, "there is no verb '%s'", name);
    mt_nearest_suggest(&nearest, error);
    return NULL;
}

static void print_overview(FILE *stream)
{
    fputs("Usage: mortise VERB [OPTION]... [OPERAND]...\n\n"
          "Checks, describes and calls Mortise plugins.\n\nVerbs:\n",
          stream);
    for (const verb *each = verbs; each->name; each++) {
        put(stream, BOLD, "  %-9s", each->name);
        put_line(stream, PLAIN, "%s", each->summary);
    }
    fputs("\nExamples:\n"
          "  mortise list -p plugins\n"
          "  mortise call sha256.hex @notes.txt\n"
          "  mortise check --against ./host plugins\n\n"
          "Exit status: 0 fine; 1 a plugin was refused, or a call or an expectation failed;\n"
          "2 the command line or the job file is wrong, and nothing was called.\n\n"
          "'mortise VERB --help' tells more, and 'mortise --version' gives the version.\n",
          stream);
}

static void print_option(FILE *stream, const option_spec *option)
{
    char usage[32];
    snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
    if (option->letter)
        put(stream, BOLD, "  -%c, %-20s", option->letter, usage);
    else
        put(stream, BOLD, "      %-20s", usage);
    put_line(stream, PLAIN, "%s", option->help);
}

void help_print(FILE *stream, const verb *about)
{
    if (!about) {
        print_overview(stream);
        return;
    }
    fprintf(stream, "Usage: mortise %s [OPTION]...%s%s\n  %s\n\nOptions:\n", about->name,
            about->most_operands ? " " : "", about->operands, about->summary);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (verb_takes(about, option)) print_option(stream, &option_specs[option]);
    fprintf(stream, "\n%s", about->details);
}
