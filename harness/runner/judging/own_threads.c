#include "own_threads.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIZE_LIMIT = 1 << 20
};

/* As tools/export/single.py writes them. */
static const char begin_mark[] = "\n// The platform's threads.\n";
static const char end_mark[] = "\n// End of the platform's threads.\n";

static bool starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Without a comment or a semicolon at its end, and with single spaces. */
static char *bare(char *line) {
    char *comment = strstr(line, "//");
    if (comment)
        *comment = '\0';
    line[strcspn(line, ";")] = '\0';
    return text_squeeze(line);
}

static void split(struct own_threads *threads) {
    struct buffer body;
    FILE *out = buffer_open(&body);
    char *scratch = copy(threads->text);
    bool packaged = false;
    for (char *rest = scratch, *line; (line = strsep(&rest, "\n"));) {
        const char *words = line + strspn(line, " \t");
        if (starts(words, "package ")) {
            packaged = strcmp(bare(line), "package kcts") == 0;
        } else if (starts(words, "import ")) {
            if (!starts(bare(line), "import kcts."))
                strings_include(&threads->imports, bare(line));
        } else if (starts(words, "@file:")) {
            const char *annotation = bare(line);
            if (strchr(annotation, '(') && annotation[strlen(annotation) - 1] != ')')
                die("--threads: %s must have each @file annotation on one line", threads->path);
            strings_include(&threads->annotations, annotation);
        } else {
            fprintf(out, "%s\n", line);
        }
    }
    if (!packaged)
        die("--threads: %s lacks the line `package kcts`", threads->path);
    free(scratch);
    threads->body = buffer_close(&body);
}

void own_threads_load(struct own_threads *threads, const char *path) {
    if (threads->path)
        die("--threads may be given only once");
    size_t size = 0;
    char *bytes = file_read(path, "the file of --threads", SIZE_LIMIT, &size);
    if (strlen(bytes) != size)
        die("--threads: %s holds a NUL byte; save it as UTF-8", path);
    threads->path = path;
    threads->text = text_replace(text_replace(bytes, "\xef\xbb\xbf", ""), "\r\n", "\n");
    split(threads);
}

/* Takes the text, and returns it with `with` in place of the part from `start` to `end`. */
static char *splice(char *text, const char *start, const char *end, const char *with) {
    char *spliced = format("%.*s%s%s", (int)(start - text), text, with, end);
    free(text);
    return spliced;
}

/* A file takes an annotation once, so the arguments join those of the twin's. */
static char *annotate(char *twin, const char *annotation) {
    size_t name = strcspn(annotation, "(");
    char *opening = format("\n%.*s(", (int)name, annotation);
    const char *same = annotation[name] ? strstr(twin, opening) : NULL;
    char *added = same ? format("\n%.*s, ", (int)strlen(annotation) - 1, annotation)
                       : format("\n\n%s", annotation);
    const char *at = same ? same : strstr(twin, "\n\n");
    twin = splice(twin, at, same ? at + strlen(opening) : at, added);
    free(added);
    free(opening);
    return twin;
}

static char *import(char *twin, const char *line) {
    char *added = format("\n%s\n", line);
    const char *first = strstr(twin, "\nimport ");
    if (!strstr(twin, added))
        twin = splice(twin, first, first + 1, added);
    free(added);
    return twin;
}

char *own_threads_insert(const struct own_threads *threads, char *twin) {
    const char *begin = strstr(twin, begin_mark);
    if (!begin)
        return twin;
    const char *end = strstr(begin, end_mark);
    if (!end || !strstr(twin, "\nimport ") || !strstr(twin, "\n\n"))
        die("a twin's file belongs to another version of kcts");
    for (size_t i = 0; i < threads->imports.count; i++)
        twin = import(twin, threads->imports.items[i]);
    for (size_t i = 0; i < threads->annotations.count; i++)
        twin = annotate(twin, threads->annotations.items[i]);
    return splice(twin, strstr(twin, begin_mark) + strlen(begin_mark), strstr(twin, end_mark),
                  threads->body);
}

void own_threads_free(struct own_threads *threads) {
    free(threads->text);
    free(threads->body);
    strings_free(&threads->annotations);
    strings_free(&threads->imports);
}
