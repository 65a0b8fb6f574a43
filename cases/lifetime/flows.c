/* What a flow keeps alive. A value counts as one frame. */
#include "shared.h"

static void early_stop_leaves_nothing(void) {
    k_ref endless = k_flow(k_steps(s_repeat(100, k_steps(s_emit(lifetime_payload())))));
    k_ref flow = k_take(k_buffer(endless, 2, KCTS_SUSPEND), 1);
    k_calls("collect", k_steps(s_collect(flow, k_steps(s_log("got")))));
    k_run_all();
    lifetime_hold_only(flow);
}

static void keeps_its_replay_cache(void) {
    k_ref shared = k_shared_flow(1, 2, KCTS_SUSPEND);
    k_try_emit(shared, lifetime_payload());
    k_try_emit(shared, lifetime_payload());
    shared = lifetime_hold_only(shared);
    k_must(k_reset_replay_cache(shared));
    lifetime_hold_only(shared);
}

static void frees_what_all_have_had(void) {
    k_ref shared = k_shared_flow(0, 2, KCTS_SUSPEND);
    k_calls("first", k_steps(s_first(shared, NULL), s_log("got")));
    k_try_emit(shared, lifetime_payload());
    k_try_emit(shared, lifetime_payload());
    k_run_all();
    lifetime_hold_only(shared);
}

static void state_frees_the_old_value(void) {
    k_ref state = lifetime_hold_only(k_state_flow(lifetime_payload()));
    k_must(k_set_value(state, k_int(1)));
    lifetime_hold_only(state);
}

static void forgets_a_subscriber(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref subscriber = k_calls("collect", k_steps(s_collect(shared, k_steps(s_log("got")))));
    k_cancel(subscriber, NULL);
    k_run_all();
    lifetime_hold_only(shared);
}

static const k_case cases[] = {
    {"lifetime/flow/early-stop-leaves-nothing", "LIFETIME-20",
     "context destructors dispatchers jobs builders flows channel-flows", early_stop_leaves_nothing,
     NULL,
     "main  got\n"
     "main  collect  value unit\n"
     "main  frames   0\n"},
    {"lifetime/shared/keeps-its-replay-cache", "LIFETIME-21", "destructors shared-flows",
     keeps_its_replay_cache, NULL,
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/shared/frees-what-all-have-had", "LIFETIME-21",
     "context destructors dispatchers jobs builders flows shared-flows", frees_what_all_have_had,
     NULL,
     "main  got\n"
     "main  first   value unit\n"
     "main  frames  0\n"},
    {"lifetime/state/frees-the-old-value", "LIFETIME-21", "destructors state-flows",
     state_frees_the_old_value, NULL,
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/shared/forgets-a-subscriber", "LIFETIME-22",
     "context destructors dispatchers jobs builders flows shared-flows", forgets_a_subscriber, NULL,
     "main  collect  cancelled\n"
     "main  frames   0\n"},
};
K_CASES(cases);
