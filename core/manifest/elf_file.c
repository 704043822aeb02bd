#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "manifest/elf_parts.h"
#include "support/fail.h"

/* The linker's name for the header of the binary that this code is in. */
extern const elf_header own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

bool elf_holds(const struct elf_file *file, uint64_t offset, uint64_t size, const char *what,
               mt_error *error)
{
    return (offset <= file->size && size <= file->size - offset) ||
           fail(error, MT_ERROR_BAD_FILE,
                "truncated: its %" PRIu64 " bytes do not hold its %s; is it still being copied?",
                file->size, what);
}

bool read_exactly(int descriptor, uint64_t offset, void *out, size_t size, mt_error *error)
{
    ssize_t got = pread(descriptor, out, size, (off_t)offset);
    if (got < 0) return fail_system(error, "read it");
    return (size_t)got == size || fail(error, MT_ERROR_BAD_FILE, "truncated while it was read");
}

bool elf_fetch(const struct elf_file *file, uint64_t offset, void *out, size_t size,
               const char *what, mt_error *error)
{
    if (!elf_holds(file, offset, size, what, error)) return false;
    if (offset + size <= file->head_size) {
        memcpy(out, file->head + offset, size);
        return true;
    }
    return read_exactly(file->descriptor, offset, out, size, error);
}

static const char *machine_name(unsigned machine)
{
    switch (machine) {
    case EM_386: return "x86 (i386)";
    case EM_X86_64: return "x86-64";
    case EM_ARM: return "ARM";
    case EM_AARCH64: return "AArch64";
    case EM_RISCV: return "RISC-V";
    case EM_PPC:
    case EM_PPC64: return "PowerPC";
    case EM_S390: return "s390";
    case EM_MIPS: return "MIPS";
    default: return "an unknown machine";
    }
}

static const char *describe_target(const elf_header *header, char *text, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)&header->e_machine;
    bool big = header->e_ident[EI_DATA] == ELFDATA2MSB;
    unsigned machine = (unsigned)bytes[!big] << 8 | bytes[big];
    (void)snprintf(text, size, "%s (%d-bit, %s-endian, machine %u)", machine_name(machine),
                   header->e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64, big ? "big" : "little",
                   machine);
    return text;
}

static bool check_header(const struct elf_file *file, mt_error *error)
{
    const elf_header *header = elf_header_of(file);
    if (file->size == 0) return fail(error, MT_ERROR_BAD_FILE, "the file is empty");
    if (memcmp(file->head, ELFMAG, file->head_size < SELFMAG ? file->head_size : SELFMAG) != 0)
        return fail(error, MT_ERROR_BAD_FILE, "not an ELF file");
    if (!elf_holds(file, 0, sizeof *header, "ELF header", error)) return false;
    if (header->e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        header->e_ident[EI_DATA] != own_header.e_ident[EI_DATA] ||
        header->e_machine != own_header.e_machine) {
        char theirs[80];
        char ours[80];
        return fail(error, MT_ERROR_BAD_FILE, "built for another architecture: %s, not %s",
                    describe_target(header, theirs, sizeof theirs),
                    describe_target(&own_header, ours, sizeof ours));
    }
    if (header->e_type != ET_DYN && header->e_type != ET_EXEC)
        return fail(error, MT_ERROR_BAD_FILE, "not a linked binary: build it with -shared -fPIC");
    return (header->e_phentsize == sizeof(elf_segment) && header->e_phnum > 0 &&
            header->e_phnum <= ELF_MAX_SEGMENTS) ||
           fail(error, MT_ERROR_BAD_FILE, "its program headers are damaged");
}

static bool read_notes(struct elf_file *file, const elf_segment *segment, mt_error *error)
{
    if (!elf_holds(file, segment->p_offset, segment->p_filesz, "notes", error)) return false;
    if (segment->p_filesz > MANIFEST_MAX_BYTES - file->notes.size)
        return fail(error, MT_ERROR_LIMIT, "its manifest is larger than the limit of %d MiB",
                    MANIFEST_MAX_BYTES >> 20);
    size_t size = (size_t)segment->p_filesz;
    if (segment->p_offset + size <= file->head_size)
        return notes_gather(&file->notes, file->head + segment->p_offset, size, &file->fingerprint,
                            error);
    void *bytes = malloc(size + 1);
    if (!bytes) return fail_memory(error);
    bool read = elf_fetch(file, segment->p_offset, bytes, size, "notes", error) &&
                notes_gather(&file->notes, bytes, size, &file->fingerprint, error);
    free(bytes);
    return read;
}

#define fail_zeros(error) \
    fail(error, MT_ERROR_BAD_FILE, "incomplete: it ends in zeros; is it still being copied?")

/* How many zeros are more than a whole section of that type ends in; 0 if there is no telling. */
static size_t too_many_zeros(uint32_t type)
{
    return type == SHT_NOTE ? 16 : type == SHT_STRTAB ? 8 : type == SHT_GNU_HASH ? 4 : 0;
}

