/* Cuts a stream of bytes into lines, in bounded memory. */
#ifndef KCTS_RUNNER_LINES_H
#define KCTS_RUNNER_LINES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    LINE_LIMIT = 16384,
    LINE_OVERLAP = 16 /* A longer line comes in pieces, and no word this short is lost between. */
};

struct line {
    const char *
        text; /* Clean (see text_clean), without its line end and colours; valid during the call. */
    bool garbled; /* Bytes were escaped, or it is a piece of a line past LINE_LIMIT. */
};

typedef void line_handler(void *data, const struct line *line);

/* Set `handler` and `data`, and zero the rest. */
struct lines {
    line_handler *handler;
    void *data;
    size_t length;
    bool overflowed;
    char pending[LINE_LIMIT];
};

void lines_feed(struct lines *lines, const char *bytes, size_t size);
/* Delivers a last line that has no line feed. */
void lines_finish(struct lines *lines);

#endif
