/*
 * A wait of an hour on the runtime's own timers, which ends early. The payload is the value of the
 * waiter's job, so it lives as long as a timer holds that context.
 */
#include "shared.h"

enum {
    AN_HOUR = 3600 * 1000
};

enum {
    DELAY,
    ON_TIMEOUT
};

static void ends_with_its_job(k_ref dispatcher) {
    k_ref job = k_deferred(NULL);
    const k_step *wait = k_parameter() == DELAY
                             ? s_delay(AN_HOUR)
                             : s_select(k_steps(s_on_timeout(AN_HOUR, k_steps(s_log("late")))));
    lifetime_start(k_function_of(0, k_steps(s_log_ending("wait", k_steps(wait)))),
                   k_plus(job, dispatcher));
    k_complete_with(job, k_return(lifetime_payload()));
}

static void cancelled_on_the_timer_thread(void) {
    ends_with_its_job(k_unconfined());
    lifetime_hold_only(NULL);
}

static k_result cancels_on_the_loop(k_frame *f, k_result in) {
    if (f->label == 0)
        ends_with_its_job(k_get(k_context_of(f->self), k_interceptor_key()));
    K_SUSPEND_ONCE(k_delay(1, f->self));
    return in;
}

static void cancelled_on_the_loop(void) {
    k_must(k_run_blocking(NULL, k_scope_block(cancels_on_the_loop)));
    lifetime_hold_only(NULL);
}

static void gives_the_payload_after(const k_step *wait) {
    k_ref job = k_async(k_scope_of(NULL), KCTS_START_DEFAULT,
                        k_function_of(K_IN_SCOPE, k_steps(wait, s_value(lifetime_payload()))));
    k_run_all();
    k_proceed();
    k_log_job_state("job", job);
    lifetime_hold_only(NULL);
}

static void timeout_is_not_needed(void) {
    gives_the_payload_after(s_with_timeout(AN_HOUR, k_steps(s_stall())));
}

static void another_clause_wins(void) {
    k_ref other = k_launch(k_scope_of(NULL), KCTS_START_DEFAULT,
                           k_function_of(K_IN_SCOPE, k_steps(s_stall())));
    gives_the_payload_after(s_select(k_steps(s_on_timeout(AN_HOUR, k_steps(s_log("late"))),
                                             s_on_join(other, k_steps(s_value(k_unit()))))));
}

/* Here the payload is in the replay cache. */
static void sharing_is_cancelled(void) {
    k_ref job = k_job(NULL);
    k_ref started =
        k_parameter() ? k_while_subscribed(0, AN_HOUR) : k_while_subscribed(AN_HOUR, INT64_MAX);
    k_ref shared = k_share_in(k_flow_of(k_list(lifetime_payload())), k_scope_of(job), started, 1);
    k_calls("first", k_steps(s_first(shared, NULL), s_log("got")));
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
    lifetime_hold_only(NULL);
}

static const char cancelled[] =
    "main  start       suspended\n"
    "main  wait        cancelled\n"
    "main  completion  value unit\n"
    "main  frames      0\n";

static const char completed[] =
    "main  job     completed\n"
    "main  frames  0\n";

static const char shared_once[] =
    "main  got\n"
    "main  first   value unit\n"
    "main  frames  0\n";

#define NEEDS "context destructors timers "

static const k_case cases[] = {
    {"lifetime/timer/of-a-cancelled-delay-forgets-the-context", "LIFETIME-11",
     NEEDS "dispatchers delay deferred", cancelled_on_the_timer_thread, K_WITH(DELAY), cancelled},
    {"lifetime/timer/on-the-loop-forgets-the-context", "LIFETIME-11",
     NEEDS "interception delay deferred blocking", cancelled_on_the_loop, K_WITH(DELAY), cancelled},
    {"lifetime/timer/of-a-cancelled-select-forgets-the-context", "LIFETIME-11",
     NEEDS "dispatchers deferred select", cancelled_on_the_timer_thread, K_WITH(ON_TIMEOUT),
     cancelled},
    {"lifetime/timer/of-an-ended-timeout-forgets-the-context", "LIFETIME-11",
     NEEDS "cancellable dispatchers timeouts jobs builders", timeout_is_not_needed, NULL,
     completed},
    {"lifetime/timer/of-a-losing-clause-forgets-the-context", "LIFETIME-11 LIFETIME-18",
     NEEDS "cancellable dispatchers jobs builders select", another_clause_wins, NULL, completed},
    {"lifetime/timer/of-a-stop-forgets-a-cancelled-sharing", "LIFETIME-11",
     NEEDS "dispatchers jobs builders flows sharing", sharing_is_cancelled, K_WITH(false),
     shared_once},
    {"lifetime/timer/of-an-expiry-forgets-a-cancelled-sharing", "LIFETIME-11",
     NEEDS "dispatchers jobs builders flows sharing", sharing_is_cancelled, K_WITH(true),
     shared_once},
};
K_CASES(cases);
