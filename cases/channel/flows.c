/* Flows pass any value on, also where they keep it in a channel or a buffer. */
#include "shared.h"

/* The value of the running trial, for which the carrier is a flow. */
static k_ref value(void) {
    return tried_value(k_flow_of(k_empty_list()));
}

static k_ref source(void) {
    return k_flow_of(k_list(value()));
}

static k_ref collect_in(k_ref scope, k_ref flow) {
    return k_launch_in(K_GET(flows, on_each(flow, noting())), scope);
}

static k_ref collect(k_ref flow) {
    k_ref job = collect_in(k_scope_of(NULL), flow);
    k_run_all();
    return job;
}

static void buffer(void) {
    collect(k_buffer(source(), KCTS_BUFFERED, KCTS_SUSPEND));
}

static void flow_on(void) {
    collect(k_flow_on(source(), k_queue_dispatcher("other")));
}

static void channel_flow(void) {
    collect(k_channel_flow(k_steps(s_send(k_this, value()))));
}

static void receive_as_flow(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, value());
    k_must(k_try_close(channel, NULL));
    collect(k_receive_as_flow(channel));
}

static void first(void) {
    k_ref buffered = k_buffer(source(), KCTS_BUFFERED, KCTS_SUSPEND);
    collect(k_map(k_flow_of(k_list(k_unit())), k_steps(s_first(buffered, NULL))));
}

static void buffers_pass_any_value(void) {
    try_each_value("buffer", buffer);
    try_each_value("flow-on", flow_on);
    try_each_value("channel-flow", channel_flow);
    try_each_value("as-flow", receive_as_flow);
    try_each_value("first", first);
}

static void merge(void) {
    collect(k_merge(k_list(source(), k_flow_of(k_empty_list()))));
}

static k_result wraps_in_a_flow(k_frame *f, k_result in) {
    (void)in;
    return k_return(k_flow_of(k_list(k_argument(f, 0))));
}

static void flat_map_merge(void) {
    k_ref wrap = k_function(wraps_in_a_flow, .arity = 1);
    collect(K_GET(merged_flows, flat_map_merge(source(), 2, wrap)));
}

static void transform_latest(void) {
    collect(k_transform_latest(source(), k_steps(s_emit(k_it))));
}

static void zip_left(void) {
    collect(k_zip(source(), k_flow_of(k_list(k_unit())), k_steps(s_value(k_it))));
}

static void zip_right(void) {
    collect(k_zip(k_flow_of(k_list(k_unit())), source(), k_steps(s_value(k_other))));
}

static void combine(void) {
    collect(k_combine(source(), k_flow_of(k_list(k_unit())), k_steps(s_value(k_it))));
}

static void merges_pass_any_value(void) {
    try_each_value("merge", merge);
    try_each_value("flat-map", flat_map_merge);
    try_each_value("latest", transform_latest);
    try_each_value("zip-left", zip_left);
    try_each_value("zip-right", zip_right);
    try_each_value("combine", combine);
}

static k_ref lingering_source(void) {
    return k_flow(k_steps(s_emit(value()), s_delay(3)));
}

static void collect_on_the_clock(k_ref flow) {
    collect_in(k_timed_scope_of(NULL), flow);
    for (int i = 0; i < 3; i++) {
        k_run_all();
        k_advance(1);
    }
}

static void debounce(void) {
    collect_on_the_clock(k_debounce(lingering_source(), 2));
}

static void debounce_last(void) {
    collect_on_the_clock(k_debounce(source(), 2));
}

static void sample(void) {
    collect_on_the_clock(k_sample(lingering_source(), 2));
}

static void timeout(void) {
    collect_on_the_clock(k_flow_timeout(source(), 2));
}

static void timed_flows_pass_any_value(void) {
    try_each_value("debounce", debounce);
    try_each_value("last", debounce_last);
    try_each_value("sample", sample);
    try_each_value("timeout", timeout);
}

static void replayed(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_try_emit(shared, value());
    k_cancel(collect(shared), NULL);
}

static void unbuffered(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref subscriber = collect(shared);
    starts(k_function_of(K_THIS | K_GIVES_UNIT, k_steps(s_emit_to(shared, value()))));
    k_run_all();
    k_cancel(subscriber, NULL);
}

static void shared_flow_passes_any_value(void) {
    try_each_value("replayed", replayed);
    try_each_value("unbuffered", unbuffered);
}

static void initial(void) {
    k_cancel(collect(k_state_flow(value())), NULL);
}

static void set(void) {
    k_ref state = k_state_flow(k_int(0));
    k_must(k_set_value(state, value()));
    note(k_value(state));
}

static void state_flow_holds_any_value(void) {
    try_each_value("initial", initial);
    try_each_value("set", set);
}

static void share_in(void) {
    k_ref job = k_job(NULL);
    collect_in(k_scope_of(job), k_share_in(source(), k_scope_of(job), k_lazily(), 0));
    k_run_all();
    k_cancel(job, NULL);
}

