/* What the ELF sources of this folder share. */
#ifndef CORE_MANIFEST_ELF_PARTS_H
#define CORE_MANIFEST_ELF_PARTS_H

#include <elf.h>
#include <link.h>

#include "manifest/elf_file.h"

enum { ELF_MAX_SEGMENTS = 128 };

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Phdr) elf_segment;
typedef ElfW(Shdr) elf_section;
typedef ElfW(Dyn) elf_entry;
typedef ElfW(Sym) elf_symbol;

struct elf_tables {
    elf_segment *segments; /* with room for one more */
    elf_entry *entries;
    size_t entry_count;
    uint64_t entries_offset;
    const char *strings;
    uint64_t strings_address, strings_size;
    elf_symbol *symbols;
    size_t symbol_count;
    uint64_t symbols_offset;
};

static inline const elf_header *elf_header_of(const struct elf_file *file)
{
    return (const void *)file->head;
}

/* Fails, naming `what`, unless the bytes lie in the file. */
bool elf_holds(const struct elf_file *file, uint64_t offset, uint64_t size, const char *what,
               mt_error *error);
bool elf_fetch(const struct elf_file *file, uint64_t offset, void *out, size_t size,
               const char *what, mt_error *error);

bool elf_entry_is_text(const elf_entry *entry);
bool elf_symbol_is_exposed(const struct elf_tables *tables, const elf_symbol *symbol);

#endif
