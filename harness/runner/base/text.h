/* Making a stranger's bytes safe to show, and laying text out. */
#ifndef KCTS_RUNNER_TEXT_H
#define KCTS_RUNNER_TEXT_H

#include "util.h"

/* Selects UTF-8, whatever the user's locale. Call it before the functions below. */
void text_setup(void);

/* A copy fit for a terminal, JSON and XML: control characters other than the tab, line
 * separators, and bytes that are not UTF-8, become \xNN.
 * So the copy has the same length only if it is the same. */
char *text_clean(const char *bytes, size_t length);

/* A copy of clean text, cut to at most `limit` bytes and an ellipsis. */
char *text_shorten(const char *text, size_t limit);

/* Columns that clean text takes on a terminal. */
size_t text_width(const char *text);

/* Strips blanks and line ends from both ends, in place. */
char *text_trim(char *text);

/* Trims it, and makes each run of blanks, no-break spaces among them, one space, in place. */
char *text_squeeze(char *text);

/* Takes the text, and returns it with `with` in place of every `part`, which is not empty. */
char *text_replace(char *text, const char *part, const char *with);

/* Prints each line of the text after the prefix. */
void print_indented(FILE *out, const char *prefix, const char *text);
/* Prints a paragraph, filled, with the prefix on each line. */
void print_wrapped(FILE *out, const char *prefix, const char *text);
/* Prints a word as sh must be given it. */
void print_quoted(FILE *out, const char *word);

/* Escape sequences, or empty strings where colour is unwanted. */
struct style {
    const char *bold, *dim, *red, *green, *yellow, *reset;
};

extern const struct style plain_style;
/* Whether the stream is a terminal that can redraw a line. */
bool is_terminal(FILE *stream);
const struct style *style_of(FILE *stream);

enum {
    EXCERPT_HEAD = 6144,
    EXCERPT_TAIL = 2048
};

/* The first and the last lines of an output of any length. Zeroed, it is empty. */
struct excerpt {
    unsigned doublings; /* Of both limits, for an output that deserves more room. */
    struct strings head;
    size_t head_size;
    char *tail; /* Whole lines, up to twice the limit. */
    size_t tail_size;
    size_t omitted;
};

void excerpt_add(struct excerpt *excerpt, const char *line);
/* The lines, each with its line feed; the caller frees them. */
char *excerpt_text(const struct excerpt *excerpt);
void excerpt_free(struct excerpt *excerpt);

#endif
