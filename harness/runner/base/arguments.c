#include "arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int next_option(int argc, char **argv, const struct option *table, const char *help) {
    opterr = 0;
    int option = getopt_long(argc, argv, ":h", table, NULL);
    if (option == ':')
        die("%s needs a value; see `kcts %s --help`", argv[optind - 1], argv[0]);
    if (option == '?' && optopt > 0 && optopt < 128 && isgraph(optopt))
        die("unknown option -%c; see `kcts %s --help`", optopt, argv[0]);
    if (option == '?')
        die("bad option %s; see `kcts %s --help`", argv[optind - 1], argv[0]);
    if (option == 'h') {
        fputs(help, stdout);
        exit(STATUS_CONFORMS);
    }
    return option;
}

size_t parse_count(const char *option, const char *text, size_t limit) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value < 1 || value > limit)
        die("%s needs a whole number from 1 to %zu, not '%s'", option, limit, text);
    return (size_t)value;
}

void parse_list(const char *option, const char *text, struct strings *list) {
    if (!text[strspn(text, ", ")])
        die("%s needs a value that is not empty", option);
    strings_include_all(list, text);
}

const char *parse_word(const char *option, const char *text) {
    const char *c = text;
    while (*c && ((isascii(*c) && isalnum((unsigned char)*c)) || strchr("._+-", *c)))
        c++;
    if (*c || c == text)
        die("%s needs a word of letters, digits and ._+-, not '%s'", option, text);
    return text;
}
