/* Turns libyaml's events into a tape, and holds the document to the limits that libyaml lacks. */
#include "state.h"

#include <yaml.h>

/* How much a node is, with its aliases expanded. */
typedef struct extent {
    size_t offset;
    uint64_t values;
    unsigned height;
} extent;

typedef struct container {
    extent extent;
    const char *anchor;
    uint32_t count;
    bool is_map;
} container;

typedef struct reader {
    mt_job *job;
    const node *word;
    tape *out;
    yaml_parser_t parser;
    mt_bytes unread;
    node at; /* the place of the present event */
    mt_map anchors;
    mt_arena memory;
    bool has_document;
    unsigned depth;
    container open[MAX_DEPTH + 1]; /* the first stands for the document */
} reader;

bool job_repeat(mt_job *job, node at, uint64_t values)
{
    if (job->running) return true;
    if (values <= job->repeats_left) {
        job->repeats_left -= values;
        return true;
    }
    mt_fail(
        &job->error, MT_ERROR_LIMIT,
        "aliases and inputs expand past the limit of %d values, and %d for each byte of the job",
        REPEATS_ALLOWED, REPEATS_PER_BYTE);
    return job_halt(job, at);
}

static bool refuse(reader *in, const char *why)
{
    mt_fail(&in->job->error, MT_ERROR_ARGUMENT, "%s", why);
    return job_halt(in->job, in->at);
}

static bool fits_depth(reader *in, unsigned height)
{
    if (in->depth + height <= MAX_DEPTH) return true;
    mt_fail(&in->job->error, MT_ERROR_LIMIT, "lists and maps nest past the depth limit of %d",
            MAX_DEPTH);
    return job_halt(in->job, in->at);
}

static bool copy_anchor(reader *in, const yaml_char_t *anchor, const char **copy)
{
    const char *name = (const char *)anchor;
    *copy = name ? mt_arena_text(&in->memory, name, strlen(name), NULL) : NULL;
    return !name || *copy || job_out_of_memory(in->job);
}

/* An anchor is known only once its node is whole, so no alias can lead to itself. */
static bool add_child(reader *in, extent child, const char *anchor)
{
    container *parent = &in->open[in->depth];
    parent->count++;
    parent->extent.values += child.values;
    if (child.height >= parent->extent.height) parent->extent.height = child.height + 1;
    if (in->out->failed) return job_out_of_memory(in->job);
    if (!anchor) return true;
    mt_map_entry *slot = mt_map_insert(&in->anchors, anchor, strlen(anchor), NULL);
    if (!slot) return job_out_of_memory(in->job);
    if (!slot->value) slot->value = JOB_NEW(in->job, &in->memory, extent);
    if (slot->value) *(extent *)slot->value = child;
    return slot->value != NULL;
}

/* The declared type decides how a value is read, so YAML's own tags add next to nothing. */
static unsigned read_tag(reader *in, const yaml_char_t *tag, unsigned flags)
{
    static const char prefix[] = "tag:yaml.org,2002:";
    static const char *const harmless[] = {"int", "float", "bool", "null", "seq", "map", "merge"};
    const char *name = (const char *)tag;
    if (strncmp(name, prefix, sizeof prefix - 1) == 0) {
        name += sizeof prefix - 1;
        if (strcmp(name, "str") == 0) return 0;
        if (strcmp(name, "binary") == 0) return NODE_BINARY;
        for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
            if (strcmp(name, harmless[i]) == 0) return flags;
    }
    job_fault(in->job, in->at, "unknown tag %.100s; quote text that starts with !", name);
    return 0;
}

static bool read_scalar(reader *in, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    const size_t length = event->data.scalar.length;
    unsigned flags = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? NODE_PLAIN : 0;
    if (event->data.scalar.tag) flags = read_tag(in, event->data.scalar.tag, flags);

    container *parent = &in->open[in->depth];
    if (flags == NODE_PLAIN && length == 2 && parent->is_map && parent->count % 2 == 0 &&
        memcmp(text, "<<", 2) == 0) {
        flags |= NODE_MERGE;
    }
    const extent whole = {in->out->size, 1 + length / TEXT_BYTES_PER_VALUE, 0};
    job_tape_scalar(in->out, in->at.head | flags, text, length);
    const char *anchor;
    return copy_anchor(in, event->data.scalar.anchor, &anchor) && add_child(in, whole, anchor);
}

