/* What a MutableSharedFlow keeps, and when its emit waits. */
#include <case.h>

static void every_subscriber_gets_every_value(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_calls("a", k_steps(s_collect(k_take(shared, 2), k_steps(s_log_value("a-got", k_it)))));
    k_calls("b", k_steps(s_collect(k_take(shared, 2), k_steps(s_log_value("b-got", k_it)))));
    k_gather_events();
    k_calls("emit", k_steps(s_emit_to(shared, k_int(1)), s_emit_to(shared, k_int(2))));
    k_run_all();
    k_log_gathered();
}

static void no_subscriber_no_wait(void) {
    k_ref shared = k_shared_flow(0, 2, KCTS_SUSPEND);
    k_calls("emit", k_steps(s_repeat(5, k_steps(s_emit_to(shared, k_int(1))))));
    k_log_value("try", k_try_emit(shared, k_int(2)));
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_run_all();
    k_try_emit(shared, k_int(3));
    k_run_all();
}

static void replays_the_last(void) {
    k_ref shared = k_shared_flow(2, 1, KCTS_SUSPEND);
    k_log_list("cache", k_replay_cache(shared));
    k_calls("emit", k_steps(s_emit_to(shared, k_int(1)), s_emit_to(shared, k_int(2)),
                            s_emit_to(shared, k_int(3))));
    k_log_list("cache", k_replay_cache(shared));
    k_calls("collect", k_steps(s_collect(k_take(shared, 3), k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_try_emit(shared, k_int(4));
    k_run_all();
    k_log_list("cache", k_replay_cache(shared));
}

static void replay_ignores_a_slow_subscriber(void) {
    k_ref shared = k_shared_flow(1, 2, KCTS_SUSPEND);
    k_ref slow = k_calls("slow", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_try_emit(shared, k_int(3));
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_run_all();
    k_cancel(slow, NULL);
    k_run_all();
}

static void unbuffered_emit_waits_for_the_slowest(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref fast = k_calls("fast", k_steps(s_collect(shared, k_steps(s_value(k_unit())))));
    k_calls("slow", k_steps(s_collect(k_take(shared, 2),
                                      k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_calls("one", k_steps(s_emit_to(shared, k_int(1))));
    k_run_all();
    k_gather_events();
    k_calls("two", k_steps(s_emit_to(shared, k_int(2))));
    k_run_all();
    k_log_gathered();
    k_log("idle");
    k_gather_events();
    k_proceed();
    k_log_gathered();
    k_cancel(fast, NULL);
    k_run_all();
}

static void buffered_emit_waits_when_full(void) {
    k_ref shared = k_shared_flow(1, 1, KCTS_SUSPEND);
    k_ref collector = k_calls("collect", k_steps(s_collect(shared, k_steps(s_stall()))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_calls("emit", k_steps(s_emit_to(shared, k_int(2)), s_emit_to(shared, k_int(3)),
                            s_log("buffered"), s_emit_to(shared, k_int(4))));
    k_run_all();
    k_log_list("cache", k_replay_cache(shared));
    k_proceed();
    k_log_list("cache", k_replay_cache(shared));
    k_cancel(collector, NULL);
    k_run_all();
}

static void drops_the_oldest(void) {
    k_ref shared = k_shared_flow(0, 2, KCTS_DROP_OLDEST);
    k_calls("collect", k_steps(s_collect(k_take(shared, 3),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_calls("emit", k_steps(s_emit_to(shared, k_int(2)), s_emit_to(shared, k_int(3)),
                            s_emit_to(shared, k_int(4)), s_try_emit(shared, k_int(5))));
    k_proceed();
}

static void drops_the_latest(void) {
    k_ref shared = k_shared_flow(1, 1, KCTS_DROP_LATEST);
    k_calls("collect", k_steps(s_collect(k_take(shared, 3),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_calls("emit", k_steps(s_emit_to(shared, k_int(2)), s_emit_to(shared, k_int(3)),
                            s_emit_to(shared, k_int(4)), s_try_emit(shared, k_int(5))));
    k_log_list("cache", k_replay_cache(shared));
    k_proceed();
}

static void drops_nothing_without_a_subscriber(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_DROP_LATEST);
    k_try_emit(shared, k_int(1));
    k_try_emit(shared, k_int(2));
    k_log_list("cache", k_replay_cache(shared));
}

static void try_emit_refuses_to_wait(void) {
    k_ref unbuffered = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref buffered = k_shared_flow(0, 1, KCTS_SUSPEND);
    k_ref collector =
        k_calls("unbuffered", k_steps(s_collect(unbuffered, k_steps(s_log_value("got", k_it)))));
    k_calls("buffered", k_steps(s_first(buffered, NULL)));
    k_log_value("try", k_try_emit(unbuffered, k_int(1)));
    k_log_value("try", k_try_emit(buffered, k_int(2)));
    k_log_value("try", k_try_emit(buffered, k_int(3)));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void cancelled_emitter_leaves(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_calls("collect", k_steps(s_collect(k_take(shared, 3),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_ref first = k_calls("a", k_steps(s_emit_to(shared, k_int(3))));
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE, k_steps(s_emit_to(shared, k_int(4)))));
    k_cancel(first, NULL);
    k_run_all();
    k_proceed();
}

static void last_subscriber_frees_the_emitters(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_ref collector = k_launch(
        k_scope_of(NULL), KCTS_START_UNDISPATCHED,
        k_function_of(K_IN_SCOPE, k_steps(s_collect(shared, k_steps(s_await_cancellation())))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_calls("a", k_steps(s_emit_to(shared, k_int(3))));
    k_calls("b", k_steps(s_emit_to(shared, k_int(4))));
    k_cancel(collector, NULL);
    k_run_all();
    k_log_list("cache", k_replay_cache(shared));
}

static void emitter_and_subscriber_leave_together(void) {
    k_ref shared = k_shared_flow(2, 0, KCTS_SUSPEND);
    k_ref collector = k_launch(
        k_scope_of(NULL), KCTS_START_UNDISPATCHED,
        k_function_of(K_IN_SCOPE, k_steps(s_collect(shared, k_steps(s_await_cancellation())))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_try_emit(shared, k_int(3));
    k_ref first = k_calls("a", k_steps(s_emit_to(shared, k_int(4))));
    k_calls("b", k_steps(s_emit_to(shared, k_int(5))));
    k_cancel(first, NULL);
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
    k_log_list("cache", k_replay_cache(shared));
    k_calls("late", k_steps(s_collect(k_take(shared, 3), k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_try_emit(shared, k_int(6));
    k_run_all();
}

static void unbuffered_emitter_and_subscriber_leave_together(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref collector = k_launch(
        k_scope_of(NULL), KCTS_START_UNDISPATCHED,
        k_function_of(K_IN_SCOPE, k_steps(s_collect(shared, k_steps(s_await_cancellation())))));
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE, k_steps(s_emit_to(shared, k_int(1)))));
    k_run_all();
    k_ref first = k_calls("a", k_steps(s_emit_to(shared, k_int(2))));
    k_calls("b", k_steps(s_emit_to(shared, k_int(3))));
    k_cancel(first, NULL);
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
    k_calls("late", k_steps(s_first(shared, NULL)));
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE, k_steps(s_emit_to(shared, k_int(4)))));
    k_run_all();
}

static void reset_spares_the_subscribers(void) {
    k_ref shared = k_shared_flow(2, 0, KCTS_SUSPEND);
    k_calls("old", k_steps(s_collect(k_take(shared, 2),
                                     k_steps(s_log_value("got", k_it),
                                             s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_must(k_reset_replay_cache(shared));
    k_log_list("cache", k_replay_cache(shared));
    k_calls("new", k_steps(s_first(shared, NULL)));
    k_proceed();
    k_try_emit(shared, k_int(3));
    k_run_all();
    k_log_list("cache", k_replay_cache(shared));
}

static void bad_sizes_are_refused(void) {
    k_log_outcome("replay", k_try_shared_flow(-1, 0, KCTS_SUSPEND));
    k_log_outcome("extra", k_try_shared_flow(0, -1, KCTS_SUSPEND));
    k_log_outcome("policy", k_try_shared_flow(0, 0, KCTS_DROP_OLDEST));
}

static void largest_sizes_do_not_overflow(void) {
    k_ref shared = k_shared_flow(2, INT32_MAX, KCTS_SUSPEND);
    k_ref slow = k_calls("slow", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_calls("emit", k_steps(s_repeat(100, k_steps(s_emit_to(shared, k_int(1))))));
    k_run_all();
    k_log_value("try", k_try_emit(shared, k_int(2)));
    k_log_list("cache", k_replay_cache(shared));
    k_cancel(slow, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"shared/buffering/every-subscriber-gets-every-value", "SHARED-1",
     "context dispatchers jobs builders flows shared-flows", every_subscriber_gets_every_value,
     NULL,
     "main  a      value unit\n"
     "main  a-got  1\n"
     "main  a-got  2\n"
     "main  b      value unit\n"
     "main  b-got  1\n"
     "main  b-got  2\n"
     "main  emit   value unit\n"},
    {"shared/buffering/no-subscriber-no-wait", "SHARED-2",
     "context dispatchers jobs builders flows shared-flows", no_subscriber_no_wait, NULL,
     "main  emit   value unit\n"
     "main  try    true\n"
     "main  first  value 3\n"},
    {"shared/buffering/replays-the-last", "SHARED-3",
     "context dispatchers jobs builders lists flows shared-flows", replays_the_last, NULL,
     "main  cache    empty\n"
     "main  emit     value unit\n"
     "main  cache    2\n"
     "main  cache    3\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  got      4\n"
     "main  collect  value unit\n"
     "main  cache    3\n"
     "main  cache    4\n"},
    {"shared/buffering/replay-ignores-a-slow-subscriber", "SHARED-3",
     "context dispatchers jobs builders job-helpers flows shared-flows",
     replay_ignores_a_slow_subscriber, NULL,
     "main  first  value 3\n"
     "main  slow   cancelled\n"},
    {"shared/buffering/unbuffered-emit-waits-for-the-slowest", "SHARED-4",
     "context cancellable dispatchers jobs builders flows shared-flows",
     unbuffered_emit_waits_for_the_slowest, NULL,
     "main  one   value unit\n"
     "main  idle\n"
     "main  slow  value unit\n"
     "main  two   value unit\n"
     "main  fast  cancelled\n"},
    {"shared/buffering/buffered-emit-waits-when-full", "SHARED-5",
     "context cancellable dispatchers jobs builders lists flows shared-flows",
     buffered_emit_waits_when_full, NULL,
     "main  buffered\n"
     "main  cache     3\n"
     "main  emit      value unit\n"
     "main  cache     4\n"
     "main  collect   cancelled\n"},
    {"shared/buffering/drops-the-oldest", "SHARED-6",
     "context cancellable dispatchers jobs builders flows shared-flows", drops_the_oldest, NULL,
     "main  got      1\n"
     "main  emit     value true\n"
     "main  got      4\n"
     "main  got      5\n"
     "main  collect  value unit\n"},
    {"shared/buffering/drops-the-latest", "SHARED-6",
     "context cancellable dispatchers jobs builders lists flows shared-flows", drops_the_latest,
     NULL,
     "main  got      1\n"
     "main  emit     value true\n"
     "main  cache    3\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"shared/buffering/drops-nothing-without-a-subscriber", "SHARED-6 SHARED-2",
     "lists shared-flows", drops_nothing_without_a_subscriber, NULL, "main  cache  2\n"},
    {"shared/buffering/try-emit-refuses-to-wait", "SHARED-7",
     "context dispatchers jobs builders flows shared-flows", try_emit_refuses_to_wait, NULL,
     "main  try         false\n"
     "main  try         true\n"
     "main  try         false  ~SHARED-17 or true\n"
     "main  buffered    value 2\n"
     "main  unbuffered  cancelled\n"},
    {"shared/buffering/cancelled-emitter-leaves", "SHARED-8",
     "context cancellable dispatchers jobs builders flows shared-flows", cancelled_emitter_leaves,
     NULL,
     "main  got      1\n"
     "main  a        cancelled\n"
     "main  got      2\n"
     "main  got      4\n"
     "main  collect  value unit\n"},
    {"shared/buffering/last-subscriber-frees-the-emitters", "SHARED-9",
     "context dispatchers jobs builders lists job-helpers flows shared-flows",
     last_subscriber_frees_the_emitters, NULL,
     "main  a      value unit  ~SHARED-15 any-order\n"
     "main  b      value unit  ~SHARED-15 any-order\n"
     "main  cache  4  ~SHARED-15 or 3\n"},
    {"shared/buffering/emitter-and-subscriber-leave-together", "SHARED-8 SHARED-9",
     "context dispatchers jobs builders lists job-helpers flows shared-flows",
     emitter_and_subscriber_leave_together, NULL,
     "main  a      cancelled\n"
     "main  b      value unit\n"
     "main  cache  3\n"
     "main  cache  5\n"
     "main  got    3\n"
     "main  got    5\n"
     "main  got    6\n"
     "main  late   value unit\n"},
    {"shared/buffering/unbuffered-emitter-and-subscriber-leave-together", "SHARED-8 SHARED-9",
     "context dispatchers jobs builders job-helpers flows shared-flows",
     unbuffered_emitter_and_subscriber_leave_together, NULL,
     "main  a     cancelled\n"
     "main  b     value unit\n"
     "main  late  value 4\n"},
    {"shared/buffering/reset-spares-the-subscribers", "SHARED-10",
     "context cancellable dispatchers jobs builders lists flows shared-flows",
     reset_spares_the_subscribers, NULL,
     "main  got    1\n"
     "main  cache  empty\n"
     "main  got    2\n"
     "main  old    value unit\n"
     "main  new    value 3\n"
     "main  cache  3\n"},
    {"shared/buffering/bad-sizes-are-refused", "SHARED-12", "shared-flows", bad_sizes_are_refused,
     NULL,
     "main  replay  thrown IllegalArgumentException#1\n"
     "main  extra   thrown IllegalArgumentException#2\n"
     "main  policy  thrown IllegalArgumentException#3\n"},
    {"shared/buffering/largest-sizes-do-not-overflow", "SHARED-5",
     "context dispatchers jobs builders lists job-helpers flows shared-flows",
     largest_sizes_do_not_overflow, NULL,
     "main  emit   value unit\n"
     "main  try    true\n"
     "main  cache  1\n"
     "main  cache  2\n"
     "main  slow   cancelled\n"},
};
K_CASES(cases);
