/* The life of a case: its begin, its rounds, its end. */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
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

void host_count_callbacks(int change) {
    callbacks_running += change;
}

static void reset(void) {
    /* A thread of the runtime may still be on its way out of the callback that ended the wait. */
    while (callbacks_running > 0)
        sched_yield();
    generation++;
    host_reset_frames();
    host_reset_signals();
    host_reset_thread_local();
    (void)k_drop_all_but(NULL);
}

const char *host_plan(void) {
    return current->expected;
}

void host_end_sequence(void) {
    reset();
}

void k_end_round(void) {
    reset();
    host_print("kcts: round\n");
}

bool host_run_case(const char *needs, const k_case *row) {
    if (!host_permit(needs))
        return false;
    current = row;
    host_begin_trace();
    host_print_bound(true, row->id);
    row->scenario();
    reset();
    host_print_bound(false, row->id);
    return true;
}

/* Null, unless LeakSanitizer is in the process. */
__attribute__((weak)) void leak_check(void) __asm__("__lsan_do_leak_check");

/* A twin would unwind to its end. C cannot, so the runner starts a new host for the next case. */
__attribute__((format(printf, 1, 2))) _Noreturn static void exit_with(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    host_seize_output();
    vdprintf(STDOUT_FILENO, format, arguments);
    va_end(arguments);
    if (leak_check) /* _exit would skip it, and so acquit the cases before this one. */
        leak_check();
    _exit(0);
}

void host_abandon(const char *kind, const char *detail) {
    exit_with("kcts: event %s %s%s%s\nkcts: end %s\n", host_thread_name(), kind, *detail ? " " : "",
              detail, current->id);
}

void host_end_unsupported(const char *entry) {
    exit_with("kcts: unsupported %s\n", entry);
}

void host_end_invalid(const char *entry, const char *text) {
    exit_with("kcts: invalid %s %s\n", entry, text);
}

void host_give_up(const char *what, int error) {
    host_seize_output();
    fprintf(stderr, "kcts-host: %s: %s\n", what, strerror(error));
    _exit(2);
}