static bool read_alias(reader *in, const char *name)
{
    const mt_map_entry *slot = mt_map_find(&in->anchors, name, strlen(name));
    if (!slot) {
        mt_nearest nearest = {.typed = name};
        for (mt_map_entry *known = NULL; (known = mt_map_next(&in->anchors, known));)
            mt_nearest_offer(&nearest, known->key);
        mt_fail(&in->job->error, MT_ERROR_NOT_FOUND,
                "the alias *%.100s has no anchor that ends before it", name);
        mt_nearest_suggest(&nearest, &in->job->error);
        return job_halt(in->job, in->at);
    }
    const extent original = *(const extent *)slot->value;
    job_tape_alias(in->out, in->at.head, original.offset);
    return fits_depth(in, original.height) && job_repeat(in->job, in->at, original.values) &&
           add_child(in, original, NULL);
}

static bool open_container(reader *in, unsigned kind, const yaml_char_t *anchor,
                           const yaml_char_t *tag)
{
    if (!fits_depth(in, 1)) return false;
    if (tag) read_tag(in, tag, 0);
    container *opened = &in->open[++in->depth];
    *opened = (container){.extent = {job_tape_open(in->out, in->at.head | kind), 1, 1},
                          .is_map = kind == NODE_MAP};
    return copy_anchor(in, anchor, &opened->anchor);
}

static bool close_container(reader *in)
{
    const container *closed = &in->open[in->depth--];
    job_tape_close(in->out, closed->extent.offset, closed->count);
    return add_child(in, closed->extent, closed->anchor) &&
           (!closed->is_map || job_check_keys(in->job, tape_node(in->out, closed->extent.offset)));
}

static bool read_event(reader *in, const yaml_event_t *event)
{
    in->at.head = in->word ? node_moved((node){.head = NODE_COMMAND}, *in->word).head
                           : node_place(event->start_mark.line + 1, event->start_mark.column + 1);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return read_scalar(in, event);
    case YAML_ALIAS_EVENT: return read_alias(in, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return open_container(in, NODE_LIST, event->data.sequence_start.anchor,
                              event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return open_container(in, NODE_MAP, event->data.mapping_start.anchor,
                              event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return close_container(in);
    case YAML_DOCUMENT_START_EVENT:
        if (in->has_document) return refuse(in, "a second document starts here; a job has one");
        in->has_document = true;
        return true;
    case YAML_STREAM_END_EVENT:
        if (!in->has_document)
            job_tape_scalar(in->out, NODE_PLAIN | (in->word ? in->at.head : node_place(1, 1)), "",
                            0);
        return !in->out->failed || job_out_of_memory(in->job);
    default: return true;
    }
}

/* libyaml compares each %TAG with all the earlier ones, and gives no event until it has them all,
 * so this is the only place to stop it. */
static int feed(void *data, unsigned char *buffer, size_t room, size_t *size)
{
    reader *in = data;
    if (in->parser.tag_directives.top - in->parser.tag_directives.start > MAX_TAG_DIRECTIVES)
        return refuse(in, "the job has too many %TAG directives, and needs none");
    *size = in->unread.size < room ? in->unread.size : room;
    memcpy(buffer, in->unread.data, *size);
    in->unread = (mt_bytes){(const char *)in->unread.data + *size, in->unread.size - *size};
    return true;
}

bool job_parse(mt_job *job, const char *text, size_t size, const node *word, tape *out)
{
    reader in = {.job = job, .word = word, .out = out, .unread = {text, size}};
    if (!yaml_parser_initialize(&in.parser)) return job_out_of_memory(job);
    yaml_parser_set_input(&in.parser, feed, &in);
    bool sound = true;
    for (bool ended = false; sound && !ended;) {
        yaml_event_t event;
        sound = yaml_parser_parse(&in.parser, &event)
                    ? read_event(&in, &event)
                    : job_syntax_fault(job, &in.parser, text, word);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&in.parser);
    mt_map_free(&in.anchors);
    mt_arena_free(&in.memory);
    return sound;
}
