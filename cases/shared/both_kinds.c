/* What a state flow does because it is a shared flow. Each flow here replays the value 1. */
#include <case.h>

enum {
    SHARED,
    STATE
};

static k_ref replaying_one(void) {
    if (k_parameter() == STATE)
        return k_state_flow(k_int(1));
    k_ref shared = k_shared_flow(1, 0, KCTS_DROP_OLDEST);
    k_try_emit(shared, k_int(1));
    return shared;
}

static void cache_is_a_snapshot(void) {
    k_ref hot = replaying_one();
    k_ref before = k_replay_cache(hot);
    k_try_emit(hot, k_int(2));
    k_log_list("after", k_replay_cache(hot));
    k_log_list("before", before);
}

static void action_comes_first_each_time(void) {
    k_ref hot = replaying_one();
    k_ref greeted = k_on_subscription(hot, k_steps(s_log("action"), s_stall(), s_emit(k_int(0))));
    for (int i = 0; i < 2; i++) {
        k_calls("collect",
                k_steps(s_collect(k_take(greeted, 2), k_steps(s_log_value("got", k_it)))));
        k_run_all();
        k_log_number("count", k_value(k_subscription_count(hot)));
        k_proceed();
    }
    k_log_number("count", k_value(k_subscription_count(hot)));
}

static void action_runs_beside_others(void) {
    k_ref job = k_job(NULL);
    k_ref greeted = k_on_subscription(replaying_one(), k_steps(s_emit(k_int(0))));
    for (int i = 0; i < 3; i++) {
        k_launch_in(k_on_each(greeted, k_steps(s_log_value("got", k_it))), k_scope_of(job));
        k_run_all();
    }
    k_cancel(job, NULL);
    k_run_all();
}
#define GREETED_FIRST "main  got  0\nmain  got  1\n"
static const char each_greeted[] = GREETED_FIRST GREETED_FIRST GREETED_FIRST;

static void action_is_cancellable(void) {
    k_ref hot = replaying_one();
    k_ref greeted =
        k_on_subscription(hot, k_steps(s_emit(k_int(0)), s_cancel_self(), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(greeted, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(hot)));
}

static int changes;

static k_result counts_a_change(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(changes++, k_join(k_lookup("hold"), f->self));
    return in;
}

static k_result watches_the_count(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(flows, collect(k_subscription_count(k_lookup("hot")),
                                        k_function(counts_a_change, .arity = 1), f->self)));
    return in;
}

static void slow_watcher_sees_each_count(void) {
    k_ref hot = k_named("hot", replaying_one()), hold = k_named("hold", k_job(NULL));
    changes = 0;
    k_ref watcher =
        k_launch(k_scope_of(NULL), KCTS_START_DEFAULT, k_scope_block(watches_the_count));
    k_run_all();
    k_calls("visits", k_steps(s_repeat(100, k_steps(s_first(hot, NULL)))));
    k_run_all();
    k_cancel(hold, NULL);
    k_run_all();
    k_log_int("seen", changes);
    k_cancel(watcher, NULL);
    k_run_all();
}

static void unconfined_subscriber_calls_back(void) {
    k_ref hot = replaying_one();
    k_code emit_again = k_steps(s_emit_to(hot, k_int(3)), s_first(hot, NULL));
    k_call_in("collect", k_unconfined(),
              k_steps(s_collect(k_take(hot, 3), k_steps(s_log_value("got", k_it),
                                                        s_if_same(k_it, k_int(2), emit_again)))));
    k_try_emit(hot, k_int(2));
}

static const char snapshot[] =
    "main  after   2\n"
    "main  before  1\n";

#define GREETED                                                                                    \
    "main  action\n"                                                                               \
    "main  count    1\n"                                                                           \
    "main  got      0\n"                                                                           \
    "main  got      1\n"                                                                           \
    "main  collect  value unit\n"
static const char greeted_twice[] = GREETED GREETED "main  count  0\n";

static const char cancelled[] =
    "main  got      0\n"
    "main  collect  cancelled\n"
    "main  count    0\n";

static const char each_count[] =
    "main  visits  value unit\n"
    "main  seen    201\n";

static const char no_deadlock[] =
    "main  got      1\n"
    "main  got      2\n"
    "main  got      3\n"
    "main  collect  value unit\n";

#define NEEDS "context dispatchers jobs builders flows shared-flows"

static const k_case cases[] = {
    {"shared/both-kinds/cache-is-a-snapshot", "SHARED-3", "lists shared-flows", cache_is_a_snapshot,
     K_WITH(SHARED), snapshot},
    {"shared/both-kinds/cache-of-a-state-is-a-snapshot", "SHARED-3 STATE-1",
     "lists shared-flows state-flows", cache_is_a_snapshot, K_WITH(STATE), snapshot},
    {"shared/both-kinds/action-comes-before-the-replay", "SHARED-14",
     NEEDS " cancellable state-flows", action_comes_first_each_time, K_WITH(SHARED), greeted_twice},
    {"shared/both-kinds/action-comes-before-the-state", "SHARED-14",
     NEEDS " cancellable state-flows", action_comes_first_each_time, K_WITH(STATE), greeted_twice},
    {"shared/both-kinds/action-is-cancellable", "SHARED-16 SHARED-14", NEEDS " state-flows",
     action_is_cancellable, K_WITH(SHARED), cancelled},
    {"shared/both-kinds/action-of-a-state-is-cancellable", "SHARED-16 SHARED-14",
     NEEDS " state-flows", action_is_cancellable, K_WITH(STATE), cancelled},
    {"shared/both-kinds/slow-watcher-sees-each-count", "SHARED-11", NEEDS,
     slow_watcher_sees_each_count, K_WITH(SHARED), each_count},
    {"shared/both-kinds/slow-watcher-sees-each-count-of-a-state", "SHARED-11", NEEDS " state-flows",
     slow_watcher_sees_each_count, K_WITH(STATE), each_count},
    {"shared/both-kinds/unconfined-subscriber-emits", "SHARED-22",
     "dispatchers builders flows shared-flows", unconfined_subscriber_calls_back, K_WITH(SHARED),
     no_deadlock},
    {"shared/both-kinds/unconfined-subscriber-sets-the-state", "SHARED-22",
     "dispatchers builders flows shared-flows state-flows", unconfined_subscriber_calls_back,
     K_WITH(STATE), no_deadlock},
    {"shared/both-kinds/action-runs-beside-other-subscribers", "SHARED-14",
     "context dispatchers jobs flows shared-flows", action_runs_beside_others, K_WITH(SHARED),
     each_greeted},
    {"shared/both-kinds/action-of-a-state-runs-beside-other-subscribers", "SHARED-14",
     "context dispatchers jobs flows shared-flows state-flows", action_runs_beside_others,
     K_WITH(STATE), each_greeted},
};
K_CASES(cases);
