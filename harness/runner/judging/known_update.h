/* Rewriting a known-failures file. */
#ifndef KCTS_RUNNER_KNOWN_UPDATE_H
#define KCTS_RUNNER_KNOWN_UPDATE_H

#include "known.h"

/* What the file should say of one case. Zeroed, what it says now. */
struct standing {
    bool passes;  /* It should list the case no longer. */
    char *manner; /* If set, it should list the case so. */
    size_t cause; /* For a new line: its cause's number in the list, from 1, or 0 if it has none. */
};

/* The file's new text, given one standing a case. The caller frees it. */
char *known_updated(const struct known *known, const struct catalog *catalog,
                    const struct standing *standings, const struct strings *causes);

#endif
