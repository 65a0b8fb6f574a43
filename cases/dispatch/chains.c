/*
 * Chains of coroutines that need no dispatch. Each link wakes the next, in one of four ways. Short
 * ones come first, so that a trace shows each way before it is cut off.
 */
#include "shared.h"

enum {
    FEW = 3,
    MANY = 30000
};

static enum way {
    START,
    RESUME,
    RESUME_CANCELLABLE,
    CANCEL
} way;
static int length, woken;
static k_ref link_block, completion, stop;

static void wake_next(void) {
    if (woken == length)
        return;
    if (way == START)
        k_must(k_start_coroutine(link_block, NULL, completion));
    else if (way == CANCEL)
        (void)k_cancel_continuation(k_unpark(), stop);
    else
        k_resume(k_unpark(), NULL);
}

static k_result links(k_frame *f, k_result in) {
    if (way != START)
        K_SUSPEND_ONCE(way == RESUME ? k_suspend_coroutine(k_park, f->self)
                                     : k_suspend_cancellable(k_park, f->self));
    woken++;
    wake_next();
    return k_return_unit();
}

static k_result rethrow(k_result result) {
    return result;
}

static void run_chain(const char *kind, enum way chosen) {
    way = chosen;
    woken = 0;
    for (int i = 0; way != START && i < length; i++)
        k_must(k_start_coroutine(link_block, NULL, completion));
    wake_next();
    k_log_int(kind, woken);
}

static void run_chains(int chosen_length) {
    length = chosen_length;
    run_chain("started", START);
    run_chain("resumed", RESUME);
    run_chain("resumed-cancellable", RESUME_CANCELLABLE);
    run_chain("cancelled", CANCEL);
}

static void in_each_way(k_ref dispatcher) {
    link_block = k_function(links);
    completion = k_continuation(dispatcher, rethrow);
    stop = k_cancellation("stop");
    run_chains(FEW);
    run_chains(MANY);
}

static void on_unconfined(void) {
    in_each_way(k_unconfined());
}

static void on_own_dispatcher(void) {
    in_each_way(k_dispatcher(k_never, keep_task, NULL));
}

static const char all_links_run[] =
    "main  started              3\n"
    "main  resumed              3\n"
    "main  resumed-cancellable  3\n"
    "main  cancelled            3\n"
    "main  started              30000\n"
    "main  resumed              30000\n"
    "main  resumed-cancellable  30000\n"
    "main  cancelled            30000\n";

static const k_case cases[] = {
    {"dispatch/chains/unconfined", "DISPATCH-10", "create safe cancellable dispatchers",
     on_unconfined, NULL, all_links_run},
    {"dispatch/chains/dispatcher-that-is-not-needed", "DISPATCH-38",
     "create safe cancellable dispatchers", on_own_dispatcher, NULL, all_links_run},
};
K_CASES(cases);
