#include "model/image.h"

#include <gelf.h>
#include <string.h>

#include "host/os/message.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

static void read_symbols(firmware_image *image, Elf *elf)
{
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section; section = elf_nextscn(elf, section)) {
        GElf_Shdr header;
        GElf_Sym symbol;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name)
                g_hash_table_insert(image->symbols, g_strdup(name),
                                    GUINT_TO_POINTER((uint32_t)symbol.st_value & ~1U));
        }
    }
}

bool image_load(firmware_image *image, const char *path, GError **error)
{
    *image = (firmware_image){memset(g_malloc(RRAM_BYTES), 0xFF, RRAM_BYTES),
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return obc_fail(error, "%s: cannot be read; make fw builds it", path);
    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_memory(bytes, size);
    GElf_Ehdr header;
    if (!elf || !gelf_getehdr(elf, &header) || header.e_machine != EM_ARM)
        return obc_fail(error, "%s: not an ELF file for an Arm processor", path);
    for (int i = 0; i < header.e_phnum; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(elf, i, &segment) || segment.p_offset > size ||
            segment.p_filesz > size - segment.p_offset)
            return obc_fail(error, "%s: the file is cut short", path);
        if (segment.p_type != PT_LOAD || segment.p_filesz == 0)
            continue;
        if (segment.p_paddr > RRAM_BYTES || segment.p_filesz > RRAM_BYTES - segment.p_paddr)
            return obc_fail(error, "%s: has bytes to be flashed outside the RRAM", path);
        memcpy(image->rram + segment.p_paddr, bytes + segment.p_offset, segment.p_filesz);
    }
    read_symbols(image, elf);
    return true;
}

uint32_t image_symbol(const firmware_image *image, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(image->symbols, name));
}

void image_clear(firmware_image *image)
{
    g_free(image->rram);
    g_clear_pointer(&image->symbols, g_hash_table_unref);
}
