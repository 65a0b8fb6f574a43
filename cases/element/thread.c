/* A ThreadContextElement, which sets the case's thread-local variable to its name. */
#include <case.h>

static void follows_each_resume(void) {
    k_ref scope = k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key()));
    k_launch(scope, KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_log_thread_local("start"), s_stall(),
                                               s_log_thread_local("resumed"))));
    k_run_all();
    k_log_thread_local("between");
    k_proceed();
    k_log_thread_local("after");
}

static void is_restored_after_a_failure(void) {
    k_launch(k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key())), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_yield(), s_throw("error"))));
    k_run_all();
    k_log_thread_local("after");
}

static void is_set_for_a_cancellation(void) {
    k_ref job =
        k_call_in("wait", k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key())),
                  k_steps(s_finally(k_steps(s_log_thread_local("start"), s_await_cancellation()),
                                    k_steps(s_log_thread_local("cleanup")))));
    k_log_thread_local("between");
    k_cancel(job, NULL);
    k_run_all();
}

static void is_set_when_unconfined(void) {
    k_launch(k_plus(k_unconfined(), k_thread_local_element("a", k_key())), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_log_thread_local("start"), s_stall(),
                                               s_log_thread_local("resumed"))));
    k_log_thread_local("between");
    k_proceed();
    k_log_thread_local("after");
}

static void follows_to_another_thread(void) {
    k_must(k_run_blocking(
        k_thread_local_element("a", k_key()),
        k_function_of(K_IN_SCOPE, k_steps(s_with_context(k_default_dispatcher(),
                                                         k_steps(s_log_thread_local("there"))),
                                          s_log_thread_local("back")))));
    k_log_thread_local("after");
    k_must(k_run_blocking(
        NULL,
        k_function_of(K_IN_SCOPE, k_steps(s_with_context(k_default_dispatcher(),
                                                         k_steps(s_log_thread_local("later")))))));
}

static void with_context_replaces_it(void) {
    k_ref key = k_key();
    k_ref inner = k_thread_local_element("b", key);
    k_call_in("call", k_plus(k_scope_of(NULL), k_thread_local_element("a", key)),
              k_steps(s_with_context(inner, k_steps(s_log_thread_local("inside"))),
                      s_log_thread_local("direct"),
                      s_with_context(inner, k_steps(s_stall(), s_log_thread_local("inside"))),
                      s_log_thread_local("suspended")));
    k_proceed();
    k_log_thread_local("after");
}

static void with_context_takes_it_away(void) {
    k_ref inner = k_thread_local_element("b", k_key());
    k_calls("call", k_steps(s_with_context(inner, k_steps(s_coroutine_scope(k_steps(s_stall())),
                                                          s_log_thread_local("inside"))),
                            s_log_thread_local("outside")));
    k_proceed();
    k_log_thread_local("after");
}

static void flow_on_sets_it_upstream(void) {
    k_ref key = k_key();
    k_ref numbers = k_flow_on(k_flow(k_steps(s_repeat(2, k_steps(s_log_thread_local("upstream"),
                                                                 s_emit(k_int(1)), s_yield())))),
                              k_thread_local_element("b", key));
    k_call_in("collect", k_plus(k_scope_of(NULL), k_thread_local_element("a", key)),
              k_steps(s_collect(numbers, k_steps(s_log_thread_local("downstream"))),
                      s_log_thread_local("after")));
    k_run_all();
}

static void flow_on_restores_it_after_a_waiting_collector(void) {
    k_ref key = k_key();
    k_ref numbers = k_flow_on(k_flow(k_steps(s_emit(k_int(1)), s_log_thread_local("upstream"))),
                              k_thread_local_element("b", key));
    k_call_in("collect", k_plus(k_scope_of(NULL), k_thread_local_element("a", key)),
              k_steps(s_collect(numbers, k_steps(s_stall(), s_log_thread_local("downstream"))),
                      s_log_thread_local("after")));
    k_proceed();
}

static void several_are_restored(void) {
    k_launch(k_plus(k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key())),
                    k_thread_local_element("b", k_key())),
             KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_yield(), s_log("body"))));
    k_run_all();
    k_log_thread_local("after");
}

static void last_is_set_last(void) {
    k_launch(k_plus(k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key())),
                    k_thread_local_element("b", k_key())),
             KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log_thread_local("body"))));
    k_run_all();
}

static const k_case cases[] = {
    {"element/thread/follows-each-resume", "ELEMENT-2",
     "context threads cancellable dispatchers jobs builders thread-elements", follows_each_resume,
     NULL,
     "main  start    a\n"
     "main  between  null\n"
     "main  resumed  a\n"
     "main  after    null\n"},
    {"element/thread/is-restored-after-a-failure", "ELEMENT-2",
     "context threads dispatchers jobs builders thread-elements", is_restored_after_a_failure, NULL,
     "main  reported  error\n"
     "main  after     null\n"},
    {"element/thread/is-set-for-a-cancellation", "ELEMENT-2",
     "context threads dispatchers jobs builders job-helpers thread-elements",
     is_set_for_a_cancellation, NULL,
     "main  start    a\n"
     "main  between  null\n"
     "main  cleanup  a\n"
     "main  wait     cancelled\n"},
    {"element/thread/is-set-when-unconfined", "ELEMENT-2",
     "context threads cancellable dispatchers builders thread-elements", is_set_when_unconfined,
     NULL,
     "main  start    a\n"
     "main  between  null\n"
     "main  resumed  a\n"
     "main  after    null\n"},
    {"element/thread/follows-to-another-thread", "ELEMENT-2",
     "context threads builders executors blocking thread-elements", follows_to_another_thread, NULL,
     "runtime  there  a\n"
     "main     back   a\n"
     "main     after  null\n"
     "runtime  later  null\n"},
    {"element/thread/with-context-replaces-it", "ELEMENT-3",
     "context threads cancellable dispatchers jobs builders thread-elements",
     with_context_replaces_it, NULL,
     "main  inside     b\n"
     "main  direct     a\n"
     "main  inside     b\n"
     "main  suspended  a\n"
     "main  call       value unit\n"
     "main  after      null\n"},
    {"element/thread/with-context-takes-it-away", "ELEMENT-3",
     "context threads cancellable dispatchers jobs builders thread-elements",
     with_context_takes_it_away, NULL,
     "main  inside   b\n"
     "main  outside  null\n"
     "main  call     value unit\n"
     "main  after    null\n"},
    {"element/thread/flow-on-sets-it-upstream", "ELEMENT-4",
     "context threads dispatchers jobs builders thread-elements flows channel-flows",
     flow_on_sets_it_upstream, NULL,
     "main  upstream    b\n"
     "main  downstream  a\n"
     "main  upstream    b\n"
     "main  downstream  a\n"
     "main  after       a\n"
     "main  collect     value unit\n"},
    {"element/thread/flow-on-restores-it-after-a-waiting-collector", "ELEMENT-4",
     "context threads cancellable dispatchers jobs builders thread-elements flows channel-flows",
     flow_on_restores_it_after_a_waiting_collector, NULL,
     "main  downstream  a\n"
     "main  upstream    b\n"
     "main  after       a\n"
     "main  collect     value unit\n"},
    {"element/thread/several-are-restored", "ELEMENT-6",
     "context threads dispatchers jobs builders thread-elements", several_are_restored, NULL,
     "main  body\n"
     "main  after  null\n"},
    {"element/thread/last-is-set-last", "ELEMENT-5",
     "context threads dispatchers jobs builders thread-elements", last_is_set_last, NULL,
     "main  body  b\n"},
};
K_CASES(cases);
