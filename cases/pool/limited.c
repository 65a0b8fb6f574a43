/* limitedParallelism, on the case's queue. A task that runs the queue stands for a second thread.
 */
#include <case.h>

static void one_at_a_time(void) {
    k_ref scope = k_must(k_try_limited(k_queue_dispatcher("queue"), 1));
    k_launch(scope, KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_log("a"), s_run_all(), s_log("a-ends"))));
    k_launch(scope, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("b"))));
    k_launch(scope, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("c"))));
    k_log("launched");
    k_run_all();
}

static void two_at_a_time(void) {
    k_ref scope = k_must(k_try_limited(k_queue_dispatcher("queue"), 2));
    for (int i = 0; i < 3; i++)
        k_launch(scope, KCTS_START_DEFAULT,
                 k_function_of(K_IN_SCOPE, k_steps(s_log("begins"), s_run_all(), s_log("ends"))));
    k_run_all();
}

static void is_no_mutex(void) {
    k_ref scope = k_must(k_try_limited(k_queue_dispatcher("queue"), 1));
    k_launch(scope, KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_stall(), s_log("first"))));
    k_run_all();
    k_launch(scope, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("second"))));
    k_run_all();
    k_proceed();
}

static void views_are_independent(void) {
    k_ref queue = k_queue_dispatcher("queue");
    k_ref second = k_must(k_try_limited(queue, 1));
    k_launch(k_must(k_try_limited(queue, 1)), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE,
                           k_steps(s_launch(second, KCTS_START_DEFAULT, k_steps(s_log("other"))),
                                   s_run_all(), s_log("ends"))));
    k_run_all();
}

static void view_of_a_view(void) {
    k_ref scope = k_must(k_try_limited(k_must(k_try_limited(k_queue_dispatcher("queue"), 1)), 2));
    for (int i = 0; i < 2; i++)
        k_launch(scope, KCTS_START_DEFAULT,
                 k_function_of(K_IN_SCOPE, k_steps(s_log("begins"), s_run_all(), s_log("ends"))));
    k_run_all();
}

static void gives_way_after_sixteen(void) {
    k_ref queue = k_queue_dispatcher("queue");
    k_launch(k_must(k_try_limited(queue, 1)), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_repeat(15, k_steps(s_yield())), s_log("sixteenth"),
                                               s_yield(), s_log("seventeenth"))));
    k_launch(queue, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("other"))));
    k_run_all();
}

static void needs_a_positive_limit(void) {
    k_log_outcome("view", k_try_limited(k_queue_dispatcher("queue"), 0));
}

static void not_of_unconfined(void) {
    k_log_outcome("view", k_try_limited(k_unconfined(), 1));
}

static void refusal_loses_no_worker(void) {
    k_ref view = k_must(k_try_limited(k_hesitant_dispatcher(1), 1));
    k_ref first = k_async(
        k_scope_of(NULL), KCTS_START_DEFAULT,
        k_function_of(K_IN_SCOPE, k_steps(s_with_context(view, k_steps(s_value(k_int(1)))))));
    k_run_all();
    k_log_job_state("first", first);
    k_calls("second", k_steps(s_with_context(view, k_steps(s_value(k_int(2))))));
    k_run_all();
}

static void failing_coroutine_loses_no_worker(void) {
    k_ref scope = k_plus(k_logging_handler("reported"),
                         k_must(k_try_limited(k_queue_dispatcher("queue"), 1)));
    k_launch(scope, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_throw("error"))));
    k_run_all();
    k_launch(scope, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("next"))));
    k_run_all();
}

static void uses_the_clock_of_its_base(void) {
    k_call_in("timed", k_must(k_try_limited(k_clock_dispatcher("clock"), 1)),
              k_steps(s_delay(10), s_with_timeout(20, k_steps(s_stall()))));
    k_advance(10);
    k_run_all();
    k_advance(20);
    k_run_all();
}

static void resumed_one_waits_its_turn(void) {
    k_ref view = k_must(k_try_limited(k_queue_dispatcher("queue"), 1)), gate = k_job(NULL);
    k_launch(view, KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_join(gate), s_log("resumed"))));
    k_run_all();
    k_launch(view, KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_cancel(gate), s_run_all(), s_log("ends"))));
    k_run_all();
}

