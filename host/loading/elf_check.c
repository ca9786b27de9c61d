#include "elf_check.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wildkin/plugin.h>

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Phdr) elf_segment;
typedef ElfW(Shdr) elf_section;
typedef ElfW(Sym) elf_symbol;
typedef ElfW(Nhdr) elf_note;

/* The linker's name for this library's own header: the processor that plugins must match. */
extern const elf_header own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

/* Section 0 is a placeholder, so nothing has checked its size. */
enum { FIRST_SECTION = 1 };

typedef struct elf_file {
    const char *bytes;
    size_t size;
    elf_header header;
} elf_file;

static bool holds(const elf_file *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

/* Copies, since a damaged file's offsets need not be aligned. */
static bool read_at(const elf_file *file, uint64_t offset, void *value, size_t size)
{
    if (!holds(file, offset, size)) {
        return false;
    }
    memcpy(value, file->bytes + offset, size);
    return true;
}

static bool read_segment(const elf_file *file, uint32_t index, elf_segment *segment)
{
    return read_at(file, file->header.e_phoff + index * sizeof *segment, segment, sizeof *segment);
}

static bool read_section(const elf_file *file, uint32_t index, elf_section *section)
{
    return read_at(file, file->header.e_shoff + index * sizeof *section, section, sizeof *section);
}

/* The loader maps segments without looking at the file's size, and SIGBUS follows. The section
 * table comes last, so it is also the first thing that a zero-filled tail wipes out. */
static bool is_whole(const elf_file *file)
{
    for (uint32_t i = 0; i < file->header.e_phnum; i++) {
        elf_segment segment;
        if (!read_segment(file, i, &segment) || !holds(file, segment.p_offset, segment.p_filesz)) {
            return false;
        }
    }
    for (uint32_t i = FIRST_SECTION; i < file->header.e_shnum; i++) {
        elf_section section;
        if (!read_section(file, i, &section) || section.sh_type == SHT_NULL) {
            return false;
        }
        if (section.sh_type != SHT_NOBITS && !holds(file, section.sh_offset, section.sh_size)) {
            return false;
        }
    }
    return file->header.e_phnum > 0;
}

static bool defines_entry(const elf_file *file, const elf_section *symbols)
{
    elf_section names;
    if (!read_section(file, symbols->sh_link, &names)) {
        return false;
    }
    for (uint64_t at = 0; at + sizeof(elf_symbol) <= symbols->sh_size; at += sizeof(elf_symbol)) {
        elf_symbol symbol;
        char name[sizeof PLUGIN_ENTRY_SYMBOL];
        if (read_at(file, symbols->sh_offset + at, &symbol, sizeof symbol) &&
            symbol.st_shndx != SHN_UNDEF &&
            read_at(file, names.sh_offset + symbol.st_name, name, sizeof name) &&
            memcmp(name, PLUGIN_ENTRY_SYMBOL, sizeof name) == 0) {
            return true;
        }
    }
    return false;
}

/* A file stripped of its section table passes here, and the probe decides. */
static bool lacks_entry(const elf_file *file)
{
    for (uint32_t i = FIRST_SECTION; i < file->header.e_shnum; i++) {
        elf_section section;
        if (read_section(file, i, &section) && section.sh_type == SHT_DYNSYM) {
            return !defines_entry(file, &section);
        }
    }
    return false;
}

static uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool find_note_in(const elf_file *file, const elf_segment *segment,
                         wk_detail_sdk_note *found)
{
    uint64_t alignment = segment->p_align == 8 ? 8 : 4;
    for (uint64_t at = 0; at + sizeof *found <= segment->p_filesz;) {
        if (!read_at(file, segment->p_offset + at, found, sizeof *found)) {
            return false;
        }
        if (found->name_size == sizeof found->name &&
            memcmp(found->name, "Wildkin", sizeof found->name) == 0) {
            return true;
        }
        at += round_up(sizeof(elf_note) + found->name_size, alignment) +
              round_up(found->data_size, alignment);
    }
    return false;
}

static bool find_note(const elf_file *file, wk_detail_sdk_note *found)
{
    for (uint32_t i = 0; i < file->header.e_phnum; i++) {
        elf_segment segment;
        if (read_segment(file, i, &segment) && segment.p_type == PT_NOTE &&
            find_note_in(file, &segment, found)) {
            return true;
        }
    }
    return false;
}

static const char *find_flaw(elf_file *file, wk_detail_sdk_note *note)
{
    static const char incomplete[] = "is incomplete or damaged: is it still being written?";
    if (file->size < SELFMAG || memcmp(file->bytes, ELFMAG, SELFMAG) != 0) {
        return "is not an ELF shared library";
    }
    if (!read_at(file, 0, &file->header, sizeof file->header)) {
        return incomplete;
    }
    if (file->header.e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        file->header.e_machine != own_header.e_machine) {
        return "was built for another kind of processor";
    }
    if (file->header.e_type != ET_DYN) {
        return "is not a shared library: link it with -shared";
    }
    if (!is_whole(file)) {
        return incomplete;
    }
    if (lacks_entry(file)) {
        return "has no entry symbol " PLUGIN_ENTRY_SYMBOL ": write WK_PLUGIN(...) in one source";
    }
    return find_note(file, note) ? NULL : "names no SDK version: declare it with WK_PLUGIN(...)";
}

static bool check_bytes(elf_file *file, buffer *problem)
{
    wk_detail_sdk_note note = {0};
    const char *flaw = find_flaw(file, &note);
    if (flaw) {
        buffer_add(problem, flaw);
        return false;
    }
    if (note.major != WK_SDK_MAJOR || note.minor > WK_SDK_MINOR) {
        buffer_format(problem, "was built for SDK %u.%u, and this host has SDK %d.%d: rebuild it%s",
                      note.major, note.minor, WK_SDK_MAJOR, WK_SDK_MINOR,
                      note.major < WK_SDK_MAJOR ? "" : ", or upgrade Wildkin");
        return false;
    }
    return true;
}

bool check_elf(const char *path, buffer *problem)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    off_t size = lseek(descriptor, 0, SEEK_END);
    void *bytes = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    bool fits = false;
    if (bytes == MAP_FAILED) {
        buffer_add(problem, size == 0 ? "is empty" : "cannot be read");
    } else {
        fits = check_bytes(&(elf_file){.bytes = bytes, .size = (size_t)size}, problem);
        munmap(bytes, (size_t)size);
    }
    close(descriptor);
    return fits;
}
