/* Known-failures files: on each line a pattern, how its cases fail, and a comment after #. */
#ifndef KCTS_RUNNER_KNOWN_H
#define KCTS_RUNNER_KNOWN_H

#include "catalog.h"

enum {
    KNOWN_SIZE_LIMIT = 1 << 20
};

struct known_line {
    char *text;    /* As written, with its line end. */
    char *pattern; /* Null on a blank line or a comment. */
    char *manner;  /* See manner.h; may be empty. */
    char *comment; /* On this line, without the #; may be empty. */
    char *reason;  /* The comment, or else the comment lines above this group of patterns. */
    size_t matches;
};

/* Zeroed, it lists nothing. */
struct known {
    struct known_line *lines;
    size_t count;
    size_t *line_of; /* For each case, the number of the line that lists it, or 0. */
};

/* Fills a zeroed list. Returns null, or else the line's number and what is wrong with it,
 * which the caller frees. */
char *known_parse(struct known *known, const struct catalog *catalog, const char *bytes,
                  size_t size);
/* Dies if the file cannot be read or parsed. */
void known_load(struct known *known, const struct catalog *catalog, const char *path);
void known_free(struct known *known);

/* The line that lists the case with this index, or null. */
const struct known_line *known_find(const struct known *known, size_t index);

#endif
