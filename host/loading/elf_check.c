#include "elf_check.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <support/files.h>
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

/* False for a file stripped of its section table. */
static bool find_symbols(const elf_file *file, elf_section *symbols)
{
    for (uint32_t i = FIRST_SECTION; i < file->header.e_shnum; i++) {
        if (read_section(file, i, symbols) && symbols->sh_type == SHT_DYNSYM) {
            return true;
        }
    }
    return false;
}

static bool has_symbol(const elf_file *file, const elf_section *symbols, const char *wanted,
                       bool defined)
{
    elf_section names;
    if (!read_section(file, symbols->sh_link, &names)) {
        return false;
    }
    size_t size = strlen(wanted) + 1;
    for (uint64_t at = 0; at + sizeof(elf_symbol) <= symbols->sh_size; at += sizeof(elf_symbol)) {
        elf_symbol symbol;
        if (read_at(file, symbols->sh_offset + at, &symbol, sizeof symbol) &&
            (symbol.st_shndx != SHN_UNDEF) == defined &&
            holds(file, names.sh_offset + symbol.st_name, size) &&
            memcmp(file->bytes + names.sh_offset + symbol.st_name, wanted, size) == 0) {
            return true;
        }
    }
    return false;
}

#define LACKS_RUNTIME(sanitizer, library)                                                          \
    "was built with " sanitizer ", whose runtime must be loaded first: start the program with "    \
    "LD_PRELOAD=$(gcc -print-file-name=" library "), or clang's equivalent"

/* Without a section table the probe decides. */
static const char *find_flaw_in_symbols(const elf_file *file)
{
    static const char *const runtimes[][2] = {
        {"__asan_init", LACKS_RUNTIME("AddressSanitizer", "libasan.so")},
        {"__tsan_init", LACKS_RUNTIME("ThreadSanitizer", "libtsan.so")},
    };
    elf_section symbols;
    if (!find_symbols(file, &symbols)) {
        return NULL;
    }
    if (!has_symbol(file, &symbols, PLUGIN_ENTRY_SYMBOL, true)) {
        return "has no entry symbol " PLUGIN_ENTRY_SYMBOL ": write WK_PLUGIN(...) in one source";
    }
    for (size_t i = 0; i < WK_COUNT(runtimes); i++) {
        if (has_symbol(file, &symbols, runtimes[i][0], false) &&
            !dlsym(RTLD_DEFAULT, runtimes[i][0])) {
            return runtimes[i][1];
        }
    }
    return NULL;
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
    const char *flaw = find_flaw_in_symbols(file);
    if (flaw) {
        return flaw;
    }
    return find_note(file, note) ? NULL : "names no SDK version: declare it with WK_PLUGIN(...)";
}

static bool check_bytes(elf_file *file, uint32_t *sdk_minor, buffer *problem)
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
    *sdk_minor = note.minor;
    return true;
}

bool check_elf(const char *path, uint32_t *sdk_minor, buffer *problem)
{
    mapped_file mapped;
    if (!map_file(path, &mapped) || mapped.size == 0) {
        buffer_add(problem, access(path, R_OK) == 0 ? "is empty" : "cannot be read");
        return false;
    }
    bool fits =
        check_bytes(&(elf_file){.bytes = mapped.bytes, .size = mapped.size}, sdk_minor, problem);
    unmap_file(&mapped);
    return fits;
}

void weaken_unique_symbols(const char *path)
{
    mapped_file mapped;
    if (!map_file(path, &mapped)) {
        return;
    }
    elf_file file = {.bytes = mapped.bytes, .size = mapped.size};
    elf_section symbols;
    bool found =
        read_at(&file, 0, &file.header, sizeof file.header) && find_symbols(&file, &symbols);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    for (uint64_t at = 0; found && at < symbols.sh_size; at += sizeof(elf_symbol)) {
        elf_symbol symbol;
        if (read_at(&file, symbols.sh_offset + at, &symbol, sizeof symbol) &&
            ELF64_ST_BIND(symbol.st_info) == STB_GNU_UNIQUE) {
            symbol.st_info = (unsigned char)ELF64_ST_INFO(STB_WEAK, symbol.st_info);
            (void)!pwrite(descriptor, &symbol, sizeof symbol, (off_t)(symbols.sh_offset + at));
        }
    }
    close(descriptor);
    unmap_file(&mapped);
}
