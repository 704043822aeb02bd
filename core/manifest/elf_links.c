/* The dynamic section and the symbols of a plugin. */
#include <string.h>

#include "manifest/elf_parts.h"
#include "support/arena.h"
#include "support/fail.h"

#define fail_damaged(error, what) \
    fail(error, MT_ERROR_BAD_FILE, "its %s is damaged; is it still being copied?", what)

static void *fetch_new(const struct elf_file *file, uint64_t offset, uint64_t size,
                       const char *what, mt_arena *arena, mt_error *error)
{
    if (!elf_holds(file, offset, size, what, error)) return NULL;
    if (size > INT32_MAX) return (void)fail_damaged(error, what), NULL;
    void *bytes = mt_arena_allocate(arena, (size_t)size + sizeof(elf_segment), 8, error);
    return bytes && elf_fetch(file, offset, bytes, (size_t)size, what, error) ? bytes : NULL;
}

static const elf_entry *entry_find(const struct elf_tables *tables, int64_t tag)
{
    for (size_t i = 0; i < tables->entry_count; i++)
        if (tables->entries[i].d_tag == tag) return &tables->entries[i];
    return NULL;
}

bool elf_entry_is_text(const elf_entry *entry)
{
    return entry->d_tag == DT_NEEDED || entry->d_tag == DT_RUNPATH || entry->d_tag == DT_RPATH;
}

static bool read_entries(const struct elf_file *file, struct elf_links *links, mt_error *error)
{
    struct elf_tables *tables = links->tables;
    const elf_segment *end = tables->segments + elf_header_of(file)->e_phnum;
    const elf_segment *segment = tables->segments;
    while (segment < end && segment->p_type != PT_DYNAMIC) segment++;
    if (segment == end) return fail(error, MT_ERROR_BAD_FILE, "not a shared object");
    tables->entries_offset = segment->p_offset;
    tables->entries = fetch_new(file, segment->p_offset, segment->p_filesz, "dynamic section",
                                &links->arena, error);
    if (!tables->entries) return false;
    while (tables->entries[tables->entry_count].d_tag != DT_NULL)
        if (++tables->entry_count >= segment->p_filesz / sizeof(elf_entry))
            return fail_damaged(error, "dynamic section");

    const elf_entry *address = entry_find(tables, DT_STRTAB);
    const elf_entry *size = entry_find(tables, DT_STRSZ);
    if (!address || !size || !entry_find(tables, DT_SYMTAB))
        return fail_damaged(error, "dynamic section");
    tables->strings_address = address->d_un.d_ptr;
    tables->strings_size = size->d_un.d_val;
    for (segment = tables->segments; segment < end; segment++) {
        uint64_t within = tables->strings_address - segment->p_vaddr;
        if (segment->p_type != PT_LOAD || within >= segment->p_filesz) continue;
        tables->strings = fetch_new(file, segment->p_offset + within, tables->strings_size,
                                    "string table", &links->arena, error);
        return tables->strings != NULL;
    }
    return fail_damaged(error, "dynamic section");
}

static bool list_libraries(struct elf_links *links, mt_error *error)
{
    const struct elf_tables *tables = links->tables;
    if (!(links->needed = arena_new(&links->arena, const char *, tables->entry_count, error)))
        return false;
    for (size_t i = 0; i < tables->entry_count; i++) {
        const elf_entry *entry = &tables->entries[i];
        if (!elf_entry_is_text(entry)) continue;
        if (entry->d_un.d_val >= tables->strings_size) return fail_damaged(error, "string table");
        const char *text = tables->strings + entry->d_un.d_val;
        if (entry->d_tag == DT_NEEDED)
            links->needed[links->needed_count++] = text;
        else if (entry->d_tag == DT_RUNPATH || !links->search_path)
            links->search_path = text;
    }
    return true;
}

bool elf_symbol_is_exposed(const struct elf_tables *tables, const elf_symbol *symbol)
{
    unsigned type = ELF32_ST_TYPE(symbol->st_info);
    return symbol->st_shndx != SHN_UNDEF && ELF32_ST_BIND(symbol->st_info) == STB_GLOBAL &&
           ELF32_ST_VISIBILITY(symbol->st_other) == STV_DEFAULT &&
           (type == STT_FUNC || type == STT_OBJECT) && symbol->st_name < tables->strings_size &&
           tables->strings[symbol->st_name] != '_' &&
           strcmp(tables->strings + symbol->st_name, ENTRY_SYMBOL) != 0;
}

