#include "../output/export.h"
#include "command.h"

#include <ctype.h>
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
    "  --capabilities LIST  only twins that need no more than these, core and threads\n"
    "  --no-threads         the platform has one thread, as JavaScript has\n"
    "  --spec ID            only cases of this requirement (a glob; repeatable)\n"
    "  --name NAME          the implementation's name in the program's hello\n"
    "  --version VERSION    and its version\n";

enum {
    CAPABILITIES = 256,
    NO_THREADS,
    SPEC,
    NAME,
    VERSION
};

static const struct option table[] = {{"capabilities", required_argument, NULL, CAPABILITIES},
                                      {"no-threads", no_argument, NULL, NO_THREADS},
                                      {"spec", required_argument, NULL, SPEC},
                                      {"name", required_argument, NULL, NAME},
                                      {"version", required_argument, NULL, VERSION},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

static const char *plain_word(const char *option, const char *text) {
    const char *c = text;
    while (*c && ((isascii(*c) && isalnum((unsigned char)*c)) || strchr("._+-", *c)))
        c++;
    if (*c || c == text)
        die("%s needs a word of letters, digits and ._+-, not '%s'", option, text);
    return text;
}

/* Returns the folder. */
static const char *parse(struct export_request *request, int argc, char **argv) {
    *request = (struct export_request){.name = "kotlin", .version = "unknown"};
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        request->platform.no_threads |= option == NO_THREADS;
        if (option == CAPABILITIES)
            platform_name(&request->platform, optarg);
        else if (option == SPEC)
            parse_list("--spec", optarg, &request->selection.spec);
        else if (option == NAME)
            request->name = plain_word("--name", optarg);
        else if (option == VERSION)
            request->version = plain_word("--version", optarg);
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
    export_free(&export);
    selection_free(&request.selection);
    strings_free(&request.platform.named);
    return STATUS_CONFORMS;
}
