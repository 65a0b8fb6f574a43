/* Folders for a user's command to build in. */
#ifndef KCTS_RUNNER_SCRATCH_H
#define KCTS_RUNNER_SCRATCH_H

#include <stdbool.h>

/* Whether the disk of $TMPDIR has no block or no file left. */
bool scratch_is_full(void);
/* The absolute path of a new, empty folder under $TMPDIR. Dies if it cannot be made. */
char *scratch_make(void);
/* Removes the folder with all in it, following no link, and frees the path. Null is allowed. */
void scratch_remove(char *path);

#endif
