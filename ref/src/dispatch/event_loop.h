/* A queue of tasks and a heap of timers, with threads to run them. runBlocking's loop, the timer
 * thread, a single-thread context and Dispatchers.Default are each one of these. */
#ifndef KONT__EVENT_LOOP_H
#define KONT__EVENT_LOOP_H

#include "../platform/condition.h"
#include "timer_heap.h"

typedef struct kont__event_loop {
    kont__dispatcher dispatcher;

    /* The thread in runBlocking takes all the tasks of its loop, and gives most of them. So it has
     * the front of the queue to itself, and adds to that while nothing else could come first. */
    kont__task_queue own_tasks;
    _Atomic(kont_thread *)
        needs_no_lock; /* that thread, but NULL if there are `tasks` or `timers` */

    kont__mutex lock; /* guards the rest, and the timers in the heap */
    kont__condition changed;
    kont__task_queue tasks;
    kont__timer_heap *timers;
    int64_t last_now;
    unsigned threads;
    unsigned wanted_threads; /* they start when it first has work */
    unsigned idle_threads;
    bool is_waking; /* one of those has been told of a task, and has not yet looked */
    bool retired;   /* its threads end when it has no more */
} kont__event_loop;

/* event_loop.c */

kont__event_loop *kont__event_loop_new(const kont_dispatcher_class *type, unsigned threads);
void kont__event_loop_init(kont__event_loop *self, unsigned threads);

/* The `dispatch` of kont__loop_class. */
kont_exception *kont__event_loop_dispatch(kont_context *loop, kont_context *context,
                                          kont_task *task);

/* Waits for the next task. Returns NULL if there is none and `*done`. */
kont_task *kont__event_loop_take(kont__event_loop *self, const atomic_bool *done);

/* The life of one of its threads: it ends early if there is no task and `*done`. */
void kont__event_loop_work(kont__event_loop *self, const atomic_bool *done);

/* Has its threads look at their `done` again. */
void kont__event_loop_wake(kont__event_loop *self);

/* runBlocking is over: runs the queued tasks here, and leaves all later work to a new thread. */
void kont__event_loop_abandon(kont__event_loop *self);

/* Under the lock: the time; starting the threads that it lacks, which returns false if it needs one
 * and has none; and taking a timer out of the heap. */
int64_t kont__event_loop_now(kont__event_loop *self);
bool kont__event_loop_start_threads(kont__event_loop *self);
void kont__event_loop_remove_timer(kont__event_loop *self, kont_task *timer);

/* Under the lock, as is any change to `needs_no_lock`. */
static inline void kont__event_loop_exempt(kont__event_loop *self, kont_thread *thread) {
    atomic_store_explicit(&self->needs_no_lock, thread, memory_order_relaxed);
}

/* timer.c */

/* A dispatcher and a clock. */
extern const kont_dispatcher_class kont__loop_class;

/* executors.c */

/* The event loop that keeps the time for whoever has no clock. */
kont_context *kont__timer_thread(void);

/* workers.c */

/* Starts a thread that works for `loop`. Returns false if it could not. */
bool kont__worker_start(kont__event_loop *loop);

#endif
