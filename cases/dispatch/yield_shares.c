/* One coroutine yields until another on its thread has ended. If that one starves, the case hangs.
 */
#include "shared.h"

enum other {
    NEW,
    DELAYED,
    PARKED
};

static bool ended;

static k_result waits_and_ends(k_frame *f, k_result in) {
    if (f->n != NEW)
        K_SUSPEND_ONCE(f->n == DELAYED ? k_delay(1, f->self)
                                       : k_suspend_cancellable(k_park, f->self));
    ended = true;
    return in;
}

static void resume(void) {
    k_resume(k_unpark(), k_unit());
}

static k_result yields_until_ended(k_frame *f, k_result in) {
    if (f->label == 0) {
        kcts_start start = f->n == PARKED ? KCTS_START_UNDISPATCHED : KCTS_START_DEFAULT;
        (void)k_launch(k_context_of(f->self), start, k_scope_block(waits_and_ends, .n = f->n));
        f->label = 1;
    }
    while (k_is_value(in) && !ended) {
        if (f->n == PARKED && ++f->i == 3)
            k_on_thread("thread1", resume);
        in = k_yield(f->self);
    }
    return in;
}

static void beside(const char *kind, enum other other, k_ref context) {
    ended = false;
    k_ref block = k_scope_block(yields_until_ended, .n = (int)other);
    k_must(k_run_blocking(context, block));
    k_log_bool(kind, ended);
}

static void beside_each(k_ref context) {
    beside("new", NEW, context);
    beside("delayed", DELAYED, context);
    beside("resumed", PARKED, context);
}

static void in_run_blocking(void) {
    beside_each(NULL);
}

static void on_single_thread(void) {
    k_ref single = k_single_thread();
    beside_each(single);
    k_close(single);
}

static const char none_starves[] =
    "main  new      true\n"
    "main  delayed  true\n"
    "main  resumed  true\n";

static const k_case cases[] = {
    {"dispatch/yield/shares-the-blocked-thread", "DISPATCH-40",
     "context threads cancellable dispatchers delay builders blocking timers", in_run_blocking,
     NULL, none_starves},
    {"dispatch/yield/shares-a-single-thread", "DISPATCH-40",
     "context threads cancellable dispatchers delay builders executors blocking timers",
     on_single_thread, NULL, none_starves},
};
K_CASES(cases);
