#include "shell.h"

#include <stdlib.h>
#include <string.h>

struct scanner {
    const char *at;
    char *closers; /* What ends each construct that is open, from index 1: one of ' " ) ` */
    size_t depth;
};

static struct scanner scan(const char *command) {
    return (struct scanner){.at = command, .closers = allocate(strlen(command) + 1, 1)};
}

/* Moves past one character, or past two that belong together. */
static void step(struct scanner *scanner) {
    char closer = scanner->closers[scanner->depth];
    char c = *scanner->at++;
    if (c == closer) {
        scanner->depth--;
    } else if (closer == '\'') {
        return;
    } else if (c == '\\' && *scanner->at) {
        scanner->at++;
    } else if (c == '$' && *scanner->at == '(') {
        scanner->at++;
        scanner->closers[++scanner->depth] = ')';
    } else if (c == '`' || (closer != '"' && (c == '"' || c == '\''))) {
        scanner->closers[++scanner->depth] = c;
    } else if (c == '(' && closer != '"') {
        scanner->closers[++scanner->depth] = ')';
    }
}

void shell_print_with_argument(FILE *out, const char *command) {
    struct scanner scanner = scan(command);
    while (*scanner.at) {
        const char *start = scanner.at;
        char closer = scanner.closers[scanner.depth];
        if (start[0] == '{' && start[1] == '}') {
            fputs(closer == '"' ? "${1}" : closer == '\'' ? "'\"$1\"'" : "\"$1\"", out);
            scanner.at += 2;
        } else {
            step(&scanner);
            fwrite(start, 1, (size_t)(scanner.at - start), out);
        }
    }
    free(scanner.closers);
}

struct strings shell_file_command(const char *wrap, const char *command, const char *file,
                                  const char *folder) {
    struct buffer script;
    FILE *out = buffer_open(&script);
    if (wrap)
        fprintf(out, "%s ", wrap);
    shell_print_with_argument(out, command);
    struct strings argv = {0};
    strings_take(&argv, copy("/usr/bin/env"));
    strings_take(&argv, format("KCTS_OUT=%s", folder));
    strings_take(&argv, copy("/bin/sh"));
    strings_take(&argv, copy("-c"));
    strings_take(&argv, buffer_close(&script));
    strings_take(&argv, copy("sh"));
    strings_take(&argv, copy(file));
    return argv;
}

bool shell_is_compound(const char *command) {
    struct scanner scanner = scan(command);
    bool compound = false;
    for (; *scanner.at && !compound; step(&scanner)) {
        bool redirects = scanner.at > command && strchr("<>", scanner.at[-1]); /* As in 2>&1 */
        compound = scanner.depth == 0 && strchr(";&|(\n", *scanner.at) && !redirects;
    }
    free(scanner.closers);
    return compound;
}
