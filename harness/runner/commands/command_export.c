#include "../output/export.h"
#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help[] =
    "Usage: kcts export-kotlin DIR [PATTERN...] [OPTION...]\n"
    "Writes the Kotlin twins of the cases: as one program in DIR/program, as one\n"
    "self-contained file a case in DIR/cases, and DIR/manifest.json, which lists both.\n"
    "It changes no file that exists. A pattern is a case's id, a folder of cases, or a glob.\n"
    "\n"
    "  --format box         instead, a box() test a case, which returns \"OK\" if it passes\n"
    "  --format stdout      instead, a program a case, with a file of what it must print;\n"
    "                       both leave out the cases that only kcts can judge\n"
    "  --capabilities LIST  only twins that need no more than these, core and threads\n"
    "  --no-threads         the platform has one thread, as JavaScript has\n"
    "  --threads FILE.kt    the platform's own support for threads, in place of the JVM's\n"
    "  --subject WHAT       only cases that test the compiler, or the runtime\n"
    "  --spec ID            only cases of this requirement (a glob; repeatable)\n"
    "  --name NAME          the implementation's name in the program's hello\n"
    "  --version VERSION    and its version\n";

enum {
    CAPABILITIES = 256,
    NO_THREADS,
    THREADS,
    FORMAT,
    SUBJECT,
    SPEC,
    NAME,
    VERSION
};

static const struct option table[] = {{"capabilities", required_argument, NULL, CAPABILITIES},
                                      {"no-threads", no_argument, NULL, NO_THREADS},
                                      {"threads", required_argument, NULL, THREADS},
                                      {"format", required_argument, NULL, FORMAT},
                                      {"subject", required_argument, NULL, SUBJECT},
                                      {"spec", required_argument, NULL, SPEC},
                                      {"name", required_argument, NULL, NAME},
                                      {"version", required_argument, NULL, VERSION},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

static enum export_format parse_format(const char *name) {
    if (strcmp(name, "box") != 0 && strcmp(name, "stdout") != 0)
        die("--format needs box or stdout, not '%s'", name);
    return strcmp(name, "box") == 0 ? FORMAT_BOX : FORMAT_STDOUT;
}

/* Returns the folder. */
static const char *parse(struct export_request *request, int argc, char **argv) {
    *request = (struct export_request){.platform = {.name = "kotlin", .version = "unknown"}};
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        request->platform.no_threads |= option == NO_THREADS;
        if (option == CAPABILITIES)
            platform_name(&request->platform, optarg);
        else if (option == THREADS)
            own_threads_load(&request->platform.threads, optarg);
        else if (option == FORMAT)
            request->format = parse_format(optarg);
        else if (option == SUBJECT)
            selection_set_subject(&request->selection, optarg);
        else if (option == SPEC)
            parse_list("--spec", optarg, &request->selection.spec);
        else if (option == NAME)
            request->platform.name = parse_word("--name", optarg);
        else if (option == VERSION)
            request->platform.version = parse_word("--version", optarg);
    }
    if (optind == argc || !*argv[optind])
        die("export-kotlin needs a folder to write in; see `kcts export-kotlin --help`");
    for (int i = optind + 1; i < argc; i++)
        strings_include(&request->selection.patterns, argv[i]);
    return argv[optind];
}

static bool holds(const char *path, const char *text) {
    FILE *in = fopen(path, "re");
    if (!in)
        die("cannot read %s: %s", path, strerror(errno));
    while (*text && fgetc(in) == (unsigned char)*text)
        text++;
    bool same = !*text && fgetc(in) == EOF;
    fclose(in);
    return same;
}

/* Dies if anything but this very text is there. */
static bool is_missing(const char *path, const char *text) {
    struct stat info;
    if (lstat(path, &info) != 0) {
        if (errno != ENOENT)
            die("cannot write %s: %s", path, strerror(errno));
        return true;
    }
    if (!S_ISREG(info.st_mode) || !holds(path, text))
        die("%s exists and differs from the export, so nothing was written; "
            "remove it or choose another folder",
            path);
    return false;
}

static void create(char *path, const char *text) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            die("cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    FILE *out = fopen(path, "wxe");
    if (!out)
        die("cannot write %s: %s", path, strerror(errno));
    bool written = fputs(text, out) != EOF;
    if (fclose(out) != 0 || !written) {
        int cause = errno;
        unlink(path); /* A part of the file would make the next attempt refuse. */
        die("cannot write %s: %s", path, strerror(cause));
    }
}

static void write_all(const char *folder, const struct export *export) {
    struct strings paths = {0};
    bool *missing = allocate(export->paths.count, sizeof *missing);
    for (size_t i = 0; i < export->paths.count; i++) {
        strings_take(&paths, format("%s/%s", folder, export->paths.items[i]));
        missing[i] = is_missing(paths.items[i], export->texts.items[i]);
    }
    for (size_t i = 0; i < paths.count; i++)
        if (missing[i])
            create(paths.items[i], export->texts.items[i]);
    free(missing);
    strings_free(&paths);
}

enum status command_export(int argc, char **argv) {
    struct export_request request;
    const char *folder = parse(&request, argc, argv);
    struct export export;
    export_prepare(&export, &request);
    write_all(folder, &export);
    printf("%zu %s in %s\n", export.case_count, export.case_count == 1 ? "twin" : "twins", folder);
    if (export.left_out)
        printf("%zu left out, which only kcts can judge: manifest.json says why\n",
               export.left_out);
    export_free(&export);
    selection_free(&request.selection);
    platform_free(&request.platform);
    return STATUS_CONFORMS;
}
