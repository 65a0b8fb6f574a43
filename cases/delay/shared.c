#include "shared.h"

typedef struct captured {
    int64_t milliseconds;
    const char *name; /* or NULL */
} captured;

static k_result delays(k_frame *f, k_result in) {
    const captured *values = f->data;
    K_SUSPEND_ONCE(k_delay(values->milliseconds, f->self));
    if (k_is_value(in) && values->name)
        k_log(values->name);
    return k_is_thrown(in) ? in : k_return_unit();
}

static captured *capture(int64_t milliseconds, const char *name) {
    captured *values = k_allocate(sizeof *values);
    *values = (captured){milliseconds, name};
    return values;
}

k_ref delaying(int64_t milliseconds) {
    return k_function(delays, .data = capture(milliseconds, NULL));
}

k_ref launch_timer(k_ref context, int64_t milliseconds, const char *name) {
    return k_launch(context, KCTS_START_UNDISPATCHED,
                    k_scope_block(delays, .data = capture(milliseconds, name)));
}

void start_delaying(k_ref context, k_ref function) {
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(context)));
}

void stop_job(k_ref job) {
    k_cancel(job, k_cancellation("stop"));
}

static k_result acts_in_scope(k_frame *f, k_result in) {
    k_block *const *action = f->data;
    return k_is_thrown(in) ? in : (*action)(k_context_of(f->self));
}

k_ref loop_block(k_block *action) {
    k_block **held = k_allocate(sizeof *held);
    *held = action;
    return k_scope_block(acts_in_scope, .data = held);
}

static int64_t began;

static k_result log_when_started(k_result result) {
    bool waited = k_now() - began >= (int64_t)SHORT * K_MILLISECOND;
    k_await_signal("started");
    k_log_result("completion", result);
    k_log_bool("waited", waited);
    k_signal("done");
    return k_return_unit();
}

bool start_short_delay(k_ref context) {
    k_ref completion = k_continuation(context, log_when_started);
    k_result started;
    int tries = 0;
    do {
        began = k_now();
        started = k_start_unintercepted_or_return(delaying(SHORT), NULL, completion);
    } while (k_is_value(started) && ++tries < 200);
    k_log_result("start", started);
    k_signal("started");
    return k_is_suspended(started);
}

k_ref dispatching(k_closure *dispatch) {
    return k_dispatcher(k_always, dispatch, NULL);
}

k_result hand_over_task(void *data, const k_ref *arguments) {
    (void)data;
    (void)k_named("task", arguments[1]);
    k_signal("done");
    return k_return_unit();
}
