/* A dispatcher that needs no dispatch, and leaves the tasks of yield to Dispatchers.Unconfined. */
#include "shared.h"

static k_result forward(void *dispatcher, const k_ref *arguments) {
    return k_dispatch(dispatcher, arguments[0], arguments[1]);
}

static k_result yields_n_times(k_frame *f, k_result in) {
    for (;;) {
        switch (f->label) {
        case 0:
            if (f->i == f->n)
                return k_return(k_int(f->i));
            f->label = 1;
            in = k_yield(f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            if (k_is_thrown(in))
                return in;
            f->i++;
            f->label = 0;
            break;
        default:
            return k_impossible_label();
        }
    }
}

static void yields_often(void) {
    k_ref completion = k_completion(k_dispatcher(k_never, forward, k_unconfined()));
    k_ref block = k_function(yields_n_times, .n = 30000);
    /* Started in place, so that the first yield finds no event loop. */
    k_result outcome = k_start_unintercepted_or_return(block, NULL, completion);
    if (!k_is_suspended(outcome))
        k_resume_with(completion, outcome);
    k_log("started");
}

static const k_case cases[] = {
    {"dispatch/yield/forwarded-to-unconfined-does-not-overflow", "DISPATCH-36", "dispatchers",
     yields_often, NULL,
     "main  completion  value 30000\n"
     "main  started\n"},
};
K_CASES(cases);
