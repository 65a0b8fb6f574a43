/* A task in a dispatcher's queue is all that holds a coroutine and the value that resumes it. */
#include "shared.h"

enum {
    SAFE,
    CANCELLABLE,
    YIELD
};

static k_result suspend(k_ref caller) {
    if (k_parameter() == YIELD)
        return k_yield(caller);
    if (k_parameter() == SAFE)
        return k_suspend_coroutine(k_park, caller);
    return k_suspend_cancellable(k_park, caller);
}

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(suspend(f->self));
    if (k_is_thrown(in))
        return in;
    return k_return(k_string("done"));
}

static k_ref queued_task(void) {
    lifetime_start(k_function(waits), lifetime_parking_dispatcher());
    if (k_parameter() != YIELD) {
        k_ref continuation = k_unpark();
        k_resume(continuation, lifetime_payload());
    }
    return lifetime_hold_only(k_unpark());
}

static void run(void) {
    k_must(k_run(queued_task()));
    lifetime_hold_only(NULL);
}

static void dropped(void) {
    queued_task();
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/task/of-a-resume-is-run", "LIFETIME-2 LIFETIME-10", "safe destructors dispatchers",
     run, K_WITH(SAFE),
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  completion  value \"done\"\n"
     "main  frames      0\n"},
    {"lifetime/task/of-a-resume-is-dropped", "LIFETIME-10", "safe destructors dispatchers", dropped,
     K_WITH(SAFE),
     "main  start   suspended\n"
     "main  frames  2\n"
     "main  frames  0\n"},
    {"lifetime/task/of-a-cancellable-resume-is-run", "LIFETIME-2 LIFETIME-10",
     "destructors cancellable dispatchers", run, K_WITH(CANCELLABLE),
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  completion  value \"done\"\n"
     "main  frames      0\n"},
    {"lifetime/task/of-a-cancellable-resume-is-dropped", "LIFETIME-10",
     "destructors cancellable dispatchers", dropped, K_WITH(CANCELLABLE),
     "main  start   suspended\n"
     "main  frames  2\n"
     "main  frames  0\n"},
    {"lifetime/task/of-a-yield-is-run", "LIFETIME-2 LIFETIME-10", "destructors dispatchers", run,
     K_WITH(YIELD),
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  value \"done\"\n"
     "main  frames      0\n"},
};
K_CASES(cases);
