#include "jvm.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    JAR_SIZE_LIMIT = 1 << 30,
    OPTIONS_SIZE_LIMIT = 1 << 20,
    ZIP_HEADER = 46 /* The size of a header in a zip's directory, up to the entry's name. */
};

struct contents {
    bool twins, library; /* They stand in for the kit's. */
    bool loaded;         /* They have something that Kotlin's libraries would load. */
};

/* Whether an entry's name starts so. A tool's jar may have a copy of the library in another
 * package. */
static bool zip_has(const char *zip, size_t size, const char *start) {
    size_t length = strlen(start);
    for (const char *at = zip; (at = memmem(at, size - (size_t)(at - zip), "PK\1\2", 4)); at++)
        if ((size_t)(at - zip) + ZIP_HEADER + length <= size &&
            memcmp(at + ZIP_HEADER, start, length) == 0)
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
    const struct {
        const char *name;
        bool *is_there;
    } signs[] = {{"kcts/jvm/Main.class", &found->twins},
                 {"kotlinx/coroutines/CoroutineScope.class", &found->library},
                 {"kotlinx/coroutines/", &found->loaded},
                 {"kotlin/coroutines/", &found->loaded},
                 {"META-INF/services/", &found->loaded}};
    struct stat info;
    if (stat(path, &info) != 0)
        die("--classpath: %s: %s", path, strerror(errno));
    size_t size = 0;
    char *zip = S_ISDIR(info.st_mode) ? NULL : file_read(path, "a jar", JAR_SIZE_LIMIT, &size);
    if (zip && !memmem(zip, size, "PK\5\6", 4)) /* The record that ends every zip. */
        die("--classpath: %s is not a jar, or is cut short", path);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        *signs[i].is_there |=
            zip ? zip_has(zip, size, signs[i].name) : folder_has(path, signs[i].name);
    free(zip);
}

static int is_jar(const struct dirent *file) {
    return fnmatch("*.jar", file->d_name, FNM_CASEFOLD) == 0;
}

/* As for `java`, a last part that is only a star stands for the folder's jars. */
static void look_into_entry(const char *entry, struct contents *found) {
    if (strcmp(basename(entry), "*") != 0) {
        look_into(entry, found);
        return;
    }
    char *folder = format("%.*s.", (int)strlen(entry) - 1, entry);
    struct dirent **jars = NULL;
    int count = scandir(folder, &jars, is_jar, NULL);
    if (count <= 0)
        die("--classpath: %s matches no jar", entry);
    for (int i = 0; i < count; i++) {
        char *path = format("%s/%s", folder, jars[i]->d_name);
        look_into(path, found);
        free(path);
        free(jars[i]);
    }
    free(jars);
    free(folder);
}

/* `java` reads more options from each @FILE on its command line. */
static void check_options(const char *text, bool is_command) {
    static const char *const own[] = {
        "-cp", "-classpath", "--class-path", "--class-path=*", "-Djava.class.path=*", "-jar"};
    char *words = copy(text);
    for (char *rest = words, *word; (word = strsep(&rest, " \t\r\n'\""));) {
        for (size_t i = 0; i < COUNT_OF(own); i++)
            if (fnmatch(own[i], word, 0) == 0)
                die("--jvm gets a class path and a main class added, so it cannot have %s; give "
                    "your jars with --classpath",
                    word);
        if (is_command && word[0] == '@' && access(word + 1, R_OK) == 0) {
            char *more = file_read(word + 1, "a file of options", OPTIONS_SIZE_LIMIT, &(size_t){0});
            check_options(more, false);
            free(more);
        }
    }
    free(words);
}

/* An agent may load any jar, and a script or a file of options may add one. */
static bool may_have_an_agent(const char *command) {
    char *program = must(strndup(command, strcspn(command, " \t")));
    bool is_java = strcmp(basename(program), "java") == 0;
    free(program);
    const char *const texts[] = {command, getenv("JAVA_TOOL_OPTIONS"), getenv("JDK_JAVA_OPTIONS")};
    bool may = !is_java || strstr(command, " @");
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        may |= texts[i] && strstr(texts[i], "agent");
    return may;
}

static void add_from_kit(struct strings *path, const char *kit, const char *name) {
    strings_take(path, format("%s/%s", kit, name));
}

void jvm_prepare(struct implementation *implementation) {
    struct jvm *jvm = &implementation->jvm;
    check_options(implementation->target, true);
    char *kit = home_path("jvm");
    if (!folder_has(kit, "twins.jar"))
        die("--jvm needs the JVM kit, and there is none in %s; `make jvm-kit` builds it", kit);
    if (strchr(kit, ':'))
        die("a class path cannot name %s, as it has a colon; move the suite", kit);

    struct contents found = {0};
    struct strings path = {0};
    char *entries = copy(jvm->given ? jvm->given : "");
    for (char *rest = entries, *entry; (entry = strsep(&rest, ":"));) {
        if (*entry) {
            look_into_entry(entry, &found);
            strings_include(&path, entry);
        }
    }
    if (jvm->given && path.count == 0)
        die("--classpath names no jar");
    if (jvm->given && !found.twins && !found.loaded && !may_have_an_agent(implementation->target))
        die("--classpath: %s has no class of kotlinx.coroutines, kotlin.coroutines or the twins, and --jvm has no agent, "
            "so nothing of yours would be tested. For a folder of jars, write FOLDER/*",
            jvm->given);

    /* What an optimiser made must run alone, or the kit would supply a class that it lost. */
    if (!found.twins) {
        add_from_kit(&path, kit, "probes.jar");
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
