#include "shared.h"

void end_job(k_ref job) {
    switch (k_parameter()) {
    case COMPLETE:
        (void)k_complete(job);
        break;
    case FAIL:
        (void)k_complete_exceptionally(job, k_error("error"));
        break;
    case CANCEL:
        k_cancel(job, k_cancellation("stop"));
        break;
    default:
        k_cancel(job, NULL);
    }
}

k_result ending_result(void) {
    if (k_parameter() == COMPLETE)
        return k_return(k_string("value"));
    return k_throw(k_parameter() == FAIL ? k_error("error") : k_cancellation("stop"));
}

k_ref watch(const char *kind, k_ref job) {
    return k_invoke_on_completion(job, k_logger(kind));
}

static k_result keep_cause(void *cause, const k_ref *arguments) {
    *(k_ref *)cause = k_keep(arguments[0]);
    return k_return_unit();
}

k_ref cause_of(k_ref job) {
    k_ref *cause = k_allocate(sizeof *cause);
    (void)k_invoke_on_completion(job, k_lambda_with(keep_cause, cause));
    return *cause ? *cause : k_must(k_throw(k_error("job-did-not-end-with-an-exception")));
}

k_ref log_cause(k_ref exception) {
    k_ref cause = exception ? k_cause(exception) : NULL;
    k_log_value("its-cause", cause);
    return cause;
}

static k_result log_child(void *count, const k_ref *arguments) {
    k_log_value("child", arguments[0]);
    ++*(int *)count;
    return k_return_unit();
}

void log_children(k_ref job) {
    int *count = k_allocate(sizeof *count);
    k_for_each_child(job, k_lambda_with(log_child, count));
    k_log_int("children", *count);
}

void log_suppressed(k_ref exception) {
    enum {
        MOST = 8 /* so that a broken runtime cannot keep this loop going */
    };
    for (size_t i = 0; i < MOST; i++) {
        k_ref suppressed = k_suppressed(exception, i);
        k_log_value("suppressed", suppressed);
        if (!suppressed)
            return;
    }
}

k_ref launch_parked(k_ref context) {
    return k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
}

k_ref async_parked(k_ref context) {
    return k_async(context, KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
}

static k_result logs(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        if (k_is_thrown(in))
            return in;
        k_log("body");
        return k_return(k_string("value"));
    default:
        return k_impossible_label();
    }
}

k_ref logging_block(void) {
    return k_scope_block(logs);
}

/* The receiver is the job, and f->n says whether to await it. */
static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(f->n ? k_await(k_argument(f, 0), f->self) : k_join(k_argument(f, 0), f->self));
    return f->n || k_is_thrown(in) ? in : k_return_unit();
}

void start_join(k_ref job, k_ref context) {
    k_ref function = k_function(waits, .arity = 1);
    k_log_result("join", k_start_unintercepted_or_return(function, job, k_completion(context)));
}

void start_await(k_ref deferred, k_ref context) {
    k_ref function = k_function(waits, .arity = 1, .n = true);
    k_log_result("await",
                 k_start_unintercepted_or_return(function, deferred, k_completion(context)));
}

void wait_in(k_ref context) {
    k_ref deferred = k_named("deferred", k_deferred(NULL));
    (k_parameter() == JOIN ? start_join : start_await)(deferred, context);
}

void complete_deferred(void) {
    k_log_bool("complete", k_complete_with(k_lookup("deferred"), k_return(k_string("value"))));
}

k_ref refused_job(void) {
    return k_async(k_refusing_dispatcher(), KCTS_START_LAZY, logging_block());
}
