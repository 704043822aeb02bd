/* Edits to the private copy of a plugin. None changes its code or its manifest. */
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "manifest/elf_parts.h"
#include "support/arena.h"
#include "support/fail.h"

static bool put(const struct elf_file *copy, uint64_t offset, const void *bytes, size_t size,
                mt_error *error)
{
    return pwrite(copy->descriptor, bytes, size, (off_t)offset) == (ssize_t)size ||
           fail_system(error, "write its private copy");
}

const char *origin_expand(const char *text, const char *directory, mt_arena *arena, mt_error *error)
{
    for (size_t at = 0; text && text[at]; at++) {
        size_t length = strncmp(text + at, "$ORIGIN", 7) == 0     ? 7
                        : strncmp(text + at, "${ORIGIN}", 9) == 0 ? 9
                                                                  : 0;
        if (!length) continue;
        if (strchr(directory, ':') || strlen(text) > 1 << 16) {
            mt_fail(error, MT_ERROR_BAD_FILE,
                    "$ORIGIN cannot be used in a directory with a colon in its name, or in a "
                    "search path of over 64 KiB");
            return NULL;
        }
        text = arena_format(arena, error, "%.*s%s%s", (int)at, text, directory, text + at + length);
        at += strlen(directory) - 1;
    }
    return text;
}

/* The loader takes $ORIGIN from the copy's name. So the strings that use it are written out in
 * full in one more segment, which also holds the longer table of segments. */
static bool pin_origin(const struct elf_file *copy, struct elf_links *links, const char *directory,
                       mt_error *error)
{
    struct elf_tables *tables = links->tables;
    elf_header header = *elf_header_of(copy);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t table_size = (header.e_phnum + 1U) * sizeof(elf_segment);
    elf_segment added = {.p_type = PT_LOAD,
                         .p_flags = PF_R,
                         .p_offset = round_up((size_t)copy->size, page),
                         .p_vaddr = round_up((size_t)copy->extent, page),
                         .p_filesz = table_size,
                         .p_align = page};
    for (elf_entry *entry = tables->entries; entry->d_tag != DT_NULL; entry++) {
        if (!elf_entry_is_text(entry)) continue;
        const char *text = tables->strings + entry->d_un.d_val;
        const char *expanded = origin_expand(text, directory, &links->arena, error);
        if (expanded == text) continue;
        if (!expanded ||
            !put(copy, added.p_offset + added.p_filesz, expanded, strlen(expanded) + 1, error))
            return false;
        entry->d_un.d_val = added.p_vaddr + added.p_filesz - (uintptr_t)tables->strings_address;
        added.p_filesz += strlen(expanded) + 1;
    }
    if (added.p_filesz == table_size) return true;

    added.p_memsz = added.p_filesz;
    for (elf_segment *segment = tables->segments; segment < tables->segments + header.e_phnum;
         segment++)
        if (segment->p_type == PT_PHDR) {
            segment->p_offset = added.p_offset;
            segment->p_vaddr = added.p_vaddr;
            segment->p_filesz = segment->p_memsz = table_size;
        }
    tables->segments[header.e_phnum++] = added;
    header.e_phoff = added.p_offset;
    return put(copy, added.p_offset, tables->segments, table_size, error) &&
           put(copy, 0, &header, sizeof header, error) &&
           put(copy, tables->entries_offset, tables->entries,
               tables->entry_count * sizeof(elf_entry), error);
}

/* Otherwise a plugin's call of its own step() would go to the step() of libc. */
static bool protect_symbols(const struct elf_file *copy, const struct elf_tables *tables,
                            mt_error *error)
{
    for (size_t i = 0; i < tables->symbol_count; i++)
        if (elf_symbol_is_exposed(tables, &tables->symbols[i]))
            tables->symbols[i].st_other |= STV_PROTECTED;
    return put(copy, tables->symbols_offset, tables->symbols,
               tables->symbol_count * sizeof(elf_symbol), error);
}

bool elf_adapt_copy(const struct elf_file *copy, struct elf_links *links, const char *directory,
                    mt_error *error)
{
    if (links->exposed_count && !protect_symbols(copy, links->tables, error)) return false;
    /* The loader distrusts $ORIGIN in a setuid program, and that stays so. */
    return getauxval(AT_SECURE) || pin_origin(copy, links, directory, error);
}
