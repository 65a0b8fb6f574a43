/* Generators: `iterator { }` and `sequence { }`.
 *
 * A generator's block has arity 1. Its receiver is the SequenceScope, an object that it passes to
 * the yield functions. A Sequence is just its block: each kont_sequence_iterator starts it anew.
 * Like Kotlin's, an iterator is for one thread at a time. */
#ifndef KONT_SEQUENCE_H
#define KONT_SEQUENCE_H

#include <kont/start.h>

typedef struct kont_iterator kont_iterator;
typedef struct kont_sequence_scope kont_sequence_scope;

/* The methods of an Iterator. */
typedef struct kont_iterator_class {
    kont_exception *(*has_next)(kont_value data, bool *has_next);
    kont_result (*next)(kont_value data);
} kont_iterator_class;

/* Makes an iterator of your own that retains `data`. `type` must outlive it. */
KONT_API kont_iterator *kont_iterator_new(const kont_iterator_class *type, kont_value data)
    KONT__NONNULL(1);

/* iterator(block): stores a new iterator in `*iterator`, and runs nothing. Releasing it frees the
 * block's frame wherever that is suspended, without resuming it. */
KONT_API kont_exception *kont_sequence_iterator(kont_function *block, kont_iterator **iterator)
    KONT__NONNULL(1, 2);

/* Iterator.hasNext. A generator runs to its next yield; what its block throws is returned here,
 * and from then on IllegalStateException is. */
KONT_API kont_exception *kont_iterator_has_next(kont_iterator *iterator, bool *has_next)
    KONT__NONNULL(1, 2);

/* Iterator.next: a value that the caller owns, or a failure. Past a generator's end, it is
 * NoSuchElementException. */
KONT_API kont_result kont_iterator_next(kont_iterator *iterator) KONT__NONNULL(1);

/* SequenceScope.yield, a suspend function. Retains `value`. */
KONT_API kont_result kont_sequence_yield(kont_sequence_scope *scope, kont_value value,
                                         kont_continuation *caller) KONT__NONNULL(1, 3);

/* SequenceScope.yieldAll, suspend functions that suspend once, unless there is nothing to yield. */
KONT_API kont_result kont_sequence_yield_all(kont_sequence_scope *scope, kont_iterator *iterator,
                                             kont_continuation *caller) KONT__NONNULL(1, 2, 3);
KONT_API kont_result kont_sequence_yield_all_sequence(kont_sequence_scope *scope,
                                                      kont_function *block,
                                                      kont_continuation *caller)
    KONT__NONNULL(1, 2, 3);

#endif
