/* What a thread has of its own: the queue of Dispatchers.Unconfined, and the event loop that its
 * runBlocking calls share. */
#ifndef KONT__THREAD_LOOP_H
#define KONT__THREAD_LOOP_H

#include "event_loop.h"

/* Returns false if this thread is already running unconfined tasks. */
bool kont__unconfined_enter(void);

/* Runs the tasks that have been pushed since, and ends what kont__unconfined_enter began. */
void kont__unconfined_leave(void);

void kont__unconfined_push(kont_task *task);
bool kont__unconfined_has_tasks(void);

/* This thread's event loop, borrowed until the matching leave, or NULL without memory. */
kont__event_loop *kont__thread_loop_enter(void);
void kont__thread_loop_leave(void);

/* Has runBlocking on this thread serve `loop`, which is never freed, and not stop it. */
void kont__thread_loop_adopt(kont__event_loop *loop);

/* Runs this thread's tasks until `*done`. Whoever sets that wakes the loop afterwards. Returns
 * false if it was interrupted first. */
bool kont__thread_loop_run(const atomic_bool *done);

#endif
