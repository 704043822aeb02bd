/* The ways to write text, paths and bytes. */
#include "state.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

mt_bytes job_span(mt_any value)
{
    const mt_type *type = mt_type_resolve(value.type);
    mt_bytes span = {NULL, 0};
    if (type->kind == MT_KIND_TEXT && !(type->traits & MT_TYPE_OWNED)) {
        span.data = *(mt_str *)value.data;
        span.size = span.data ? strlen(span.data) : 0;
    } else {
        memcpy(&span, value.data, sizeof span);
    }
    return span;
}

bool job_store_bytes(mt_job *job, node at, mt_any target, mt_bytes bytes, const char *what)
{
    const mt_type *type = mt_type_resolve(target.type);
    if (type->kind == MT_KIND_TEXT && strlen(bytes.data) != bytes.size)
        return job_fault(job, at, "%s: text cannot have a NUL in it", what);
    memcpy(target.data, &bytes, type->size < sizeof bytes ? type->size : sizeof bytes);
    return true;
}

bool job_read_path(mt_job *job, node item, const char **path, const char *what)
{
    /* MT_AT cannot tell an mt_path from an mt_str. */
    const mt_type *path_type = &mt__builtins[MT__PATH];
    *path = NULL;
    if (!job_read_value(job, item, mt_any_at(path_type, (void *)path), what)) return false;
    return !*path || **path || job_fault(job, item, "%s: the path is empty", what);
}

/* A NULL path is standard input. */
static bool load(mt_job *job, node at, const char *path, mt_any target, const char *what)
{
    loaded_file *file = JOB_NEW(job, &job->scratch, loaded_file);
    if (!file) return false;
    const mt_type *type = mt_type_resolve(target.type);
    const bool may_map = job->permissions & MT_JOB_MAP_FILES && type->kind == MT_KIND_BYTES &&
                         !(type->traits & MT_TYPE_WRITE);
    if (!job_load(path, SIZE_MAX, may_map, file, &job->error)) return job_report(job, at, what);
    file->next = job->loaded;
    job->loaded = file;
    return job_store_bytes(job, at, target, (mt_bytes){file->data, file->size}, what);
}

/* An earlier step may make the file, so that its absence is no fault until the run. */
static bool read_from_file(mt_job *job, node name, mt_any target, const char *what)
{
    const char *path;
    if (!job_read_path(job, name, &path, "from_file")) return false;
    if (job->running) return load(job, name, path, target, what);
    job->unknown = true;
    return !path || job_note_file(job, path, false);
}

/* Opening it would not do: that uses up the writer of a named pipe. */
static bool is_readable(const char *path)
{
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0) return false;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode);
}

static bool read_at_word(mt_job *job, node word, mt_any target, const char *what)
{
    const char *path = strcmp(word.text, "@-") == 0 ? NULL : word.text + 1;
    if (job->running) return load(job, word, path, target, what);
    if (!job_permits(job, word, MT_JOB_FILES, what)) return false;
    if (path && !is_readable(path))
        return job_fault(job, word, "%s: cannot read %s: %s", what, path, strerror(errno));
    if (path) return job_note_file(job, path, false);
    if (job->takes_standard_input)
        return job_fault(job, word, "%s: standard input can be read only once", what);
    job->takes_standard_input = true;
    return true;
}

static int digit_value(char digit, unsigned bits)
{
    const char *digits = bits == 4
                             ? "0123456789abcdef0123456789ABCDEF"
                             : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) % (1 << bits) : -1;
}

/* Hexadecimal has 4 bits to the digit and base64 has 6. White space is passed over. */
static bool decode(mt_job *job, node item, unsigned bits, mt_any target, const char *what)
{
    const char *encoding = bits == 4 ? "hex" : "base64";
    unsigned char *bytes = job_allocate(job, &job->scratch, (size_t)item.size * bits / 8 + 1, 1);
    if (!bytes) return false;
    size_t size = 0;
    unsigned pending = 0;
    unsigned pending_bits = 0;
    bool padded = false;
    for (uint32_t i = 0; i < item.size; i++) {
        const char digit = item.text[i];
        padded |= bits == 6 && digit == '=';
        if (digit == ' ' || digit == '\n' || digit == '\t' || (padded && digit == '=')) continue;
        const int value = padded ? -1 : digit_value(digit, bits);
        if (value < 0)
            return job_fault(job, item, "%s: character %u is not %s", what, i + 1, encoding);
        pending = (pending << bits | (unsigned)value) & 0xFFFF;
        pending_bits += bits;
        if (pending_bits >= 8) bytes[size++] = (unsigned char)(pending >> (pending_bits -= 8));
    }
    if (pending_bits == bits)
        return job_fault(job, item, "%s: the %s ends in the middle of a byte", what, encoding);
    return job_store_bytes(job, item, target, (mt_bytes){bytes, size}, what);
}

static bool read_form(mt_job *job, node item, mt_any target, const char *what)
{
    enum { FROM_FILE, HEX, BASE64, SIZE, FORM_COUNT };
    static const char *const keys[] = {"from_file", "hex", "base64", "size"};
    const mt_type *type = mt_type_resolve(target.type);
    const size_t count =
        type->kind == MT_KIND_TEXT ? HEX : (type->traits & MT_TYPE_WRITE ? FORM_COUNT : SIZE);
    node forms[FORM_COUNT];
    if (!job_sort_entries(job, item, NAME_SET(keys, count, "key"), forms)) return false;
    size_t given = 0;
    size_t form = 0;
    for (size_t i = 0; i < count; i++)
        if (forms[i].text) given++, form = i;
    if (given != 1)
        return job_fault(job, item, "%s: expected %s, or a map with one key such as from_file",
                         what, type->kind == MT_KIND_TEXT ? "text" : "bytes");
    if (form == FROM_FILE) return read_from_file(job, forms[form], target, what);
    if (form == SIZE) return job_make_room(job, forms[form], target, what);
    mt_str digits = NULL;
    if (!job_read_value(job, forms[form], MT_AT(&digits), keys[form])) return false;
    return !digits || decode(job, (node){forms[form].head, digits, strlen(digits)},
                             form == HEX ? 4 : 6, target, what);
}

static bool read_literal_path(mt_job *job, node item, mt_any target, const char *what)
{
    if (!job_permits(job, item, MT_JOB_FILES, what) ||
        !job_require_kind(job, item, NODE_SCALAR, what) ||
        !job_store_bytes(job, item, target, (mt_bytes){item.text, item.size}, what))
        return false;
    if (!(item.head & NODE_COMMAND)) *(mt_path *)target.data = job_resolve_path(job, item.text);
    return *(mt_path *)target.data != NULL;
}

bool job_read_bytes(mt_job *job, node item, mt_any target, const char *what)
{
    const mt_type *type = mt_type_resolve(target.type);
    const bool writable = type->traits & MT_TYPE_WRITE;
    if (type->traits & MT_TYPE_PATH) return read_literal_path(job, item, target, what);
    if (item.head & NODE_WORD && type->kind == MT_KIND_BYTES) {
        if (item.text[0] == '@' && !job->path) return read_at_word(job, item, target, what);
        if (item.text[0] == '{' && writable && !job_expand_word(job, &item)) return false;
    }
    if (node_kind(item) == NODE_MAP) return read_form(job, item, target, what);
    if (!job_require_kind(job, item, NODE_SCALAR, what)) return false;
    if (item.head & NODE_BINARY) return decode(job, item, 6, target, what);
    return job_store_bytes(job, item, target, (mt_bytes){item.text, item.size}, what) &&
           (!writable || job_copy_behind(job, target, &job->scratch));
}
