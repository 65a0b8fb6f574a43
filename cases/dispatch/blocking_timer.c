/* runBlocking on the thread that ends a delay, which may have an event loop already. */
#include "shared.h"

static int first_thread, blocked_thread;

static k_result compare_threads(k_ref context) {
    (void)context;
    return k_return(k_bool(k_thread_id() == blocked_thread));
}

/* A delay that ends before its caller has suspended returns on the same thread. */
static k_result blocks_after_a_delay(k_frame *f, k_result in) {
    while (!k_is_thrown(in) && k_thread_id() == first_thread) {
        in = k_delay(1, f->self);
        if (k_is_suspended(in))
            return in;
    }
    if (k_is_thrown(in))
        return in;
    blocked_thread = k_thread_id();
    return k_run_blocking(NULL, scope_block_of(compare_threads));
}

static void on_the_timer_thread(void) {
    first_thread = k_thread_id();
    k_must(k_start_coroutine(k_function(blocks_after_a_delay), NULL, signalling_completion(NULL)));
    k_await_signal("done");
}

static const k_case cases[] = {
    {"dispatch/blocking/on-the-timer-thread", "DISPATCH-24 DISPATCH-25",
     "create context threads delay blocking timers", on_the_timer_thread, NULL,
     "runtime  completion  value true\n"},
};
K_CASES(cases);
