/* Every thread that starts comes under the scheduler, until its last destructor has run. */
#include "explore.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <threads.h>
#include <unistd.h>

typedef struct launch {
    pthread_t handle;
    pid_t id;
    const struct launch *joiner;
    void *(*routine)(void *);
    int (*c11_routine)(void *);
    void *argument;
    int destructor_rounds;
    bool is_live;
} launch;

static launch launches[MOST_THREADS];
static pthread_key_t exit_key;
const char explore_lives = 0;

bool explore_is_alive(pid_t thread) {
    for (const launch *each = launches; each < launches + MOST_THREADS; each++)
        if (each->is_live && each->id == thread)
            return true;
    return thread == getpid();
}

/* A destructor that sets its key again is called again, after all the others. */
static void at_thread_exit(void *data) {
    launch *self = data;
    if (++self->destructor_rounds < PTHREAD_DESTRUCTOR_ITERATIONS) {
        pthread_setspecific(exit_key, self);
        return;
    }
    explore_step(SYNCHRONIZES | WRITES, &explore_lives, 1, NULL);
    self->is_live = false;
    explore_wake(self, INT_MAX);
    explore_abandon_locks();
    explore_leave_thread();
}

static void *run(void *data) {
    launch *self = data;
    explore_set_stack_top(__builtin_frame_address(0));
    explore_enter_thread((int)(self - launches));
    self->id = gettid();
    pthread_setspecific(exit_key, self);
    if (self->c11_routine)
        return (void *)(intptr_t)self->c11_routine(self->argument);
    return self->routine(self->argument);
}

static int start(pthread_t *handle, const pthread_attr_t *attributes, launch wanted) {
    static bool has_key;
    int error = has_key ? 0 : pthread_key_create(&exit_key, at_thread_exit);
    has_key = true;
    int id = explore_add_thread();
    launches[id] = wanted;
    error = error ? error : REAL(pthread_create)(handle, attributes, run, &launches[id]);
    if (error == EAGAIN || error == ENOMEM)
        explore_refuse("the system refuses a thread (error %d)", error);
    if (error) { /* It is about the attributes. */
        explore_drop_thread(id);
        return error;
    }
    launches[id].handle = *handle;
    launches[id].is_live = true;
    explore_begin_sharing();
    explore_hand_over(id);
    return 0;
}

static int await_end(launch *other, int64_t deadline, void *pc) {
    if (deadline == AT_ONCE)
        return EBUSY;
    int error = REAL(pthread_timedjoin_np)(other->handle, NULL, LONG_AGO);
    if (error != ETIMEDOUT || explore_self < 0) /* Such as: it is detached, or is this thread. */
        return error;
    const launch *self = &launches[explore_self];
    if (self->joiner == other)
        return EDEADLK;
    if (other->joiner || deadline == INVALID)
        return EINVAL;
    other->joiner = self;
    bool has_ended = explore_wait(other, deadline, "waits for a thread to end", pc);
    if (other->joiner == self) /* Else a new thread has its place. */
        other->joiner = NULL;
    return has_ended ? 0 : ETIMEDOUT;
}

static int join(pthread_t handle, void **result, int64_t deadline, void *pc) {
    explore_step(SYNCHRONIZES, &explore_lives, 1, pc);
    launch *other = launches;
    while (other < launches + MOST_THREADS &&
           !(other->is_live && pthread_equal(other->handle, handle)))
        other++;
    int error = other < launches + MOST_THREADS ? await_end(other, deadline, pc) : 0;
    if (error)
        return error;
    explore_order(&explore_lives);
    return REAL(pthread_join)(handle, result);
}

REPLACE(int, pthread_create, pthread_t *handle, const pthread_attr_t *attributes,
        void *(*routine)(void *), void *argument) {
    return start(handle, attributes, (launch){.routine = routine, .argument = argument});
}

REPLACE(int, thrd_create, thrd_t *handle, int (*routine)(void *), void *argument) {
    int error = start(handle, NULL, (launch){.c11_routine = routine, .argument = argument});
    return error ? thrd_error : thrd_success;
}

REPLACE(int, pthread_join, pthread_t handle, void **result) {
    return join(handle, result, NEVER, CALLER);
}

REPLACE(int, pthread_tryjoin_np, pthread_t handle, void **result) {
    return join(handle, result, AT_ONCE, CALLER);
}

REPLACE(int, pthread_timedjoin_np, pthread_t handle, void **result, const struct timespec *until) {
    return join(handle, result, explore_deadline(until), CALLER);
}

REPLACE(int, pthread_clockjoin_np, pthread_t handle, void **result, clockid_t clock,
        const struct timespec *until) {
    if (!explore_can_wait_on(clock))
        return EINVAL;
    return join(handle, result, explore_deadline(until), CALLER);
}

REPLACE(int, thrd_join, thrd_t handle, int *result) {
    void *returned;
    if (join(handle, &returned, NEVER, CALLER) != 0)
        return thrd_error;
    if (result)
        *result = (int)(intptr_t)returned;
    return thrd_success;
}

REPLACE(int, sched_yield, void) {
    explore_yield("yields", CALLER);
    return 0;
}

REPLACE(void, thrd_yield, void) {
    explore_yield("yields", CALLER);
}
