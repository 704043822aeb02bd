/* mortise new */
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler.h"
#include "hosting.h"
#include "json.h"
#include "output.h"
#include "project.h"

/* A project on its way to the disk. */
typedef struct draft {
    project project;
    const char *directory;
    const char *source, *sample_header, *makefile, *probe;
    const char *header_directory;
    mt_arena texts;
    mt_error error;
} draft;

/* Takes over allocated text, which then lasts as long as the draft. */
static char *keep(draft *self, char *text)
{
    char *kept = allocated(mt_arena_text(&self->texts, text, strlen(text), NULL));
    free(text);
    return kept;
}

static bool fail_at(draft *self, const char *path)
{
    return mt_fail(&self->error, MT_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
}

static void choose_names(draft *self)
{
    char *name = basename(keep(self, formatted("%s", self->directory)));
    name += strspn(name, "-.");
    char *end = name;
    for (const char *each = name; *each; each++) {
        if (strchr(PLAIN_CHARACTERS, *each))
            *end++ = *each;
        else if (end > name && end[-1] != '_')
            *end++ = '_';
    }
    *end = '\0';
    self->project.name = *name && *name != '-' && *name != '.' ? name : "plugin";

    name = keep(self, formatted("%s", self->project.name));
    for (char *each = name; (each = strpbrk(each, "-."));) *each = '_';
    self->project.type = name;

    /* With ./ in front, the compiler cannot take a path for an option. */
    const char *place =
        keep(self, formatted("%s%s", self->directory[0] == '/' ? "" : "./", self->directory));
    self->source = keep(self, formatted("%s/%s.c", place, self->project.name));
    self->sample_header = keep(self, formatted("%s/greeter.h", place));
    self->makefile = keep(self, formatted("%s/Makefile", place));
    self->probe = keep(self, formatted("%s/probe.so", place));
    self->header_directory = place;
}

/* A header that is no file here is left for the compiler to find, as an installed one is. */
static bool choose_header(draft *self, const char *header)
{
    char *path = realpath(header, NULL);
    if (!path && (header[0] == '/' || header[0] == '.' || !header[0])) return fail_at(self, header);
    if (path) self->project.header_path = path = keep(self, path);
    const char *name = path ? strrchr(path, '/') + 1 : header;
    if (strpbrk(name, "\"<>\\") || strpbrk(path ? path : header, "\r\n"))
        return mt_fail(&self->error, MT_ERROR_ARGUMENT, "#include cannot name %s", header);
    self->project.include = keep(self, formatted(path ? "\"%s\"" : "<%s>", name));
    if (path) self->header_directory = dirname(keep(self, formatted("%s", path)));
    return true;
}

static bool make_directory(draft *self)
{
    char *path = keep(self, formatted("%s", self->directory));
    for (char *slash = path + strspn(path, "/");
         (slash = strchr(slash, '/')) && slash[strspn(slash, "/")]; slash++) {
        *slash = '\0';
        /* If this fails and that matters, the last mkdir says so. */
        (void)mkdir(path, 0777);
        *slash = '/';
    }
    if (mkdir(path, 0777) == 0) return true;
    if (errno != EEXIST) return fail_at(self, path);
    return mt_fail(&self->error, MT_ERROR_ARGUMENT, "%s already exists", path);
}

static bool write_file(draft *self, const char *path, project_writer *writer)
{
    FILE *file = fopen(path, "we");
    if (!file) return fail_at(self, path);
    writer(file, &self->project);
    const bool is_written = !ferror(file);
    return (fclose(file) == 0 && is_written) || fail_at(self, path);
}

/* The header is compiled and its records are read, so it may use all of the preprocessor. */
static bool read_header(draft *self, mt_host *host, const char *header)
{
    const char *const arguments[] = {
        "-iquote", self->header_directory, "-shared", "-fPIC", self->source, "-o", self->probe,
        NULL};
    mt_error *error = &self->error;
    if (!write_file(self, self->source, write_include)) return false;
    if (!compiler_run(arguments, output.is_json, error))
        return mt_fail(error, error->code, "cannot compile %s: %s", header, error->message);
    const mt_manifest *declared = mt_host_read(host, self->probe, error);
    unlink(self->probe);
    self->project.declared = declared;
    return declared && (declared->interface_count > 0 ||
                        mt_fail(error, MT_ERROR_ARGUMENT,
                                "%s declares no interface with MT_INTERFACE", header));
}

/* Only the compiler knows every name that is taken: keywords, macros and what headers declare. If
 * no name helps, the one that was asked for stands. */
static bool write_source(draft *self)
{
    const char *const arguments[] = {"-iquote", self->header_directory, "-fsyntax-only",
                                     self->source, NULL};
    project_writer *writer = self->project.include ? write_skeleton : write_sample_source;
    const char *wanted = self->project.type;
    const char *const candidates[] = {wanted, keep(self, formatted("my_%s", wanted))};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        self->project.type = candidates[i];
        if (!write_file(self, self->source, writer)) return false;
        if (compiler_run(arguments, true, NULL)) return true;
    }
    self->project.type = wanted;
    return write_file(self, self->source, writer);
}

static bool fill_directory(draft *self, mt_host *host, const char *header)
{
    if ((header ? read_header(self, host, header)
                : write_file(self, self->sample_header, write_sample_header)) &&
        write_source(self) && write_file(self, self->makefile, write_makefile))
        return true;
    unlink(self->source);
    unlink(self->sample_header);
    unlink(self->makefile);
    rmdir(self->directory);
    return false;
}

static void announce(const draft *self)
{
    const project *made = &self->project;
    if (output.is_json) {
        json record = json_begin(output.stream);
        json_text(&record, "directory", self->directory);
        json_text(&record, "plugin", made->name);
        json_text(&record, "type", made->type);
        json_end(&record);
        return;
    }
    put_line(output.stream, PLAIN,
             "made %s, with the type %s in %s.c. Next, in that directory:", self->directory,
             made->type, made->name);
    put_line(output.stream, BOLD, "  make");
    if (made->include)
        put_line(output.stream, BOLD, "  mortise inspect %s.so", made->name);
    else
        put_line(output.stream, BOLD, "  mortise call -p . %s.greet world", made->type);
}

static status start_project(const command *self, mt_host *host)
{
    const char *header = command_value(self, OPTION_INTERFACE);
    draft state = {.directory = self->operands.items[0]};
    if (!state.directory[0]) return complain(STATUS_WRONG, "the project's name is empty");
    choose_names(&state);
    const bool is_made = (!header || choose_header(&state, header)) && make_directory(&state) &&
                         fill_directory(&state, host, header);
    if (is_made) announce(&state);
    mt_arena_free(&state.texts);
    return is_made ? STATUS_FINE : complain(STATUS_WRONG, "%s", state.error.message);
}

status verb_new(const command *self) { return hosting_with(self, SEARCH_NOWHERE, start_project); }
