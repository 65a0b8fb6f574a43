/* The memory of a deque. */
#include "deque.h"

static void free_ring(kont__deque *self) {
    if (self->ring) {
        kont__free(&self->ring->object);
    }
}

bool kont__deque_grow(kont__deque *self) {
    size_t capacity = self->ring ? 2 * self->capacity : 1;
    kont__ring *ring = kont__new(KONT__RECORD, sizeof *ring + capacity * sizeof *ring->items);
    if (KONT__OOM(!ring)) {
        return false;
    }
    for (size_t i = 0; i < self->count; i++) {
        ring->items[i] = *kont__deque_at(self, i);
    }
    free_ring(self);
    *self = (kont__deque){ring, capacity, 0, self->count};
    return true;
}

void kont__deque_destroy(kont__deque *self) {
    while (self->count > 0) {
        kont_value_release(kont__deque_take_first(self));
    }
    free_ring(self);
}