/* patchelf appends the sections that it changes. If the last of them is whole, so is the rest. */
static bool check_appended(const struct elf_file *file, mt_error *error)
{
    static const unsigned char zeros[16];
    unsigned char end[sizeof zeros];
    const elf_header *header = elf_header_of(file);
    elf_section last = {0};
    elf_section *sections = malloc(header->e_shnum * sizeof last);
    if (!sections) return fail_memory(error);
    bool read = elf_fetch(file, header->e_shoff, sections, header->e_shnum * sizeof last,
                          "section headers", error);
    for (size_t i = 0; read && i < header->e_shnum; i++)
        if (sections[i].sh_type != SHT_NOBITS && sections[i].sh_offset > last.sh_offset)
            last = sections[i];
    free(sections);
    size_t size = too_many_zeros(last.sh_type);
    if (!read ||
        !elf_fetch(file, last.sh_offset + last.sh_size - size, end, size, "sections", error))
        return false;
    const struct notes *notes = &file->notes;
    return ((!size || memcmp(end, zeros, size) != 0) &&
            (!notes->size || memcmp(notes->bytes + notes->size - 8, zeros, 8) != 0)) ||
           fail_zeros(error);
}

/* Linkers write the section headers last, so a file that was allocated in full and then only
 * partly written has zeros there. */
static bool check_tail(const struct elf_file *file, uint64_t loaded_end, mt_error *error)
{
    const elf_header *header = elf_header_of(file);
    elf_section last;
    if (header->e_shnum == 0) return true;
    if (!elf_fetch(file, header->e_shoff + (header->e_shnum - 1U) * sizeof last, &last, sizeof last,
                   "section headers", error))
        return false;
    if (last.sh_type == SHT_NULL) return fail_zeros(error);
    return loaded_end <= header->e_shoff || check_appended(file, error);
}

bool elf_read(struct elf_file *file, int descriptor, uint64_t size, mt_error *error)
{
    const mt_bytes head = {file->room, size < sizeof file->room ? (size_t)size : sizeof file->room};
    memset(file, 0, offsetof(struct elf_file, room));
    return read_exactly(descriptor, 0, file->room, head.size, error) &&
           elf_read_rest(file, descriptor, size, head, error);
}

bool elf_read_rest(struct elf_file *file, int descriptor, uint64_t size, mt_bytes head,
                   mt_error *error)
{
    memset(file, 0, offsetof(struct elf_file, room));
    file->descriptor = descriptor;
    file->size = size;
    file->head = head.data;
    file->head_size = head.size;
    if (!check_header(file, error)) return false;

    const elf_header *header = elf_header_of(file);
    elf_segment segments[ELF_MAX_SEGMENTS];
    const elf_segment *end = segments + header->e_phnum;
    uint64_t loaded_end = 0;
    file->shared = header->e_type == ET_DYN;
    if (!elf_fetch(file, header->e_phoff, segments, header->e_phnum * sizeof *segments,
                   "program headers", error))
        return false;
    for (const elf_segment *segment = segments; segment < end; segment++)
        if (segment->p_type == PT_NOTE && !read_notes(file, segment, error)) return false;
    for (const elf_segment *segment = segments; segment < end; segment++) {
        if (segment->p_type != PT_LOAD) continue;
        if (!elf_holds(file, segment->p_offset, segment->p_filesz, "code and data", error))
            return false;
        uint64_t extent = (uint64_t)segment->p_vaddr + segment->p_memsz;
        if (extent > file->extent) file->extent = extent;
        if (segment->p_offset + segment->p_filesz > loaded_end)
            loaded_end = segment->p_offset + segment->p_filesz;
    }
    return check_tail(file, loaded_end, error);
}

struct search {
    uintptr_t address;
    struct notes *notes;
    mt_error *error;
};

enum { KEEP_LOOKING, FOUND, FAILED };

static int visit_binary(struct dl_phdr_info *binary, size_t size, void *data)
{
    const struct search *search = data;
    const elf_segment *end = binary->dlpi_phdr + binary->dlpi_phnum;
    const elf_segment *segment = binary->dlpi_phdr;
    uint64_t fingerprint = 0;
    (void)size;
    while (segment < end &&
           (segment->p_type != PT_LOAD ||
            search->address - binary->dlpi_addr - segment->p_vaddr >= segment->p_memsz))
        segment++;
    if (segment == end) return KEEP_LOOKING;
    for (segment = binary->dlpi_phdr; segment < end; segment++)
        if (segment->p_type == PT_NOTE &&
            !notes_gather(search->notes, (const void *)(binary->dlpi_addr + segment->p_vaddr),
                          segment->p_memsz, &fingerprint, search->error))
            return FAILED;
    return FOUND;
}

bool elf_read_loaded(const void *address, struct notes *notes, mt_error *error)
{
    struct search search = {(uintptr_t)address, notes, error};
    int result = dl_iterate_phdr(visit_binary, &search);
    if (result == KEEP_LOOKING)
        return fail(error, MT_ERROR_ARGUMENT, "the declaration is in no loaded binary");
    return result == FOUND;
}
