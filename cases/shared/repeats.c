/* Only a state flow skips equal values, and only those of its own. */
#include <case.h>

static int got;

static k_result counts(k_frame *f, k_result in) {
    (void)f;
    got++;
    return in;
}

/* How many values a new subscriber of `flow` gets, if 1 then goes so many times into `source`. */
static int count_of(k_ref flow, k_ref source, int times) {
    k_ref job = k_job(NULL);
    got = 0;
    k_launch_in(K_GET(flows, on_each(flow, k_function(counts, .arity = 1))), k_scope_of(job));
    k_run_all();
    for (int i = 0; i < times; i++) {
        k_launch(k_scope_of(job), KCTS_START_DEFAULT,
                 k_function_of(K_THIS, k_steps(s_emit_to(source, k_int(1)))));
        k_run_all();
    }
    k_cancel(job, NULL);
    k_run_all();
    return got;
}

static void log_counts(k_ref flow, k_ref source) {
    k_log_int("prompt", count_of(flow, source, 3));
    k_log_int("late", count_of(flow, source, 0));
}

static void with_each_size(void) {
    kcts_overflow overflow = (kcts_overflow)k_parameter();
    for (int replay = 0; replay <= 2; replay++) {
        for (int extra = replay == 0 && overflow != KCTS_SUSPEND; extra <= 1; extra++) {
            k_ref shared = k_shared_flow(replay, extra, overflow);
            log_counts(shared, shared);
        }
    }
}

static void after_conflate(void) {
    for (int replay = 0; replay <= 2; replay++) {
        k_ref source = k_shared_flow(0, 0, KCTS_SUSPEND), job = k_job(NULL);
        log_counts(k_share_in(k_conflate(source), k_scope_of(job), k_eagerly(), replay), source);
        k_cancel(job, NULL);
        k_run_all();
    }
}

#define REPLAYS(count) "main  prompt  3\nmain  late  " count "\n"
#define WITH_A_BUFFER REPLAYS("0") REPLAYS("1") REPLAYS("1") REPLAYS("2") REPLAYS("2")

static void action_emits_the_same(void) {
    k_ref hot = k_parameter() ? k_state_flow(k_int(1)) : k_shared_flow(1, 0, KCTS_DROP_OLDEST);
    k_try_emit(hot, k_int(1));
    k_code once = k_steps(s_emit(k_int(1)));
    k_log_int("once", count_of(k_on_subscription(hot, once), hot, 0));
    k_log_int("twice", count_of(k_on_subscription(hot, k_steps(s_repeat(2, once))), hot, 0));
    k_log_int("nested", count_of(k_on_subscription(k_on_subscription(hot, once), once), hot, 0));
}

static const char all_arrive[] =
    "main  once    2\n"
    "main  twice   3\n"
    "main  nested  3\n";

#define LEAST "context dispatchers jobs flows shared-flows"
#define NEEDS LEAST " builders"

static const k_case cases[] = {
    {"shared/repeats/suspending", "SHARED-1 SHARED-3", NEEDS, with_each_size, K_WITH(KCTS_SUSPEND),
     REPLAYS("0") WITH_A_BUFFER},
    {"shared/repeats/dropping-the-oldest", "SHARED-1 SHARED-3", NEEDS, with_each_size,
     K_WITH(KCTS_DROP_OLDEST), WITH_A_BUFFER},
    {"shared/repeats/dropping-the-latest", "SHARED-1 SHARED-3", NEEDS, with_each_size,
     K_WITH(KCTS_DROP_LATEST), WITH_A_BUFFER},
    {"shared/repeats/share-in-after-conflate", "SHARED-1 SHARED-3", NEEDS " channel-flows sharing",
     after_conflate, NULL, REPLAYS("0") REPLAYS("1") REPLAYS("2")},
    {"shared/repeats/action-emits-the-replayed-value", "SHARED-14", LEAST, action_emits_the_same,
     K_WITH(false), all_arrive},
    {"shared/repeats/action-emits-the-state", "SHARED-14 STATE-1", LEAST " state-flows",
     action_emits_the_same, K_WITH(true), all_arrive},
};
K_CASES(cases);
