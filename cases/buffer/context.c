/* flowOn. */
#include <case.h>

static void changes_only_the_upstream(void) {
    k_ref numbers =
        k_on_each(k_flow_on(k_flow(k_steps(s_log_dispatcher("upstream"), s_emit(k_int(1)))),
                            k_queue_dispatcher("other")),
                  k_steps(s_log_dispatcher("each")));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_dispatcher("collector")))));
    k_run_all();
}

static void same_dispatcher_needs_no_channel(void) {
    k_ref key = k_key();
    k_ref numbers = k_flow_on(
        k_flow(k_steps(s_log_element("upstream", key), s_emit(k_int(1)), s_log("emitted"))),
        k_element("extra", key));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_element("collector", key), s_stall()))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void another_dispatcher_gets_a_buffer(void) {
    k_ref numbers = k_flow_on(
        k_flow(k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_emit(k_int(3)), s_log("emitted"))),
        k_queue_dispatcher("other"));
    k_ref collector =
        k_calls("collect", k_steps(s_collect(numbers, k_steps(s_await_cancellation()))));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void nearest_context_wins(void) {
    k_ref first = k_key();
    k_ref second = k_key();
    k_ref numbers = k_flow_on(
        k_flow_on(k_flow(k_steps(s_log_element("first", first), s_log_element("second", second),
                                 s_log_dispatcher("on"))),
                  k_plus(k_element("near", first), k_queue_dispatcher("near-queue"))),
        k_plus(k_plus(k_element("far", first), k_element("other", second)),
               k_queue_dispatcher("far-queue")));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
}

static void job_is_refused(void) {
    k_ref job = k_job(NULL);
    k_log_outcome("flow-on", k_try_flow_on(k_flow_of(k_list(k_int(1))), job));
    k_complete(job);
}

static void empty_context_changes_nothing(void) {
    k_ref numbers =
        k_flow_on(k_flow(k_steps(s_emit(k_int(1)), s_log("emitted"))), k_empty_context());
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void failures_cross_it(void) {
    k_ref other = k_queue_dispatcher("other");
    k_calls("upstream", k_steps(s_collect(k_flow_on(k_flow(k_steps(s_throw("first"))), other),
                                          k_steps(s_value(k_unit())))));
    k_run_all();
    k_ref numbers =
        k_flow_on(k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()),
                                           k_steps(s_log_dispatcher("cleanup"))))),
                  other);
    k_calls("downstream", k_steps(s_collect(numbers, k_steps(s_throw("second")))));
    k_run_all();
}

static void refusing_dispatcher_fails_the_collector(void) {
    k_call_in("collect", k_unconfined(),
              k_steps(s_collect(k_flow_on(k_flow_of(k_list(k_int(1))), k_refusing_dispatcher()),
                                k_steps(s_log_value("got", k_it)))));
}

/* The collector has the elements `outer` and `kept`, and the flow is given `inner` for the first.
 */
static void collect_with_elements(const char *kind, k_ref (*build)(k_code block, k_ref inner)) {
    k_ref key = k_key();
    k_ref other_key = k_key();
    k_ref scope =
        k_plus(k_scope_of(NULL), k_plus(k_element("outer", key), k_element("kept", other_key)));
    k_ref flow = build(
        k_steps(s_yield(), s_log_element("upstream", key), s_log_element("upstream", other_key)),
        k_element("inner", key));
    k_call_in(kind, scope, k_steps(s_collect(flow, k_steps(s_log_element("collector", key)))));
    k_run_all();
}

static k_ref then_one(k_code block) {
    return k_on_start(k_flow_of(k_list(k_int(1))), block);
}

static k_ref in_place(k_code block, k_ref inner) {
    return k_flow_on(then_one(block), inner);
}

static k_ref with_a_dispatcher(k_code block, k_ref inner) {
    return k_flow_on(then_one(block), k_plus(inner, k_queue_dispatcher("other")));
}

static k_ref before_a_buffer(k_code block, k_ref inner) {
    return k_conflate(in_place(block, inner));
}

static k_ref after_a_channel_flow(k_code block, k_ref inner) {
    return k_flow_on(
        k_channel_flow(k_steps(s_collect(then_one(block), k_steps(s_send(k_this, k_it))))), inner);
}

static void adds_to_the_context_of_the_collector(void) {
    collect_with_elements("in-place", in_place);
    collect_with_elements("dispatcher", with_a_dispatcher);
    collect_with_elements("buffer", before_a_buffer);
    collect_with_elements("channel-flow", after_a_channel_flow);
}

static void each_stretch_has_its_own(void) {
    k_ref source = k_flow(k_steps(s_log_dispatcher("source"), s_emit(k_int(1))));
    k_ref near = k_flow_on(source, k_queue_dispatcher("near"));
    k_ref far =
        k_flow_on(k_on_each(near, k_steps(s_log_dispatcher("between"))), k_queue_dispatcher("far"));
    k_produce_in(far, k_scope_of(NULL));
    k_run_all();
    k_produce_in(source, k_scope_of(NULL));
    k_run_all();
}

