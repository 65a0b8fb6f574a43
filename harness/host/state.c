/* The life of a case: its begin, its rounds, its end. */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const k_case *_Atomic current;
static atomic_uint generation;
static atomic_int callbacks_running;

void host_lock(void) {
    pthread_mutex_lock(&lock);
}

void host_unlock(void) {
    pthread_mutex_unlock(&lock);
}

const int *k_parameters(void) {
    static const int none[] = {0};
    return current->parameters ? current->parameters : none;
}

int k_parameter(void) {
    return k_parameters()[0];
}

unsigned host_generation(void) {
    return generation;
}

void host_enter(void) {
    callbacks_running++;
}

k_result host_leave(k_result result) {
    if (result.handle)
        result.handle = host_core->retain(result.handle);
    callbacks_running--;
    return result;
}

static void reset(void) {
    /* A thread of the runtime may still be on its way out of the callback that ended the wait. */
    while (callbacks_running > 0)
        sched_yield();
    generation++;
    host_reset_frames();
    host_reset_signals();
    (void)k_drop_all_but(NULL);
}

void k_end_round(void) {
    reset();
    host_print("kcts: round\n");
}

bool host_run_case(const char *needs, const k_case *row) {
    if (!host_permit(needs))
        return false;
    current = row;
    printf("kcts: begin %s\n", row->id);
    row->scenario();
    reset();
    printf("kcts: end %s\n", row->id);
    return true;
}

/* Null, unless LeakSanitizer is in the process. */
__attribute__((weak)) void leak_check(void) __asm__("__lsan_do_leak_check");

/* A twin would unwind to its end. C cannot, so the runner starts a new host for the next case. */
void host_abandon(const char *kind, const char *detail) {
    host_release_output();
    flockfile(stdout);
    host_event(kind, detail);
    printf("kcts: end %s\n", current->id);
    if (leak_check) /* _exit would skip it, and so acquit the cases before this one. */
        leak_check();
    _exit(0);
}
