/* Values that a careless runtime takes for something of its own. */
#include "shared.h"

static k_ref value;

static k_result resume_with_value(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(value));
}

static void pass_inside_block(k_ref passed) {
    value = passed;
    start_cancellable(NULL, resume_with_value);
}

static void pass_through_queue(k_ref passed) {
    start_cancellable(k_queue_dispatcher("queue"), k_park);
    k_resume(k_unpark(), passed);
    k_run_all();
}

static void equals_inside_block(void) {
    pass_inside_block(k_touchy());
    pass_inside_block(k_liar());
}

static void equals_through_queue(void) {
    pass_through_queue(k_touchy());
    pass_through_queue(k_liar());
}

static void exceptions(void) {
    pass_inside_block(k_error("error"));
    pass_through_queue(k_cancellation("stop"));
}

static void own_continuation(void) {
    start_cancellable(NULL, k_park);
    k_ref continuation = k_named("continuation", k_unpark());
    k_resume(continuation, continuation);
    k_log_continuation_state("state", continuation);
}

static const k_case cases[] = {
    {"cancellable/values/equals-is-not-asked-inside-block", "CANCELLABLE-3 RESULT-9",
     "equality cancellable", equals_inside_block, NULL,
     "main  start  value touchy\n"
     "main  start  value liar\n"},
    {"cancellable/values/equals-is-not-asked-by-the-task", "CANCELLABLE-1 RESULT-9",
     "equality cancellable dispatchers", equals_through_queue, NULL,
     "main  start       suspended\n"
     "main  completion  value touchy\n"
     "main  start       suspended\n"
     "main  completion  value liar\n"},
    {"cancellable/values/exception-is-returned", "CANCELLABLE-1", "cancellable dispatchers",
     exceptions, NULL,
     "main  start       value error\n"
     "main  start       suspended\n"
     "main  completion  value stop\n"},
    {"cancellable/values/own-continuation-is-returned", "CANCELLABLE-1 CANCELLABLE-2",
     "cancellable", own_continuation, NULL,
     "main  start       suspended\n"
     "main  completion  value continuation\n"
     "main  state       completed\n"},
};
K_CASES(cases);
