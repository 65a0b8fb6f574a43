/*
 * Says which entry was running, and on what stack, when the process dies in a case. What a signal
 * handler runs here allocates nothing, and takes none of the locks of the host or of stdio.
 */
#include "host.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MOST_FRAMES = 64,
    HANDLER_STACK_SIZE = 64 * 1024
};

/* Null, unless a sanitizer is in the process. It then has the faults, and the signal stacks. */
__attribute__((weak)) void
on_sanitizer_death(void (*callback)(void)) __asm__("__sanitizer_set_death_callback");

static pthread_key_t stack_key;
static atomic_long side_thread; /* the id of the case's newest thread, while that runs */

typedef struct line {
    char text[1024];
    size_t size;
} line;

static void append(line *out, const char *text) {
    while (*text && out->size < sizeof out->text - 1)
        out->text[out->size++] = *text++;
}

static void append_hex(line *out, uintptr_t number) {
    char digits[2 * sizeof number + 1] = "";
    size_t at = sizeof digits - 1;
    do
        digits[--at] = "0123456789abcdef"[number % 16];
    while (number /= 16);
    append(out, "0x");
    append(out, digits + at);
}

static void print(line *out) {
    out->text[out->size++] = '\n';
    host_write(out->text, out->size);
}

/* As backtrace_symbols_fd would, from the frame that the signal interrupted. */
static _Unwind_Reason_Code print_frame(struct _Unwind_Context *context, void *data) {
    int *printed = data;
    int interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    if (!address || (*printed == 0 && !interrupted))
        return _URC_NO_REASON;
    line out = {.size = 0};
    append(&out, "kcts: stack ");
    Dl_info module;
    if (dladdr((void *)address, &module)) {
        append(&out, module.dli_fname);
        append(&out, "(+");
        append_hex(&out, address - (uintptr_t)module.dli_fbase);
        append(&out, ")");
    } else {
        append(&out, "??");
    }
    print(&out);
    return ++*printed < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool print_stop(void) {
    if (!host_seize_output())
        return false;
    line out = {.size = 0};
    append(&out, "kcts: stopped ");
    append(&out, host_running_entry() ? host_running_entry() : "-");
    print(&out);
    return true;
}

static void on_death(void) {
    print_stop();
}

static bool pass_to(long thread) {
    return thread && syscall(SYS_tgkill, getpid(), thread, SIGTERM) == 0;
}

/* What hangs is the main thread or, if that is in no entry, the thread that it waits for. */
static bool pass_on(const siginfo_t *info) {
    if (syscall(SYS_gettid) == getpid())
        return !host_running_entry() && pass_to(side_thread);
    return info->si_code != SI_TKILL && pass_to(getpid());
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    int error = errno;
    if (number != SIGTERM || !pass_on(info)) {
        if (print_stop())
            _Unwind_Backtrace(print_frame, &(int){0});
        signal(number, SIG_DFL);
        raise(number); /* It is blocked until this returns. */
    }
    errno = error;
}

/* A runtime may have a handler of its own, as the JVM has for null pointers. */
static void handle(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){.sa_sigaction = on_signal,
                                .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaddset(&action.sa_mask, SIGTERM);
    sigaction(number, &action, NULL);
}

static void free_stack(void *memory) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_sp == memory)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(memory);
}

void host_watch_stack(void) {
    stack_t stack;
    if (on_sanitizer_death || sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    stack =
        (stack_t){.ss_sp = host_must(malloc(HANDLER_STACK_SIZE)), .ss_size = HANDLER_STACK_SIZE};
    pthread_setspecific(stack_key, stack.ss_sp);
    sigaltstack(&stack, NULL);
}

void host_watch_thread(void (*action)(void)) {
    host_watch_stack();
    long self = syscall(SYS_gettid);
    long older = atomic_exchange(&side_thread, self);
    action();
    atomic_compare_exchange_strong(&side_thread, &self, older);
}

void host_watch_process(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    int error = pthread_key_create(&stack_key, free_stack);
    if (error)
        host_give_up("cannot make a thread-local key", error);
    host_watch_stack();
    handle(SIGTERM);
    handle(SIGABRT);
    if (on_sanitizer_death)
        on_sanitizer_death(on_death);
    else
        for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
            handle(faults[i]);
    atexit(host_release_output); /* A runtime may call exit in the middle of a race. */
}
