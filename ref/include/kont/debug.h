/* Finding a program's mistakes. Since 1.1. This header is optional: kont.h leaves it out. */
#ifndef KONT_DEBUG_H
#define KONT_DEBUG_H

#include <kont/value.h>
#include <stdio.h>

/* Has the library keep a list of its objects from now on, and stop the program when one is used
 * after its last release. Call it while no object exists and no other thread uses the library.
 * Until then none of this costs anything. The two functions below need it. */
KONT__PLAIN_API void kont_debug_enable(void);

/* How many objects exist, the library's own included. After kont_shutdown, those are the ones that
 * the program still holds or has leaked. */
KONT_API size_t kont_debug_live_objects(void);

/* Writes the tree of the jobs that are not complete: the class, name and state of each, and its
 * frames, innermost first. Coroutines that have no job are listed too. Other threads may go on,
 * and what they change meanwhile may or may not show. Returns false without memory, or if `out`
 * has an error. Not for a signal handler. */
KONT_API bool kont_debug_dump(FILE *out) KONT__NONNULL(1);

#endif
