/* A thread's interrupt flag, which runBlocking watches. */
#ifndef KONT__INTERRUPT_H
#define KONT__INTERRUPT_H

#include "event_loop.h"

struct kont_thread {
    atomic_bool is_interrupted;
    kont__spin_lock lock;   /* guards the next; before a loop's lock */
    kont__event_loop *loop; /* the one that it may be waiting in, or NULL */
};

/* Has an interrupt of this thread wake `loop`, which may be NULL. Gives the one before. */
kont__event_loop *kont__wake_on_interrupt(kont__event_loop *loop);

#endif
