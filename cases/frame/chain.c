/* One resume climbs the chain of frames: inner, middle, outer, and then the completion. */
#include "shared.h"

/* What the middle frame does once the inner one has finished. */
enum {
    ADDS,
    THROWS,
    RECOVERS,
    SUSPENDS
};

static k_result inner(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("inner", in.handle);
    return k_return(k_int(k_as_int(in.handle) + 1));
}

static k_result middle(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_call(inner, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_log_result("middle", in);
        if (k_parameter() == THROWS)
            return k_throw(k_error("own"));
        if (k_parameter() == RECOVERS)
            return k_return(k_int(0));
        if (k_parameter() == ADDS)
            return k_is_thrown(in) ? in : k_return(k_int(k_as_int(in.handle) + 1));
        f->label = 2;
        return k_suspend_unintercepted_or_return(k_park, f->self);
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static k_result outer(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_call(middle, 0, f->self));
    k_log_result("outer", in);
    return in;
}

static void with_value(void) {
    start(outer, k_completion(NULL));
    resume_parked(k_return(k_int(1)));
}

static void with_exception(void) {
    start(outer, k_completion(NULL));
    resume_parked(k_throw(k_error("boom")));
}

static void in_two_steps(void) {
    with_value();
    resume_parked(k_return(k_int(10)));
}

static const k_case cases[] = {
    {"frame/chain/each-result-goes-to-the-caller", "FRAME-4", "core", with_value, K_WITH(ADDS),
     "main  start       suspended\n"
     "main  inner       1\n"
     "main  middle      value 2\n"
     "main  outer       value 3\n"
     "main  completion  value 3\n"
     "main  resume      returned\n"},
    {"frame/chain/exception-visits-every-frame", "FRAME-4 FRAME-5", "core", with_exception,
     K_WITH(ADDS),
     "main  start       suspended\n"
     "main  middle      thrown boom\n"
     "main  outer       thrown boom\n"
     "main  completion  thrown boom\n"
     "main  resume      returned\n"},
    {"frame/chain/value-turns-into-exception", "FRAME-5", "core", with_value, K_WITH(THROWS),
     "main  start       suspended\n"
     "main  inner       1\n"
     "main  middle      value 2\n"
     "main  outer       thrown own\n"
     "main  completion  thrown own\n"
     "main  resume      returned\n"},
    {"frame/chain/exception-turns-into-value", "FRAME-4", "core", with_exception, K_WITH(RECOVERS),
     "main  start       suspended\n"
     "main  middle      thrown boom\n"
     "main  outer       value 0\n"
     "main  completion  value 0\n"
     "main  resume      returned\n"},
    {"frame/chain/stops-at-a-new-suspension", "FRAME-6", "core", in_two_steps, K_WITH(SUSPENDS),
     "main  start       suspended\n"
     "main  inner       1\n"
     "main  middle      value 2\n"
     "main  resume      returned\n"
     "main  outer       value 10\n"
     "main  completion  value 10\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