static void cancelled_collector_is_not_resumed(void) {
    k_ref parent = k_job(NULL);
    k_ref numbers = k_flow_on(k_flow(k_steps(s_stall(), s_emit(k_int(1)), s_cancel(parent))),
                              k_queue_dispatcher("other"));
    k_call_in("collect", k_scope_of(parent),
              k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_proceed();
}

static void job_is_refused_on_any_flow(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_ref job = k_non_cancellable();
    k_log_outcome("among-others", k_try_flow_on(one, k_plus(job, k_element("extra", k_key()))));
    k_log_outcome("fused", k_try_flow_on(k_conflate(one), job));
    k_log_outcome("shared", k_try_flow_on(k_shared_flow(0, 0, KCTS_SUSPEND), job));
}

static const k_case cases[] = {
    {"buffer/context/changes-only-the-upstream", "BUFFER-5",
     "context interception dispatchers jobs builders flows channel-flows",
     changes_only_the_upstream, NULL,
     "main  upstream   other\n"
     "main  each       queue\n"
     "main  collector  queue\n"
     "main  collect    value unit\n"},
    {"buffer/context/same-dispatcher-needs-no-channel", "BUFFER-6",
     "context cancellable dispatchers jobs builders flows channel-flows",
     same_dispatcher_needs_no_channel, NULL,
     "main  upstream   extra\n"
     "main  collector  null\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect    value unit\n"},
    {"buffer/context/another-dispatcher-gets-a-buffer", "BUFFER-6",
     "context dispatchers jobs builders job-helpers flows channel-flows",
     another_dispatcher_gets_a_buffer, NULL,
     "main  emitted\n"
     "main  collect  cancelled\n"},
    {"buffer/context/nearest-context-wins", "BUFFER-7",
     "context interception dispatchers jobs builders flows channel-flows", nearest_context_wins,
     NULL,
     "main  first    near\n"
     "main  second   other\n"
     "main  on       near-queue\n"
     "main  collect  value unit\n"},
    {"buffer/context/job-is-refused", "BUFFER-12", "jobs flows channel-flows", job_is_refused, NULL,
     "main  flow-on  thrown IllegalArgumentException#1\n"},
    {"buffer/context/empty-context-changes-nothing", "BUFFER-6",
     "context dispatchers jobs builders flows channel-flows", empty_context_changes_nothing, NULL,
     "main  got      1\n"
     "main  emitted\n"
     "main  collect  value unit\n"},
    {"buffer/context/failures-cross-it", "BUFFER-5 BUFFER-2 BUFFER-3",
     "context interception dispatchers jobs builders job-helpers flows channel-flows",
     failures_cross_it, NULL,
     "main  upstream    thrown first\n"
     "main  cleanup     other\n"
     "main  downstream  thrown second\n"},
    {"buffer/context/refusing-dispatcher-fails-the-collector", "BUFFER-18",
     "dispatchers builders flows channel-flows", refusing_dispatcher_fails_the_collector, NULL,
     "main  collect  thrown refused\n"},
    {"buffer/context/adds-to-the-context-of-the-collector", "BUFFER-5 BUFFER-10",
     "context dispatchers jobs builders channels flows channel-flows",
     adds_to_the_context_of_the_collector, NULL,
     "main  upstream      inner\n"
     "main  upstream      kept\n"
     "main  collector     outer\n"
     "main  in-place      value unit\n"
     "main  upstream      inner\n"
     "main  upstream      kept\n"
     "main  collector     outer\n"
     "main  dispatcher    value unit\n"
     "main  upstream      inner\n"
     "main  upstream      kept\n"
     "main  collector     outer\n"
     "main  buffer        value unit\n"
     "main  upstream      inner\n"
     "main  upstream      kept\n"
     "main  collector     outer\n"
     "main  channel-flow  value unit\n"},
    {"buffer/context/each-stretch-has-its-own", "BUFFER-5 BUFFER-15",
     "context interception dispatchers jobs flows channel-flows", each_stretch_has_its_own, NULL,
     "main  source   near\n"
     "main  between  far\n"
     "main  source   queue\n"},
    {"buffer/context/cancelled-collector-is-not-resumed", "BUFFER-23",
     "context cancellable dispatchers jobs builders flows channel-flows",
     cancelled_collector_is_not_resumed, NULL, "main  collect  cancelled\n"},
    {"buffer/context/job-is-refused-on-any-flow", "BUFFER-12",
     "context jobs flows channel-flows shared-flows", job_is_refused_on_any_flow, NULL,
     "main  among-others  thrown IllegalArgumentException#1\n"
     "main  fused         thrown IllegalArgumentException#2\n"
     "main  shared        thrown IllegalArgumentException#3\n"},
};
K_CASES(cases);
