/* The debug probes of Kotlin's standard library. */
#ifndef KONT_PROBES_H
#define KONT_PROBES_H

#include <kont/continuation.h>

typedef struct kont_probes {
    /* A coroutine is about to be created. Takes `completion`, and returns a reference to the one
     * to use: the same, or a replacement. */
    kont_continuation *(*created)(kont_continuation *completion);
    /* A resume is about to run `frame`, which is borrowed. */
    void (*resumed)(kont_continuation *frame);
    /* `frame`, which is borrowed, has suspended. It may have been resumed since. */
    void (*suspended)(kont_continuation *frame);
} kont_probes;

/* Installs all three probes for the whole process, or removes them if `probes` is NULL.
 * The struct must outlive every call that may use it. */
KONT__PLAIN_API void kont_set_probes(const kont_probes *probes);

#endif
