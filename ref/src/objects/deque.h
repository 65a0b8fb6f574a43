/* A ring of values that grows: the buffer of a channel or of a shared flow. It owns the values. */
#ifndef KONT__DEQUE_H
#define KONT__DEQUE_H

#include "object.h"

typedef struct kont__ring {
    kont__object object;
    kont_value items[];
} kont__ring;

/* All zeros make an empty one. */
typedef struct kont__deque {
    kont__ring *ring;
    size_t capacity; /* 0, or a power of two */
    size_t first;
    size_t count;
} kont__deque;

/* Doubles the capacity. Returns false without memory. */
bool kont__deque_grow(kont__deque *self);

void kont__deque_destroy(kont__deque *self);

static inline kont_value *kont__deque_at(const kont__deque *self, size_t index) {
    return &self->ring->items[(self->first + index) & (self->capacity - 1)];
}

/* Makes room for one more. Returns false without memory. */
static inline bool kont__deque_reserve(kont__deque *self) {
    return self->count < self->capacity || kont__deque_grow(self);
}

/* Retains `value`, for which there must be room. */
static inline void kont__deque_push(kont__deque *self, kont_value value) {
    *kont__deque_at(self, self->count++) = kont_value_retain(value);
}

/* These two move a value out. */

static inline kont_value kont__deque_take_first(kont__deque *self) {
    kont_value value = *kont__deque_at(self, 0);
    self->first++;
    self->count--;
    return value;
}

static inline kont_value kont__deque_take_last(kont__deque *self) {
    return *kont__deque_at(self, --self->count);
}

#endif
