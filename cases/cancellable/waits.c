/* The library's own waits, for a caller that is cancelled already. */
#include <case.h>

static void call_cancelled(const char *kind, const k_step *wait) {
    k_calls(kind, k_steps(s_cancel_self(), wait));
    k_log("returned");
    k_run_all();
}

static void for_jobs(void) {
    k_ref deferred = k_deferred(NULL);
    call_cancelled("await-all", s_await_all("got", k_list(deferred)));
    call_cancelled("await-cancellation", s_await_cancellation());
    call_cancelled("select", s_select(k_steps(s_on_join(deferred, k_steps(s_log("joined"))))));
    k_cancel(deferred, NULL);
}

static void for_a_close(void) {
    k_ref job = k_job(NULL);
    k_code waits = k_steps(s_await_close(k_steps(s_log("cleanup"))));
    k_must(k_try_produce(k_scope_of(job), KCTS_RENDEZVOUS,
                         k_steps(s_cancel(job), s_log_ending("await-close", waits))));
    k_run_next();
    k_log("returned");
    k_run_all();
}

static void for_hot_flows(void) {
    k_ref flow = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_code got = k_steps(s_log_value("got", k_it));
    call_cancelled("collect", s_collect(flow, got));

    k_calls("state", k_steps(s_collect(k_state_flow(k_int(0)), k_steps(s_cancel_self()))));
    k_log("returned");
    k_run_all();

    k_ref subscriber = k_call_in("subscriber", k_unconfined(), k_steps(s_collect(flow, got)));
    call_cancelled("emit", s_emit_to(flow, k_int(1)));
    k_cancel(subscriber, NULL);
}

#define AT_ONCE(kind) "main  " kind "  cancelled\nmain  returned\n"
#define NEEDS "context dispatchers jobs builders"

static const k_case cases[] = {
    {"cancellable/waits/for-jobs-throw-in-place", "CANCELLABLE-42",
     NEEDS " deferred job-helpers select", for_jobs, NULL,
     AT_ONCE("await-all") AT_ONCE("await-cancellation") AT_ONCE("select")},
    {"cancellable/waits/for-a-close-throws-in-place", "CANCELLABLE-42",
     "context dispatchers jobs produce", for_a_close, NULL,
     "main  cleanup\n" AT_ONCE("await-close")},
    {"cancellable/waits/for-hot-flows-throw-in-place", "CANCELLABLE-42",
     NEEDS " flows shared-flows state-flows", for_hot_flows, NULL,
     AT_ONCE("collect") AT_ONCE("state") AT_ONCE("emit") "main  subscriber  cancelled\n"},
};
K_CASES(cases);
