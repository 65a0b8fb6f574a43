#include "jvm.h"

#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    JAR_SIZE_LIMIT = 1 << 30,
    /* Of a header in a zip's directory: its size before the name, and where the name's length is.
     */
    ZIP_HEADER = 46,
    ZIP_NAME_LENGTH = 28
};

/* Jars that have such a class stand in for the kit's. */
static const char twins_class[] = "kcts/jvm/Main.class";
static const char library_class[] = "kotlinx/coroutines/CoroutineScope.class";

struct contents {
    bool twins, library;
};

/* Only a whole name counts: a tool's jar may have a copy of the library in another package. */
static bool zip_has(const char *zip, size_t size, const char *name) {
    size_t length = strlen(name);
    for (const char *at = zip; (at = memmem(at, size - (size_t)(at - zip), "PK\1\2", 4)); at++)
        if ((size_t)(at - zip) + ZIP_HEADER + length <= size &&
            (size_t)at[ZIP_NAME_LENGTH] == length && at[ZIP_NAME_LENGTH + 1] == 0 &&
            memcmp(at + ZIP_HEADER, name, length) == 0)
            return true;
    return false;
}

static bool folder_has(const char *folder, const char *name) {
    char *path = format("%s/%s", folder, name);
    bool has = access(path, R_OK) == 0;
    free(path);
    return has;
}

static void look_into(const char *path, struct contents *found) {
    struct stat info;
    if (stat(path, &info) != 0)
        die("--classpath: %s: %s", path, strerror(errno));
    if (S_ISDIR(info.st_mode)) {
        found->twins |= folder_has(path, twins_class);
        found->library |= folder_has(path, library_class);
        return;
    }
    size_t size = 0;
    char *zip = file_read(path, "a jar", JAR_SIZE_LIMIT, &size);
    if (!memmem(zip, size, "PK\5\6", 4)) /* The record that ends every zip. */
        die("--classpath: %s is not a jar, or is cut short", path);
    found->twins |= zip_has(zip, size, twins_class);
    found->library |= zip_has(zip, size, library_class);
    free(zip);
}

/* As for `java`, a last part that is only a star stands for the folder's jars. */
static void look_into_entry(const char *entry, struct contents *found) {
    if (strcmp(basename(entry), "*") != 0) {
        look_into(entry, found);
        return;
    }
    char *pattern = format("%s.[jJ][aA][rR]", entry);
    glob_t jars;
    if (glob(pattern, 0, NULL, &jars) != 0)
        die("--classpath: %s matches no jar", entry);
    for (size_t i = 0; i < jars.gl_pathc; i++)
        look_into(jars.gl_pathv[i], found);
    globfree(&jars);
    free(pattern);
}

static void check_command(const char *command) {
    static const char *const own[] = {"-cp", "-classpath", "--class-path", "--class-path=*",
                                      "-jar"};
    char *words = copy(command);
    for (char *rest = words, *word; (word = strsep(&rest, " \t\n'\""));)
        for (size_t i = 0; i < COUNT_OF(own); i++)
            if (fnmatch(own[i], word, 0) == 0)
                die("--jvm gets a class path and a main class added, so it cannot have %s; give "
                    "your jars with --classpath",
                    word);
    free(words);
}

static void add_from_kit(struct strings *path, const char *kit, const char *name) {
    strings_take(path, format("%s/%s", kit, name));
}

void jvm_prepare(struct implementation *implementation) {
    struct jvm *jvm = &implementation->jvm;
    check_command(implementation->target);
    char *kit = home_path("jvm");
    if (!folder_has(kit, "twins.jar"))
        die("--jvm needs the JVM kit, and there is none in %s; `make jvm-kit` builds it", kit);
    if (strchr(kit, ':'))
        die("a class path cannot name %s, as it has a colon; move the suite", kit);

    struct contents found = {0};
    struct strings given = {0}, path = {0};
    char *entries = copy(jvm->given ? jvm->given : "");
    for (char *rest = entries, *entry; (entry = strsep(&rest, ":"));) {
        if (*entry) {
            look_into_entry(entry, &found);
            strings_include(&given, entry);
        }
    }
    if (jvm->given && given.count == 0)
        die("--classpath names no jar");

    /* What an optimiser made must run alone, or the kit would supply a class that it lost. */
    if (!found.twins)
        add_from_kit(&path, kit, "probes.jar");
    for (size_t i = 0; i < given.count; i++)
        strings_include(&path, given.items[i]);
    if (!found.twins) {
        add_from_kit(&path, kit, "twins.jar");
        add_from_kit(&path, kit, "");
        if (!found.library)
            add_from_kit(&path, kit, "kotlinx-coroutines-core-jvm.jar");
        add_from_kit(&path, kit,
                     "kotlin-stdlib.jar"); /* An older one lacks the compiler's helpers. */
    }
    jvm->class_path = strings_join(&path, ":");
    if (found.twins || !found.library)
        jvm->known_failures = format("%s/known-failures.txt", kit);
    strings_free(&path);
    strings_free(&given);
    free(entries);
    free(kit);
}

void jvm_add_arguments(struct strings *argv, const struct implementation *implementation) {
    const struct platform *platform = &implementation->platform;
    /* A run is too short for the optimising JIT to pay, and it would take a core from the races. */
    if (!strstr(implementation->target, "Tiered"))
        strings_take(argv, copy("-XX:TieredStopAtLevel=1"));
    if (platform->name)
        strings_take(argv, format("-Dkcts.name=%s", platform->name));
    if (platform->version)
        strings_take(argv, format("-Dkcts.version=%s", platform->version));
    strings_take(argv, copy("-cp"));
    strings_take(argv, copy(implementation->jvm.class_path));
    strings_take(argv, copy("kcts.jvm.Main"));
}
