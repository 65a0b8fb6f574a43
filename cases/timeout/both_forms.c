/* Each scenario is played with withTimeout, and then with withTimeoutOrNull. */
#include "shared.h"

typedef struct call {
    int form;
    int64_t limit;
    k_ref block;
    const char *kind; /* what its outcome is logged as; or NULL */
} call;

static k_result calls_and_logs(k_frame *f, k_result in) {
    const call *self = f->data;
    K_SUSPEND_ONCE(self->form == OR_NULL ? k_with_timeout_or_null(self->limit, self->block, f->self)
                                         : k_with_timeout(self->limit, self->block, f->self));
    if (self->kind)
        k_log_ending(self->kind, in);
    return k_return_unit();
}

/* Gives the caller's job, which is a child of `job`. */
static k_ref start(k_ref job, call values) {
    call *captured = k_allocate(sizeof *captured);
    *captured = values;
    k_ref caller = k_launch(k_timed_scope_of(job), KCTS_START_UNDISPATCHED,
                            k_scope_block(calls_and_logs, .data = captured));
    k_run_all();
    return caller;
}

static k_ref block_of(k_code code) {
    return k_function_of(K_IN_SCOPE, code);
}

static void pass(int64_t milliseconds) {
    k_advance(milliseconds);
    k_run_all();
}

static void expire_at_the_limit(void) {
    int64_t limit = k_parameter() ? (INT64_C(1) << 32) + 2 : 1;
    for (int form = THROWING; form <= OR_NULL; form++) {
        k_ref caller = start(NULL, (call){form, limit, block_of(k_steps(s_stall())), "call"});
        pass(limit - 1);
        k_log("nearly");
        pass(1);
        k_log_job_state("caller", caller);
    }
}

static void smallest_limit(void) {
    for (int form = THROWING; form <= OR_NULL; form++) {
        k_ref caller = start(NULL, (call){form, INT64_MIN, acting(give_result), "call"});
        k_log_job_state("caller", caller);
    }
}

static k_result watches_its_job(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        k_invoke_on_completion(k_get(k_context_of(f->self), k_job_key()), k_logger("cause")),
        k_suspend_cancellable(k_park, f->self));
    return in;
}

static void cancel_with_a_timeout(void) {
    for (int form = THROWING; form <= OR_NULL; form++) {
        start(NULL, (call){form, 100, k_scope_block(watches_its_job), NULL});
        pass(100);
    }
}

static void cancelled_caller(void) {
    for (int form = THROWING; form <= OR_NULL; form++) {
        k_ref before = k_job(NULL), inside = k_job(NULL), meanwhile = k_job(NULL);
        k_cancel(before, NULL);
        start(before, (call){form, 100, block_of(k_steps(s_value(k_int(1)))), "before"});
        start(inside,
              (call){form, 100, block_of(k_steps(s_cancel(inside), s_value(k_int(1)))), "inside"});
        start(meanwhile, (call){form, 100, block_of(k_steps(s_stall())), "meanwhile"});
        k_cancel(meanwhile, NULL);
        k_run_all();
    }
}

static void failure_cancels_the_rest(void) {
    k_code fails = k_steps(s_yield(), s_throw("error"));
    k_code waits = k_steps(s_log_ending("waiter", k_steps(s_stall())));
    for (int form = THROWING; form <= OR_NULL; form++) {
        k_code child = k_parameter() ? fails : waits, block = k_parameter() ? waits : fails;
        k_code both = k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED, child), s_repeat(1, block));
        k_log_job_state("caller", start(NULL, (call){form, 100, block_of(both), "call"}));
    }
}

static void wait_for_a_slow_child(void) {
    k_code cleanup = k_steps(s_with_context(k_non_cancellable(), k_steps(s_delay(50))),
                             k_parameter() ? s_throw("error") : s_log("cleanup"));
    k_code block =
        k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_finally(k_steps(s_stall()), cleanup))),
                s_stall());
    for (int form = THROWING; form <= OR_NULL; form++) {
        start(NULL, (call){form, 100, block_of(block), "call"});
        pass(100);
        k_log("expired");
        pass(50);
    }
}

#define TWICE(log) log log

static const char at_the_limit[] =
    "main  nearly\n"
    "main  call    thrown TimeoutCancellationException#1\n"
    "main  caller  completed\n"
    "main  nearly\n"
    "main  call    value null\n"
    "main  caller  completed\n";

static const char fails_as_a_whole[] = TWICE(
    "main  waiter  cancelled\n"
    "main  call    thrown error\n"
    "main  caller  completed\n");

#define NEEDS "context cancellable dispatchers delay timeouts jobs builders"

static const k_case cases[] = {
    {"timeout/both-forms/expire-at-a-limit-of-one", "TIMEOUT-5 TIMEOUT-6", NEEDS,
     expire_at_the_limit, K_WITH(false), at_the_limit},
    {"timeout/both-forms/expire-at-a-limit-over-32-bits", "TIMEOUT-5 TIMEOUT-6", NEEDS,
     expire_at_the_limit, K_WITH(true), at_the_limit},
    {"timeout/both-forms/smallest-limit-leaves-the-caller-active", "TIMEOUT-7",
     "context dispatchers delay timeouts jobs builders", smallest_limit, NULL,
     "main  call    thrown TimeoutCancellationException#1\n"
     "main  caller  completed\n"
     "main  call    value null\n"
     "main  caller  completed\n"},
    {"timeout/both-forms/cancel-their-scope-with-a-timeout", "TIMEOUT-5", NEEDS,
     cancel_with_a_timeout, NULL,
     "main  cause  TimeoutCancellationException#1\n"
     "main  cause  TimeoutCancellationException#2\n"},
    {"timeout/both-forms/throw-to-a-cancelled-caller", "TIMEOUT-13", NEEDS, cancelled_caller, NULL,
     TWICE("main  before     cancelled\n"
           "main  inside     cancelled\n"
           "main  meanwhile  cancelled\n")},
    {"timeout/both-forms/failing-block-cancels-its-child", "TIMEOUT-3 TIMEOUT-1", NEEDS,
     failure_cancels_the_rest, K_WITH(false), fails_as_a_whole},
    {"timeout/both-forms/failing-child-cancels-the-block", "TIMEOUT-3", NEEDS,
     failure_cancels_the_rest, K_WITH(true), fails_as_a_whole},
    {"timeout/both-forms/wait-for-a-slow-child", "TIMEOUT-3 TIMEOUT-8", NEEDS,
     wait_for_a_slow_child, K_WITH(false),
     "main  expired\n"
     "main  cleanup\n"
     "main  call     thrown TimeoutCancellationException#1\n"
     "main  expired\n"
     "main  cleanup\n"
     "main  call     value null\n"},
    {"timeout/both-forms/throw-a-late-failure-of-a-child", "TIMEOUT-3 TIMEOUT-8", NEEDS,
     wait_for_a_slow_child, K_WITH(true),
     TWICE("main  expired\n"
           "main  call     thrown error\n")},
};
K_CASES(cases);
