/* A heap in an array. Each alarm has four children, which lie side by side in the cache. The
 * three places after the last hold no timer, and are never due. */
#include "timer_heap.h"

enum {
    CHILDREN = 4,
    FIRST_CAPACITY = 8
};

static void put(kont__timer_heap *self, size_t index, kont__alarm alarm) {
    self->alarms[index] = alarm;
    alarm.timer->heap_index = index;
}

/* These two move a gap in the heap to where an alarm with `deadline` belongs, and return that. */

static size_t rise(kont__timer_heap *self, size_t gap, int64_t deadline) {
    while (gap > 0) {
        size_t parent = (gap - 1) / CHILDREN;
        if (self->alarms[parent].deadline <= deadline) {
            break;
        }
        put(self, gap, self->alarms[parent]);
        gap = parent;
    }
    return gap;
}

static const kont__alarm *earlier_of(const kont__alarm *a, const kont__alarm *b) {
    return b->deadline < a->deadline ? b : a;
}

static size_t sink(kont__timer_heap *self, size_t gap, int64_t deadline) {
    for (size_t first, count = self->count; (first = gap * CHILDREN + 1) < count;) {
        const kont__alarm *child = &self->alarms[first];
        const kont__alarm *earliest =
            earlier_of(earlier_of(&child[0], &child[1]), earlier_of(&child[2], &child[3]));
        if (deadline <= earliest->deadline) {
            break;
        }
        put(self, gap, *earliest);
        gap = (size_t)(earliest - self->alarms);
    }
    return gap;
}

bool kont__timer_heap_reserve(kont__timer_heap **heap) {
    kont__timer_heap *old = *heap;
    if (old && old->count + CHILDREN <= old->capacity) {
        return true;
    }
    size_t capacity = old ? 2 * old->capacity : FIRST_CAPACITY;
    kont__timer_heap *self = kont__new(KONT__RECORD, sizeof *self + capacity * sizeof(kont__alarm));
    if (KONT__OOM(!self)) {
        return false;
    }
    self->capacity = capacity;
    if (old) {
        self->count = old->count;
        memcpy(self->alarms, old->alarms, old->count * sizeof(kont__alarm));
        kont__free(&old->object);
    }
    for (size_t i = 0; i < CHILDREN - 1; i++) {
        self->alarms[self->count + i].deadline = INT64_MAX;
    }
    *heap = self;
    return true;
}

void kont__timer_heap_add(kont__timer_heap *heap, kont__alarm alarm) {
    heap->alarms[heap->count + CHILDREN - 1].deadline = INT64_MAX;

    put(heap, rise(heap, heap->count++, alarm.deadline), alarm);
}

/* The last alarm fills the gap. */
void kont__timer_heap_remove(kont__timer_heap **heap, kont_task *timer) {
    kont__timer_heap *self = *heap;
    kont__alarm last = self->alarms[--self->count];
    self->alarms[self->count].deadline = INT64_MAX;
    if (self->count == 0) {
        kont__free(&self->object);
        *heap = NULL;
    } else if (last.timer != timer) {
        put(self, sink(self, rise(self, timer->heap_index, last.deadline), last.deadline), last);
    }
}
