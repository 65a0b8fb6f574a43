/* What a call is about to wait for happens when the call asks for its interceptor: on Kotlin/JVM,
 * between its try and its wait. If the runtime does not ask, it happens after the call. */
#include <case.h>

static k_code pending;

static k_result act_once(k_ref continuation) {
    k_code act = pending;
    pending = NULL;
    if (act)
        k_do(act);
    return k_return(continuation);
}

static void call_with_window(k_code call, k_code act) {
    pending = act;
    k_call_in("call", k_interceptor(act_once, k_ignore), call);
    (void)act_once(NULL);
    k_run_all();
}

static void room_for_an_emitter(void) {
    k_ref flow = k_shared_flow(0, 1, KCTS_SUSPEND);
    k_gather_events();
    k_calls("slow", k_steps(s_collect(k_take(flow, 2), k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_do(k_steps(s_try_emit(flow, k_int(1))));
    call_with_window(k_steps(s_emit_to(flow, k_int(2))), k_steps(s_run_all()));
    k_log_gathered();
}

static void value_for(k_ref flow) {
    call_with_window(k_steps(s_first(flow, k_steps(s_is_same(k_it, k_int(1))))),
                     k_steps(s_try_emit(flow, k_int(1))));
}

static void value_for_a_subscriber(void) {
    value_for(k_shared_flow(1, 0, KCTS_SUSPEND));
    value_for(k_state_flow(k_int(0)));
}

#define NEEDS "interception dispatchers jobs builders flows shared-flows"

static const k_case cases[] = {
    {"shared/windows/room-comes-as-an-emitter-suspends", "SHARED-5", NEEDS " context",
     room_for_an_emitter, NULL,
     "main  call  value unit\n"
     "main  got   1\n"
     "main  got   2\n"
     "main  slow  value unit\n"},
    {"shared/windows/value-comes-as-a-subscriber-suspends", "SHARED-1 STATE-2",
     "interception builders flows shared-flows state-flows", value_for_a_subscriber, NULL,
     "main  call  value 1\n"
     "main  call  value 1\n"},
};
K_CASES(cases);