static bool read_symbols(const struct elf_file *file, const elf_section *section,
                         struct elf_links *links, mt_error *error)
{
    struct elf_tables *tables = links->tables;
    const elf_entry *flags = entry_find(tables, DT_FLAGS);
    if (entry_find(tables, DT_SYMBOLIC) || (flags && flags->d_un.d_val & DF_SYMBOLIC)) return true;
    tables->symbols_offset = section->sh_offset;
    tables->symbols =
        fetch_new(file, section->sh_offset, section->sh_size, "symbol table", &links->arena, error);
    if (!tables->symbols) return false;
    tables->symbol_count = (size_t)(section->sh_size / sizeof(elf_symbol));
    if (!(links->exposed = arena_new(&links->arena, const char *, tables->symbol_count, error)))
        return false;
    for (size_t i = 0; i < tables->symbol_count; i++)
        if (elf_symbol_is_exposed(tables, &tables->symbols[i]))
            links->exposed[links->exposed_count++] = tables->strings + tables->symbols[i].st_name;
    return true;
}

/* Whether an entry points to the section, if it is one that the loader must be told of. */
static bool is_announced(const struct elf_tables *tables, const elf_section *section)
{
    static const uint32_t types[] = {SHT_RELA,     SHT_REL,        SHT_INIT_ARRAY,  SHT_FINI_ARRAY,
                                     SHT_GNU_HASH, SHT_GNU_versym, SHT_GNU_verneed, SHT_DYNSYM};
    bool announced = true;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        announced &= section->sh_type != types[i] || !section->sh_addr || !section->sh_size;
    for (size_t i = 0; !announced && i < tables->entry_count; i++)
        announced = tables->entries[i].d_un.d_ptr == section->sh_addr;
    return announced;
}

/* A dynamic section that patchelf has put last ends in zeros by right. What shows that it is
 * whole is that nothing is missing from it. */
static bool entries_are_whole(const struct elf_tables *tables, const elf_section *sections,
                              size_t count)
{
    static const int64_t companions[][2] = {{DT_RELA, DT_RELAENT},
                                            {DT_REL, DT_RELENT},
                                            {DT_JMPREL, DT_PLTREL},
                                            {DT_INIT_ARRAY, DT_INIT_ARRAYSZ},
                                            {DT_FINI_ARRAY, DT_FINI_ARRAYSZ}};
    for (size_t i = 0; i < sizeof companions / sizeof *companions; i++) {
        const elf_entry *second = entry_find(tables, companions[i][1]);
        if (entry_find(tables, companions[i][0]) && !(second && second->d_un.d_val)) return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!is_announced(tables, &sections[i])) return false;
    return true;
}

static bool read_sections(const struct elf_file *file, struct elf_links *links, mt_error *error)
{
    const elf_header *header = elf_header_of(file);
    const elf_section *symbols = NULL;
    const elf_section *sections =
        fetch_new(file, header->e_shoff, header->e_shnum * sizeof *sections, "section headers",
                  &links->arena, error);
    if (!sections) return false;
    if (links->tables->entries_offset > header->e_shoff &&
        !entries_are_whole(links->tables, sections, header->e_shnum))
        return fail_damaged(error, "dynamic section");
    for (const elf_section *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_NOBITS && section->sh_type != SHT_NULL &&
            !elf_holds(file, section->sh_offset, section->sh_size, "sections", error))
            return false;
        if (section->sh_type == SHT_DYNSYM) symbols = section;
    }
    return !symbols || read_symbols(file, symbols, links, error);
}

bool elf_read_links(const struct elf_file *file, struct elf_links *links, mt_error *error)
{
    const elf_header *header = elf_header_of(file);
    if (!(links->tables = arena_new(&links->arena, struct elf_tables, 1, error))) return false;
    links->tables->segments =
        fetch_new(file, header->e_phoff, header->e_phnum * sizeof(elf_segment), "program headers",
                  &links->arena, error);
    return links->tables->segments && read_entries(file, links, error) &&
           list_libraries(links, error) && read_sections(file, links, error);
}