static int depth, deepest, finished;

static k_result runs_the_queue(k_frame *f, k_result in) {
    (void)f;
    if (++depth > deepest)
        deepest = depth;
    k_run_all();
    depth--;
    finished++;
    return in;
}

/* The second burst shows whether the first has changed the limit. */
static void limit_lasts(void) {
    k_ref view = k_must(k_try_limited(k_queue_dispatcher("queue"), k_parameter()));
    for (int burst = 0; burst < 2; burst++) {
        deepest = finished = 0;
        for (int i = 0; i < 100; i++)
            k_launch(view, KCTS_START_DEFAULT, k_scope_block(runs_the_queue));
        k_run_all();
        k_log_int("at-once", deepest);
        k_log_int("finished", finished);
    }
}

static const k_case cases[] = {
    {"pool/limited/one-at-a-time", "POOL-1 POOL-2", "dispatchers builders parallelism",
     one_at_a_time, NULL,
     "main  launched\n"
     "main  a\n"
     "main  a-ends\n"
     "main  b         ~POOL-3 any-order\n"
     "main  c         ~POOL-3 any-order\n"},
    {"pool/limited/two-at-a-time", "POOL-1", "dispatchers builders parallelism", two_at_a_time,
     NULL,
     "main  begins\n"
     "main  begins\n"
     "main  ends\n"
     "main  begins  ~POOL-3 later 1\n"
     "main  ends\n"
     "main  ends\n"},
    {"pool/limited/is-no-mutex", "POOL-2", "cancellable dispatchers builders parallelism",
     is_no_mutex, NULL,
     "main  second\n"
     "main  first\n"},
    {"pool/limited/views-are-independent", "POOL-2", "context dispatchers builders parallelism",
     views_are_independent, NULL,
     "main  other\n"
     "main  ends\n"},
    {"pool/limited/view-of-a-view", "POOL-1", "dispatchers builders parallelism", view_of_a_view,
     NULL,
     "main  begins\n"
     "main  ends\n"
     "main  begins\n"
     "main  ends\n"},
    {"pool/limited/gives-way-after-sixteen", "POOL-3", "dispatchers builders parallelism",
     gives_way_after_sixteen, NULL,
     "main  sixteenth\n"
     "main  other\n"
     "main  seventeenth\n"},
    {"pool/limited/needs-a-positive-limit", "POOL-4", "dispatchers parallelism",
     needs_a_positive_limit, NULL, "main  view  thrown IllegalArgumentException#1\n"},
    {"pool/limited/not-of-unconfined", "POOL-12", "dispatchers parallelism", not_of_unconfined,
     NULL, "main  view  thrown Throwable#1\n"},
    {"pool/limited/refusal-loses-no-worker", "POOL-5",
     "context dispatchers jobs builders parallelism", refusal_loses_no_worker, NULL,
     "main  first   completed,cancelled\n"
     "main  second  value 2\n"},
    {"pool/limited/failing-coroutine-loses-no-worker", "POOL-6",
     "context dispatchers jobs builders parallelism", failing_coroutine_loses_no_worker, NULL,
     "main  reported  error\n"
     "main  next\n"},
    {"pool/limited/uses-the-clock-of-its-base", "POOL-7",
     "cancellable dispatchers delay timeouts builders parallelism", uses_the_clock_of_its_base,
     NULL,
     "main  schedule     10\n"
     "main  set-timeout  20\n"
     "main  timed        thrown TimeoutCancellationException#1\n"},
    {"pool/limited/resumed-one-waits-its-turn", "POOL-1", "dispatchers jobs builders parallelism",
     resumed_one_waits_its_turn, NULL,
     "main  ends\n"
     "main  resumed\n"},
    {"pool/limited/limit-of-one-lasts", "POOL-1", "dispatchers builders parallelism", limit_lasts,
     K_WITH(1),
     "main  at-once   1\n"
     "main  finished  100\n"
     "main  at-once   1\n"
     "main  finished  100\n"},
    {"pool/limited/limit-of-twenty-lasts", "POOL-1", "dispatchers builders parallelism",
     limit_lasts, K_WITH(20),
     "main  at-once   20\n"
     "main  finished  100\n"
     "main  at-once   20\n"
     "main  finished  100\n"},
};
K_CASES(cases);
