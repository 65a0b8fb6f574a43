/* A hundred thousand frames, each held only by the next. Freeing them by recursion would crash. */
#include "shared.h"

enum {
    LENGTH = 100000
};

enum {
    CALLERS,
    LOCALS
};

/* It suspends once more when it is resumed, so that a chain ends a frame at a time: to unwind it in
 * constant stack is not promised. */
static k_result chain_link(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
    case 1:
        f->label++;
        return k_suspend_unintercepted_or_return(k_park, f->self);
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

/* Each frame has the one before it as its completion, or as its receiver. */
static k_ref chain(void) {
    k_ref function = k_function(chain_link, .arity = 1);
    k_ref completion = k_completion(NULL);
    k_ref last = completion;
    for (int i = 0; i < LENGTH; i++) {
        if (k_parameter() == CALLERS)
            last = lifetime_suspend(function, NULL, last);
        else
            last = lifetime_suspend(function, last, completion);
    }
    return lifetime_hold_only(last);
}

static void abandoned(void) {
    chain();
    lifetime_hold_only(NULL);
}

static void finished(void) {
    k_ref continuation = chain();
    k_resume(continuation, k_int(7));
    for (int i = 0; i < LENGTH; i++)
        k_resume(k_unpark(), k_int(7));
    k_drop_all_but(continuation);
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/teardown/abandoned-callers", "LIFETIME-7", "destructors", abandoned, K_WITH(CALLERS),
     "main  frames  100000\n"
     "main  frames  0\n"},
    {"lifetime/teardown/finished-callers", "LIFETIME-7", "destructors", finished, K_WITH(CALLERS),
     "main  frames      100000\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
    {"lifetime/teardown/linked-through-locals", "LIFETIME-7", "destructors", abandoned,
     K_WITH(LOCALS),
     "main  frames  100000\n"
     "main  frames  0\n"},
};
K_CASES(cases);