static void state_in(void) {
    k_ref job = k_job(NULL);
    k_ref state = k_state_in(source(), k_scope_of(job), k_eagerly(), k_int(0));
    k_run_all();
    k_cancel(collect(state), NULL);
    k_cancel(job, NULL);
}

static k_result awaits_the_state(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(sharing, state_in_first(source(), k_scope_of(NULL), f->self)));
    if (!k_is_value(in))
        return in;
    collect_in(k_scope_of(NULL), k_take(in.handle, 1));
    return k_return_unit();
}

static void suspending_state_in(void) {
    starts(k_scope_block(awaits_the_state));
}

static void sharing_passes_any_value(void) {
    try_each_value("share-in", share_in);
    try_each_value("state-in", state_in);
    try_each_value("suspending", suspending_state_in);
}

static k_code always(void) {
    return k_steps(s_value(k_bool(true)));
}

static void take(void) {
    collect(k_take(k_flow_of(k_list(value(), k_unit())), 1));
}

static void take_while(void) {
    collect(k_take_while(source(), always()));
}

static void transform(void) {
    collect(k_transform(source(), k_steps(s_emit(k_it))));
}

static void wrappers(void) {
    k_code nothing = k_steps(s_value(k_unit()));
    k_ref wrapped = k_on_completion(k_on_start(k_cancellable(source()), nothing), nothing);
    collect(k_catch(k_retry(wrapped, 1, always()), nothing));
}

static void flat_map_concat(void) {
    k_ref wrap = k_function(wraps_in_a_flow, .arity = 1);
    collect(K_GET(merged_flows, flat_map_concat(source(), wrap)));
}

static void sequential_operators_pass_any_value(void) {
    try_each_value("take", take);
    try_each_value("take-while", take_while);
    try_each_value("transform", transform);
    try_each_value("wrappers", wrappers);
    try_each_value("concat", flat_map_concat);
}

static void replay_cache_lists_null_and_unit(void) {
    k_ref shared = k_shared_flow(3, 0, KCTS_SUSPEND);
    k_try_emit(shared, NULL);
    k_try_emit(shared, k_unit());
    k_try_emit(shared, NULL);
    k_log_list("shared", k_replay_cache(shared));
    k_log_list("state", k_replay_cache(k_state_flow(NULL)));
}

/* From here on the value meets another one, 0, which is not noted. */
static k_ref without_zero(k_ref flow) {
    return k_filter(flow, k_steps(s_differs(k_it, k_int(0))));
}

static k_ref after_zero(void) {
    return k_flow(k_steps(s_emit(k_int(0)), s_emit(value()), s_delay(3)));
}

static void conflate_replaces(void) {
    collect_on_the_clock(without_zero(k_conflate(after_zero())));
}

static void debounce_replaces(void) {
    collect_on_the_clock(without_zero(k_debounce(after_zero(), 2)));
}

static void sample_replaces(void) {
    collect_on_the_clock(without_zero(k_sample(after_zero(), 2)));
}

/* The value is the latest of the second flow when the first emits. */
static void combine_replaces(void) {
    k_ref late = k_flow(k_steps(s_delay(1), s_emit(k_unit())));
    collect_on_the_clock(k_combine(late, after_zero(), k_steps(s_value(k_other))));
}

static void any_value_replaces_another(void) {
    try_each_value("conflate", conflate_replaces);
    try_each_value("debounce", debounce_replaces);
    try_each_value("sample", sample_replaces);
    try_each_value("combine", combine_replaces);
}

static void emit_behind_zero(k_ref shared) {
    k_ref subscriber = collect(without_zero(shared));
    k_code emits = k_steps(s_emit_to(shared, k_int(0)), s_emit_to(shared, value()));
    starts(k_function_of(K_THIS | K_GIVES_UNIT, emits));
    k_run_all();
    k_cancel(subscriber, NULL);
}

static void is_buffered(void) {
    emit_behind_zero(k_shared_flow(0, 2, KCTS_SUSPEND));
}

static void waits_for_room(void) {
    emit_behind_zero(k_shared_flow(0, 1, KCTS_SUSPEND));
}

static void pushes_out(void) {
    emit_behind_zero(k_shared_flow(1, 0, KCTS_DROP_OLDEST));
}

static void shared_flow_keeps_any_value(void) {
    try_each_value("buffered", is_buffered);
    try_each_value("waiting", waits_for_room);
    try_each_value("dropping", pushes_out);
}

/* The collector has no news if the state has come back to the value while it was busy. */
static void comes_and_comes_back(void) {
    k_ref tried = value();
    k_ref state = k_state_flow(k_int(0));
    k_ref collector = collect(k_transform(without_zero(state), k_steps(s_emit(k_it), s_stall())));
    k_must(k_set_value(state, tried));
    k_run_all();
    k_must(k_set_value(state, k_int(0)));
    k_must(k_set_value(state, tried));
    k_proceed();
    k_cancel(collector, NULL);
}

