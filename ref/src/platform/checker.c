/* The tools that may be watching the process. */
#include "checker.h"

#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* Both sanitizers define this. */
extern void leak_check(void) __asm__("__lsan_do_leak_check") __attribute__((weak));

bool kont__has_memory_checker(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    return leak_check || (preloaded && strstr(preloaded, "vgpreload_memcheck"));
}

void kont__show_to_checker(const void *address) {
    void *(*volatile intercepted)(const void *, int, size_t) = memchr;
    intercepted(address, 0, 1);
}

typedef struct code_place {
    const char *file;
    uintptr_t address;
} code_place;

static int look_in_file(struct dl_phdr_info *file, size_t size, void *data) {
    (void)size;
    code_place *place = data;
    uintptr_t offset = place->address - file->dlpi_addr;
    for (size_t i = 0; i < file->dlpi_phnum; i++) {
        if (offset - file->dlpi_phdr[i].p_vaddr < file->dlpi_phdr[i].p_memsz) {
            *place =
                (code_place){*file->dlpi_name ? file->dlpi_name : program_invocation_name, offset};
            return 1;
        }
    }
    return 0;
}

const char *kont__file_of_code(uintptr_t *address) {
    code_place place = {"", *address};
    dl_iterate_phdr(look_in_file, &place);
    *address = place.address;
    return place.file;
}
