/* Reading an ELF file with pread: nothing is mapped, so no change to it can crash the reader. */
#ifndef CORE_MANIFEST_ELF_FILE_H
#define CORE_MANIFEST_ELF_FILE_H

#include "manifest/record.h"

/* What a plugin exports for its host to find. */
#define ENTRY_SYMBOL "mt_plugin"

struct elf_file {
    int descriptor;
    uint64_t size;
    struct notes notes;        /* as far as they could be read, in a refused file too */
    uint64_t fingerprint;      /* of the other notes */
    uint64_t extent;           /* the end of its highest segment in memory */
    bool shared;               /* a shared object or a position-independent program */
    const unsigned char *head; /* its first bytes */
    size_t head_size;
    _Alignas(8) unsigned char room[4096];
};

/* Reads the notes and checks that the file is whole and for this machine. The caller frees
 * `file->notes.bytes`, whatever the result. */
bool elf_read(struct elf_file *file, int descriptor, uint64_t size, mt_error *error);

/* The same where its first bytes have been read: all of them, or at least sizeof file->room. */
bool elf_read_rest(struct elf_file *file, int descriptor, uint64_t size, mt_bytes head,
                   mt_error *error);

/* Reads exactly `size` bytes. */
bool read_exactly(int descriptor, uint64_t offset, void *out, size_t size, mt_error *error);

/* The notes of the loaded binary that contains `address`. */
bool elf_read_loaded(const void *address, struct notes *notes, mt_error *error);

/* What a plugin asks of the dynamic loader. It is freed with its arena. */
struct elf_links {
    mt_arena arena;
    const char **needed;
    size_t needed_count;
    const char *search_path; /* DT_RUNPATH or DT_RPATH; may be NULL */
    /* Its global symbols that a definition elsewhere would take the place of. */
    const char **exposed;
    size_t exposed_count;
    struct elf_tables *tables;
};

/* Also checks the file more deeply than elf_read has time to. */
bool elf_read_links(const struct elf_file *file, struct elf_links *links, mt_error *error);

/* `text` with $ORIGIN replaced: `text` itself if it has none, NULL on failure. */
const char *origin_expand(const char *text, const char *directory, mt_arena *arena,
                          mt_error *error);

/* Edits a private copy so that it behaves as the original in `directory` should: $ORIGIN means
 * that directory, and its own symbols bind to itself. */
bool elf_adapt_copy(const struct elf_file *copy, struct elf_links *links, const char *directory,
                    mt_error *error);

#endif