static void is_compared(void) {
    k_ref tried = value();
    k_ref state = k_state_flow(k_int(0));
    bool is_mistaken = k_as_bool(k_must(k_compare_and_set(state, tried, k_int(1))));
    k_must(k_update(state, k_steps(s_value(tried))));
    is_mistaken |= k_as_bool(k_must(k_compare_and_set(state, k_int(0), k_int(1))));
    if (!is_mistaken && k_as_bool(k_must(k_compare_and_set(state, tried, tried))))
        note(k_value(state));
}

static void state_flow_compares_any_value(void) {
    try_each_value("collected", comes_and_comes_back);
    try_each_value("compared", is_compared);
}

static const k_case cases[] = {
    {"channel/flows/buffers-pass-any-value", "FLOW-32",
     "context dispatchers jobs channels flows channel-flows", buffers_pass_any_value, NULL,
     "main  buffer        " ALL_VALUES "\n"
     "main  flow-on       " ALL_VALUES "\n"
     "main  channel-flow  " ALL_VALUES "\n"
     "main  as-flow       " ALL_VALUES "\n"
     "main  first         " ALL_VALUES "\n"},
    {"channel/flows/merges-pass-any-value", "FLOW-32",
     "context dispatchers jobs channels flows merged-flows", merges_pass_any_value, NULL,
     "main  merge      " ALL_VALUES "\n"
     "main  flat-map   " ALL_VALUES "\n"
     "main  latest     " ALL_VALUES "\n"
     "main  zip-left   " ALL_VALUES "\n"
     "main  zip-right  " ALL_VALUES "\n"
     "main  combine    " ALL_VALUES "\n"},
    {"channel/flows/timed-flows-pass-any-value", "FLOW-32",
     "context cancellable dispatchers delay jobs channels flows timed-flows",
     timed_flows_pass_any_value, NULL,
     "main  debounce  " ALL_VALUES "\n"
     "main  last      " ALL_VALUES "\n"
     "main  sample    " ALL_VALUES "\n"
     "main  timeout   " ALL_VALUES "\n"},
    {"channel/flows/shared-flow-passes-any-value", "FLOW-32",
     "context dispatchers jobs builders channels flows shared-flows", shared_flow_passes_any_value,
     NULL,
     "main  replayed    " ALL_VALUES "\n"
     "main  unbuffered  " ALL_VALUES "\n"},
    {"channel/flows/state-flow-holds-any-value", "FLOW-32",
     "context dispatchers jobs channels flows state-flows", state_flow_holds_any_value, NULL,
     "main  initial  " ALL_VALUES "\n"
     "main  set      " ALL_VALUES "\n"},
    {"channel/flows/sharing-passes-any-value", "FLOW-32",
     "context dispatchers jobs builders channels flows sharing", sharing_passes_any_value, NULL,
     "main  share-in    " ALL_VALUES "\n"
     "main  state-in    " ALL_VALUES "\n"
     "main  suspending  " ALL_VALUES "\n"},
    {"channel/flows/any-value-replaces-another", "FLOW-32",
     "context cancellable dispatchers delay jobs channels flows channel-flows merged-flows timed-flows",
     any_value_replaces_another, NULL,
     "main  conflate  " ALL_VALUES "\n"
     "main  debounce  " ALL_VALUES "\n"
     "main  sample    " ALL_VALUES "\n"
     "main  combine   " ALL_VALUES "\n"},
    {"channel/flows/shared-flow-keeps-any-value", "FLOW-32",
     "context dispatchers jobs builders channels flows shared-flows", shared_flow_keeps_any_value,
     NULL,
     "main  buffered  " ALL_VALUES "\n"
     "main  waiting   " ALL_VALUES "\n"
     "main  dropping  " ALL_VALUES "\n"},
    {"channel/flows/state-flow-compares-any-value", "FLOW-32 STATE-3 STATE-4",
     "context cancellable dispatchers jobs channels flows state-flows",
     state_flow_compares_any_value, NULL,
     "main  collected  " ALL_VALUES "\n"
     "main  compared   " ALL_VALUES "\n"},
    {"channel/flows/sequential-operators-pass-any-value", "FLOW-32",
     "context dispatchers jobs channels flows merged-flows", sequential_operators_pass_any_value,
     NULL,
     "main  take        " ALL_VALUES "\n"
     "main  take-while  " ALL_VALUES "\n"
     "main  transform   " ALL_VALUES "\n"
     "main  wrappers    " ALL_VALUES "\n"
     "main  concat      " ALL_VALUES "\n"},
    {"channel/flows/replay-cache-lists-null-and-unit", "FLOW-32 STATE-1",
     "shared-flows state-flows lists", replay_cache_lists_null_and_unit, NULL,
     "main  shared  null\n"
     "main  shared  unit\n"
     "main  shared  null\n"
     "main  state   null\n"},
};
K_CASES(cases);
