/* The stop of an operator, when it meets another stop, a cancellation or a failure. */
#include <case.h>

static k_result emits_to(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(flows, emit(f->data, k_int(1), f->self)));
    return in;
}

/* A flow whose block emits to another flow's collector. */
static k_ref emitting_to(k_ref collector) {
    return K_GET(flows, flow(k_function(emits_to, .arity = 1, .data = k_keep(collector))));
}

static k_result searches_while_emitting(k_frame *f, k_result in) {
    k_ref collector = k_argument(f, 0);
    K_SUSPEND_ONCE(K_TRY(flows, first(emitting_to(collector), NULL, f->self)));
    k_log_ending("first", in);
    return k_return_unit();
}

/* The stop of `take` comes out of the `emit`, and so passes through `first`. */
static void passes_through_plain_first(void) {
    k_ref searches = K_GET(flows, flow(k_function(searches_while_emitting, .arity = 1)));
    k_calls("collect", k_steps(s_collect(k_take(searches, 1), k_steps(s_log_value("got", k_it)))));
}

static void cancelled_while_stopping(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_calls("first", k_steps(s_first(one, k_steps(s_cancel_self(), s_value(k_bool(true))))));
    k_ref refuses = k_take_while(one, k_steps(s_cancel_self(), s_value(k_bool(false))));
    k_calls("take-while", k_steps(s_collect(refuses, k_steps(s_log("got")))));
}

static void cleanup_is_cancelled(void) {
    k_ref error = k_error("error");
    k_code cleanup = k_steps(s_rethrow(k_cancellation("stop")));
    k_ref upstream = k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), cleanup)));
    k_ref caught = k_catch(upstream, k_steps(s_log("caught")));
    k_calls("collect", k_steps(s_collect(caught, k_steps(s_rethrow(error)))));
    k_log_value("suppressed", k_suppressed(error, 0));
}

#define NEEDS "context dispatchers jobs builders flows"

static const k_case cases[] = {
    {"flow/crossing/stop-passes-through-the-upstream-of-first", "FLOW-18 FLOW-15", NEEDS,
     passes_through_plain_first, NULL,
     "main  got      1\n"
     "main  first    cancelled\n"
     "main  collect  value unit\n"},
    {"flow/crossing/stop-does-not-hide-a-cancellation", "FLOW-20", NEEDS, cancelled_while_stopping,
     NULL,
     "main  first       cancelled\n"
     "main  take-while  cancelled\n"},
    {"flow/crossing/failure-suppresses-a-cancelled-cleanup", "FLOW-34", NEEDS " exceptions",
     cleanup_is_cancelled, NULL,
     "main  collect     thrown error\n"
     "main  suppressed  stop\n"},
};
K_CASES(cases);
