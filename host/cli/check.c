/* mortise check */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hosting.h"
#include "job.h"
#include "json.h"
#include "output.h"
#include "trial.h"

typedef struct checker {
    const command *command;
    double timeout;
    mt_host *host;
    type_set expected;
} checker;

/* The findings about one file. As JSON they are one record. */
typedef struct verdict {
    const char *path;
    json record;
    status result;
} verdict;

static verdict verdict_begin(const char *path)
{
    verdict self = {.path = path};
    if (output.is_json) {
        self.record = json_begin(output.stream);
        json_text(&self.record, "file", path);
        json_open(&self.record, "findings", '[');
    }
    return self;
}

static void add_finding(verdict *self, status weight, const char *text, const mt_job_fault *place)
{
    self->result = worse(self->result, weight);
    if (!output.is_json) {
        if (weight == STATUS_FINE) put_text(output.stream, YELLOW, "warning: ");
        put_message(output.stream, weight == STATUS_FINE ? PLAIN : RED, "", text);
        return;
    }
    json_open(&self->record, NULL, '{');
    json_text(&self->record, weight == STATUS_FINE ? "warning" : "error", text);
    if (place) record_place(&self->record, place);
    json_close(&self->record, '}');
}

static void on_finding(void *self, bool refuses, const char *text)
{
    add_finding(self, refuses ? STATUS_FAILED : STATUS_FINE, text, NULL);
}

static void on_fault(void *self, const mt_job_fault *fault)
{
    add_finding(self, status_of(fault->code), fault->text, fault);
}

static status verdict_end(verdict *self, const type_set *uncompared)
{
    if (output.is_json) {
        json_close(&self->record, ']');
        json_open(&self->record, "not_compared", '[');
        for (size_t i = 0; i < uncompared->count; i++)
            json_text(&self->record, NULL, uncompared->items[i]->id);
        json_close(&self->record, ']');
        json_bool(&self->record, "ok", self->result == STATUS_FINE);
        json_end(&self->record);
    } else if (self->result == STATUS_FINE) {
        put(output.stream, PLAIN, "%s: ", self->path);
        put_text(output.stream, GREEN, "ok");
        for (size_t i = 0; i < uncompared->count; i++)
            put(output.stream, PLAIN, "%s%s", i ? ", " : "; no --against to compare with for ",
                uncompared->items[i]->id);
        end_line(output.stream);
    }
    return self->result;
}

/* "ok" must not pass for "fits" where there was nothing to fit. */
static void find_uncompared(const checker *self, const char *path, type_set *uncompared)
{
    const mt_manifest *manifest = mt_host_read(self->host, path, NULL);
    for (size_t i = 0; manifest && i < manifest->class_count; i++)
        for (size_t j = 0; j < manifest->classes[i]->implementation_count; j++) {
            const mt_type *interface = manifest->classes[i]->implementations[j].interface;
            if (!interface_like(interface, self->expected.items, self->expected.count))
                type_set_add(uncompared, interface);
        }
}

static status check_plugin(const checker *self, const mt_file *file)
{
    mt_error error;
    verdict found = verdict_begin(file->path);
    const bool passes = mt_host_check(self->host, file->path, on_finding, &found, &error) &&
                        (!command_has(self->command, OPTION_LOAD) ||
                         trial_load(self->host, file->path, self->timeout, &error));
    if (!passes && found.result == STATUS_FINE) on_finding(&found, true, error.message);

    for (size_t i = 0; i < file->offer_count; i++) {
        if (!file->offers[i].clashes_with) continue;
        mt_fail(&error, MT_ERROR_AMBIGUOUS, "%s: %s is also offered by %s", file->path,
                file->offers[i].type, file->offers[i].clashes_with);
        on_finding(&found, true, error.message);
    }
    type_set uncompared = {0};
    if (passes) find_uncompared(self, file->path, &uncompared);
    const status result = verdict_end(&found, &uncompared);
    type_set_free(&uncompared);
    return result;
}

/* The directory is scanned by a host of its own, so that only its files are listed. */
static status check_directory(const checker *self, const char *path)
{
    mt_error error;
    mt_host *finder = mt_host_new(&error);
    mt_listing *listing =
        finder && mt_host_scan(finder, path, &error) ? mt_host_list(finder, &error) : NULL;
    status result = listing ? STATUS_FINE : complain_of(&error);
    if (listing && listing->file_count == 0) complain(STATUS_FINE, "%s has no *.so file", path);
    for (size_t i = 0; listing && i < listing->file_count; i++) {
        result = worse(result, check_plugin(self, &listing->files[i]));
        output_works();
    }
    if (listing) mt_listing_free(listing);
    mt_host_free(finder);
    return result;
}

/* Each job has a host of its own, as it leaves its plugin directories there. */
static status check_job(const checker *self, const char *path)
{
    mt_error error;
    mt_host *host = hosting_open(self->command, SEARCH_GIVEN, &error);
    mt_job *job = host ? job_new(self->command, host, &error) : NULL;
    status result;
    if (job) {
        verdict found = verdict_begin(path);
        mt_job_on_fault(job, on_fault, &found);
        mt_job_read(job, path, NULL);
        result = verdict_end(&found, &(type_set){0});
    } else {
        result = complain_of(&error);
    }
    mt_job_free(job);
    mt_host_free(host);
    return result;
}

/* A damaged plugin is known by its name, and one with an unusual name by its first bytes. */
static bool is_plugin(const char *path, const struct stat *about)
{
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".so") == 0) return true;
    if (!S_ISREG(about->st_mode)) return false;
    char start[4];
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool is_elf = read(file, start, sizeof start) == sizeof start &&
                        memcmp(start, "\177ELF", sizeof start) == 0;
    close(file);
    return is_elf;
}

static status check_path(const checker *self, const char *path)
{
    struct stat about;
    if (stat(path, &about) < 0) return complain(STATUS_WRONG, "%s: %s", path, strerror(errno));
    if (S_ISDIR(about.st_mode)) return check_directory(self, path);
    if (is_plugin(path, &about)) return check_plugin(self, &(mt_file){.path = path});
    return check_job(self, path);
}

static status check(const command *self, mt_host *host)
{
    checker state = {.command = self, .timeout = 5, .host = host};
    const char *timeout = command_value(self, OPTION_TIMEOUT);
    if (timeout && !(mt_any_parse(MT_AT(&state.timeout), timeout, strlen(timeout), NULL, NULL) &&
                     state.timeout > 0 && state.timeout <= 86400))
        return complain(STATUS_WRONG, "--timeout takes seconds, above 0 and up to 86400, not '%s'",
                        timeout);

    status result = STATUS_FINE;
    hosting_interfaces(self, host, &state.expected);
    for (size_t i = 0; i < self->operands.count; i++)
        result = worse(result, check_path(&state, self->operands.items[i]));
    type_set_free(&state.expected);
    return result;
}

status verb_check(const command *self) { return hosting_with(self, SEARCH_NOWHERE, check); }
