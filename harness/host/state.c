/* The life of a case: its begin, its rounds, its end. */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const k_case *_Atomic current;
static atomic_uint generation;
static atomic_int callbacks_running;
static jmp_buf after_the_scenario;
static bool is_clearing_up, has_left_a_case;

/* Null, unless LeakSanitizer is in the process. */
__attribute__((weak)) void leak_check(void) __asm__("__lsan_do_leak_check");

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
    if (host_from.end_sequence)
        host_from.end_sequence();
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

static void end_case(void) {
    reset();
    if (host_from.end_case)
        host_from.end_case();
}

static bool is_sweep(void) {
    return strncmp(current->id, "sweep/", strlen("sweep/")) == 0;
}

static void clear_up(void) {
    callbacks_running = 0;
    is_clearing_up = has_left_a_case = true;
    host_run_entry(NULL);
    host_reset_events();
    if (host_from.unwind)
        host_from.unwind(true);
    if (is_sweep())
        host_clear_up_sweep();
    end_case();
    is_clearing_up = false;
}

bool host_has_left_a_case(void) {
    return has_left_a_case;
}

bool host_run_case(const char *needs, const k_case *row) {
    if (!host_permit(needs))
        return false;
    current = row;
    host_begin_trace();
    host_print_bound(true, row->id);
    if (setjmp(after_the_scenario))
        return true;
    if (host_from.begin_case)
        host_from.begin_case(row->id);
    row->scenario();
    end_case();
    host_print_bound(false, row->id);
    return true;
}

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

/* A jump must pass over no frame of a runtime, and leave nothing that acts by itself or counts as a
 * leak. Under the bridge, the stack has only our own frames. */
static bool can_go_on(void) {
    static const k__capability lasting[] = {k__capability_threads, k__capability_timers,
                                            k__capability_probes, k__capability_uncaught,
                                            k__capability_destructors};
    bool can = host_from.unwind || (callbacks_running == 0 && !leak_check &&
                                    !getenv("KCTS_WRAPPED") && !host_is_holding_output());
    for (size_t i = 0; i < sizeof lasting / sizeof *lasting; i++)
        can &= !host_permits(lasting[i]);
    return can && !is_clearing_up && strcmp(host_thread_name(), "main") == 0;
}

void host_end_unsupported(const char *entry, const char *refused) {
    if (!is_clearing_up)
        host_tell_sweep_of_lack(entry, *refused && callbacks_running == 0);
    char line[2 * HOST_DETAIL_SIZE];
    snprintf(line, sizeof line, "kcts: unsupported %s%s%.200s\n", entry, *refused ? " " : "",
             refused);
    for (char *at = line; at[1]; at++) /* A driver's words stay on this line. */
        if ((unsigned char)*at < ' ')
            *at = ' ';
    if (!can_go_on())
        exit_with("%s", line);
    if (is_sweep())
        host_break_off_sweep();
    host_print_ending(line);
    clear_up(); /* A sweep has its tables on the stack that the jump ends. */
    longjmp(after_the_scenario, 1);
}

void host_end_invalid(const char *entry, const char *text) {
    exit_with("kcts: invalid %s %s\n", entry, text);
}

void host_give_up(const char *what, int error) {
    host_seize_output();
    fprintf(stderr, "kcts-host: %s: %s\n", what, strerror(error));
    _exit(2);
}
