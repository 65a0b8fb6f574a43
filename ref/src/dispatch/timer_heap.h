/* The timers of an event loop, earliest first. */
#ifndef KONT__TIMER_HEAP_H
#define KONT__TIMER_HEAP_H

#include "dispatcher.h"

/* A timer is a task whose context is its event loop, and whose `is_pending` says that it is in that
 * loop's heap. Its deadline is kept here, so that sorting reads no timer. */
typedef struct kont__alarm {
    int64_t deadline; /* as kont__nanos counts */
    kont_task *timer;
} kont__alarm;

typedef struct kont__timer_heap {
    kont__object object;
    size_t count; /* never 0: the empty heap is NULL */
    size_t capacity;
    kont__alarm alarms[]; /* the first is the earliest */
} kont__timer_heap;

/* Makes room for one more timer, which must then be added. Returns false without memory. */
bool kont__timer_heap_reserve(kont__timer_heap **heap);

void kont__timer_heap_add(kont__timer_heap *heap, kont__alarm alarm);
void kont__timer_heap_remove(kont__timer_heap **heap, kont_task *timer);

#endif
