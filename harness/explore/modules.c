/*
 * Code that was not compiled for the explorer would run as if it had no races, and pass. A module's
 * symbol table names each source file, and then its local symbols, among which -fsanitize=thread
 * puts a constructor.
 */
#include "explore.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const system_modules[] = {
    "",           "linux-vdso.so*", "ld-linux*",     "libc.so*",      "libm.so*",
    "libdl.so*",  "librt.so*",      "libgcc_s.so*",  "libstdc++.so*", "libpthread.so*",
    "libc++.so*", "libc++abi.so*",  "libunwind.so*", "libatomic.so*", NULL};
/* What the linker adds to a shared object. */
static const char *const system_files[] = {"",
                                           "crt*.o",
                                           "crtstuff.c",
                                           "*.oS",
                                           "atexit.c",
                                           "at_quick_exit.c",
                                           "pthread_atfork.c",
                                           "stack_chk_fail_local.c",
                                           "crtbegin.c",
                                           "crtend.c",
                                           NULL};
static const char *const constructors[] = {"_sub_I_00099_*", "tsan.module_ctor*", NULL};
/* A thread in one of these would keep all the others from running. */
static const char *const real_waits[] = {
    "epoll_*wait*",   "poll",     "ppoll",        "select",     "pselect", "pthread_barrier_wait",
    "pthread_cancel", "sigwait*", "sigtimedwait", "io_uring_*", NULL};

/* libatomic has more of these than compilers call, and than the explorer replaces. */
static const char *const atomics[] = {"__atomic_!(is_lock_free|feraiseexcept)", "__sync_*",
                                      "atomic_flag_*", "__c11_atomic_*", NULL};

static char complaint[2048];
/* The files whose instructions have been read. The runner passes this on from its first process. */
static char checked[2048];

bool explore_is_among(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, FNM_EXTMATCH) != 0)
        patterns++;
    return *patterns != NULL;
}

static bool is_uncontrolled(const char *import) {
    if (explore_is_among(import, atomics))
        return !explore_is_hosts(dlsym(RTLD_DEFAULT, import));
    return explore_is_among(import, real_waits);
}

typedef struct findings {
    bool has_symbols;
    size_t fit, unfit; /* source files */
    const char *first_unfit, *uncontrolled;
} findings;

static void count_file(findings *found, const char *file, bool is_fit) {
    if (is_fit)
        found->fit++;
    else if (!explore_is_among(file, system_files) && found->unfit++ == 0)
        found->first_unfit = file;
}

static void read_table(findings *found, const char *image, const ElfW(Shdr) * table,
                       const char *names) {
    const ElfW(Sym) *symbols = (const void *)(image + table->sh_offset);
    const char *file = "";
    bool is_fit = false;
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        const char *name = names + symbols[i].st_name;
        if (table->sh_type == SHT_DYNSYM) {
            if (symbols[i].st_shndx == SHN_UNDEF && is_uncontrolled(name))
                found->uncontrolled = name;
        } else if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FILE) {
            count_file(found, file, is_fit);
            file = name;
            is_fit = false;
        } else {
            is_fit |= explore_is_among(name, constructors);
        }
    }
    count_file(found, file, is_fit);
    found->has_symbols |= table->sh_type == SHT_SYMTAB;
}

static void judge(const char *path, const char *image) {
    static const char flags[] = "the flags of `pkg-config --cflags kcts-explore`";
    const ElfW(Ehdr) *header = (const void *)image;
    const ElfW(Shdr) *sections = (const void *)(image + header->e_shoff);
    findings found = {0};
    for (const ElfW(Shdr) *each = sections; each < sections + header->e_shnum; each++)
        if (each->sh_type == SHT_SYMTAB || each->sh_type == SHT_DYNSYM)
            read_table(&found, image, each, image + sections[each->sh_link].sh_offset);
    if (!found.has_symbols)
        snprintf(complaint, sizeof complaint,
                 "%s is stripped, so nothing shows that it was compiled with %s", path, flags);
    else if (!found.fit)
        snprintf(complaint, sizeof complaint, "%s was not compiled with %s", path, flags);
    else if (found.unfit)
        snprintf(complaint, sizeof complaint,
                 "%zu of the %zu source files of %s were not compiled with %s; the first is %s",
                 found.unfit, found.unfit + found.fit, path, flags, found.first_unfit);
    else if (found.uncontrolled)
        snprintf(complaint, sizeof complaint, "%s calls %s, which the explorer does not control",
                 path, found.uncontrolled);
}

/* To disassemble takes longer than many a race. */
static void read_code_once(const char *path, const struct stat *status) {
    char identity[128];
    snprintf(identity, sizeof identity, "[%jx.%jx.%jx.%jx.%lx]", (uintmax_t)status->st_dev,
             (uintmax_t)status->st_ino, (uintmax_t)status->st_size,
             (uintmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
    const char *earlier = getenv("KCTS_CHECKED_CODE");
    if (strstr(checked, identity))
        return;
    bool is_known = earlier && strstr(earlier, identity);
    if (!is_known && explore_has_bare_instruction(path, complaint, sizeof complaint))
        return;
    size_t used = strlen(checked);
    snprintf(checked + used, sizeof checked - used, "%s", identity);
}

static int check(struct dl_phdr_info *module, size_t size, void *data) {
    (void)size;
    (void)data;
    const char *path = module->dlpi_name;
    if (explore_is_among(basename(path), system_modules))
        return 0;
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *image = file < 0 || fstat(file, &status) != 0
                      ? MAP_FAILED
                      : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED) {
        snprintf(complaint, sizeof complaint, "%s cannot be read", path);
    } else {
        judge(path, image);
        munmap(image, (size_t)status.st_size);
        if (!*complaint)
            read_code_once(path, &status);
    }
    if (file >= 0)
        close(file);
    return *complaint;
}

const char *host_unfit_module(void) {
    size_t before = strlen(checked);
    if (dl_iterate_phdr(check, NULL))
        return complaint;
    if (strlen(checked) > before)
        dprintf(STDOUT_FILENO, "kcts: explore checked %s\n", checked);
    return NULL;
}

/* A module that came and went within a race must still be there to be checked. */
REPLACE(int, dlclose, void) {
    return 0;
}

const char *host_advice_on_loading(const char *error) {
    static const char *const others[] = {"*: __@(a|m|ub|hwa|l)san_*", NULL};
    static const char *const own[] = {"*: @(__tsan_|__sanitizer_|Annotate)*", NULL};
    if (explore_is_among(error, others))
        return "; the build for --explore must use no other sanitizer";
    if (explore_is_among(error, own))
        return "; the explorer lacks this part of ThreadSanitizer, so do without it in this build";
    return "";
}
