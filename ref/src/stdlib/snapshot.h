/* A row of values that is filled once, and then only read: what stands for a List here. */
#ifndef KONT__SNAPSHOT_H
#define KONT__SNAPSHOT_H

#include "../objects/object.h"

typedef struct kont__snapshot {
    kont__object object;
    size_t count;
    size_t next; /* its iterator's */
    kont_value items[];
} kont__snapshot;

/* Makes an empty one, with room for `most`. */
kont__snapshot *kont__snapshot_new(size_t most);

/* Takes `value`. */
static inline void kont__snapshot_add(kont__snapshot *self, kont_value value) {
    self->items[self->count++] = value;
}

/* Takes `self`, and gives its one iterator. NULL, for no memory, passes on. */
kont_iterator *kont__snapshot_iterator(kont__snapshot *self);

#endif
