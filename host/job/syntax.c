/* Says what libyaml could not read or read otherwise than it looks, and where. */
#include "state.h"

#include <yaml.h>

/* For a bad character libyaml gives an offset in bytes, and no line. */
static uint64_t place_of_offset(const unsigned char *text, size_t offset, yaml_encoding_t encoding)
{
    const size_t width = encoding == YAML_UTF8_ENCODING ? 1 : 2;
    const size_t high = encoding == YAML_UTF16LE_ENCODING;
    size_t line = 1;
    size_t column = 1;
    size_t at = width == 2 ? 2 : (offset >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (unsigned previous = 0; at + width <= offset; at += width) {
        const unsigned unit = width == 1 ? text[at] : text[at + high] * 256U + text[at + 1 - high];
        if (unit == '\r' || unit == '\n') {
            line += unit == '\r' || previous != '\r';
            column = 1;
        } else {
            column += width == 1 ? (unit & 0xC0) != 0x80 : (unit & 0xFC00) != 0xDC00;
        }
        previous = unit;
    }
    return node_place(line, column);
}

/* Text that was copied from a web page or a document has these where spaces seem to be. */
static const struct {
    const char *bytes, *name;
} false_spaces[] = {{"\xC2\xA0", "a no-break space (U+00A0)"},
                    {"\xE2\x80\xAF", "a narrow no-break space (U+202F)"},
                    {"\xE2\x80\x8B", "a zero-width space (U+200B)"},
                    {"\xE3\x80\x80", "an ideographic space (U+3000)"}};

/* The first that is not within a word, where it could well be meant; or NULL. */
static const char *find_false_space(const char *text, const char *end, const char *bytes)
{
    const size_t size = strlen(bytes);
    for (const char *at = text; (at = memchr(at, *bytes, (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= size && memcmp(at, bytes, size) == 0 &&
            (at == text || at + size == end || strchr("\r\n :,-[{", at[-1]) ||
             strchr("\r\n ,]}", at[size])))
            return at;
    return NULL;
}

void job_note_false_space(mt_job *job, const char *text, size_t size)
{
    for (size_t i = 0; i < sizeof false_spaces / sizeof *false_spaces; i++) {
        const char *found = find_false_space(text, text + size, false_spaces[i].bytes);
        if (!found) continue;
        size = (size_t)(found - text);
        job->false_space.head =
            place_of_offset((const unsigned char *)text, size, YAML_UTF8_ENCODING);
        job->false_space.text = false_spaces[i].name;
    }
}

bool job_syntax_fault(mt_job *job, const yaml_parser_t *parser, const char *text, const node *word)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return job_out_of_memory(job);
    node at = {.head = node_place(parser->problem_mark.line + 1, parser->problem_mark.column + 1)};
    if (parser->error == YAML_READER_ERROR) {
        at.head =
            place_of_offset((const unsigned char *)text, parser->problem_offset, parser->encoding);
        mt_fail(&job->error, MT_ERROR_ARGUMENT,
                "%s; a job is text in UTF-8, or in UTF-16 with a byte order mark", parser->problem);
    } else if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t') {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "a tab is used for indentation; YAML needs spaces");
    } else if (parser->context && !word) {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "%s, %s that starts at line %zu, column %zu",
                parser->problem, parser->context, parser->context_mark.line + 1,
                parser->context_mark.column + 1);
    } else {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "%s", parser->problem);
    }
    if (!word) return job_halt(job, at);
    return job_fault(job, *word, "%.200s is no YAML value: %s", text, parser->problem);
}
