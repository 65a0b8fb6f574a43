/* Each flow operator, as a stage of a pipeline. spec/models/operators.c has their Kotlin. */
#include "pipeline.h"

enum {
    STOPS_AT = 2,
    PERIOD = 10,
    MINUTE = 60000,
    PLENTY = 9
};

/* What the lambdas do after their visit. */

static k_result gives_first(k_frame *f) {
    return k_return(k_argument(f, 0));
}

static k_result gives_second(k_frame *f) {
    return k_return(k_argument(f, 1));
}

static k_result agrees(k_frame *f) {
    (void)f;
    return k_return(k_bool(true));
}

static k_result refuses_the_second(k_frame *f) {
    return k_return(k_bool(stages[f->n].visits != STOPS_AT));
}

static k_result takes_the_second(k_frame *f) {
    (void)f;
    return k_return(k_bool(stages[0].visits == STOPS_AT));
}

static k_result emits(k_frame *f) {
    return K_TRY(flows, emit(k_argument(f, 0), k_argument(f, 1), f->self));
}

static k_result gives_a_flow(k_frame *f) {
    return K_TRY(flows, flow_of(&(k_ref){k_argument(f, 0)}, 1));
}

/* The lambdas that collect the flow before their stage. */

static k_result gives_the_upstream(k_frame *f, k_result in) {
    (void)in;
    return k_return(stages[f->n - 1].flow);
}

static k_result emits_on(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(flows, emit(stages[f->n].receiver, k_argument(f, 0), f->self)));
    return in;
}

static k_result sends_on(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, send(stages[f->n].receiver, k_argument(f, 0), f->self)));
    return in;
}

static k_result collect_upstream(k_frame *f, k_body *action) {
    stages[f->n].receiver = k_argument(f, 0);
    k_ref function = k_function_for(k_move_at(f->n), action, 1);
    return K_TRY(flows, collect(stages[f->n - 1].flow, function, f->self));
}

static k_result emits_all(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(collect_upstream(f, emits_on));
    return in;
}

static k_result sends_all(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(collect_upstream(f, sends_on));
    return in;
}

static k_result sends_all_and_closes(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(collect_upstream(f, sends_on));
    if (k_is_thrown(in))
        return in;
    (void)K_GET(channels, close(k_argument(f, 0), NULL));
    return k_return_unit();
}

static k_result retries_once(k_frame *f, k_result in) {
    if (f->label == 0 && k_as_number(k_argument(f, 2)) > 0)
        return k_return(k_bool(false));
    K_SUSPEND_ONCE(visit(f->n, f->self));
    return k_is_thrown(in) ? in : agrees(f);
}

static k_ref retrying_once(const k_move *move) {
    stages[move->number].lambda = ONCE;
    return k_function_for(move, retries_once, 3);
}

static k_ref own_element(const k_move *move) {
    return stages[move->number].element = k_element("element", key_of_stages());
}

static k_ref own_dispatcher(const k_move *move) {
    return stages[move->number].dispatcher = another_dispatcher();
}

#define UP (stages[move->number - 1].flow)
#define ONE_VALUE K_GET(flows, flow_of(&(k_ref){k_int(0)}, 1))

/* X(C name, name, table, call) */
#define OPERATORS(X)                                                                               \
    X(transform, "transform", flows, transform(UP, visiting(move, 2, emits)))                      \
    X(map, "map", flows, map(UP, visiting(move, 1, gives_first)))                                  \
    X(filter, "filter", flows, filter(UP, visiting(move, 1, agrees)))                              \
    X(on_each, "on-each", flows, on_each(UP, visiting(move, 1, NULL)))                             \
    X(take, "take", flows, take(UP, STOPS_AT))                                                     \
    X(take_while, "take-while", flows, take_while(UP, visiting(move, 1, refuses_the_second)))      \
    X(cancellable, "cancellable", flows, cancellable(UP))                                          \
    X(on_start, "on-start", flows, on_start(UP, visiting_once(move, 1, NULL)))                     \
    X(on_completion, "on-flow-completion", flows, on_completion(UP, telling_once(move)))           \
    X(catching, "catch", flows, catching(UP, telling_once(move)))                                  \
    X(retry, "retry", flows, retry(UP, 1, visiting_once(move, 1, agrees)))                         \
    X(retry_when, "retry-when", flows, retry_when(UP, retrying_once(move)))                        \
    X(in_flow, "in-flow", flows, flow(k_function_for(move, emits_all, 1)))                         \
    X(buffer, "buffer", channel_flows, buffer(UP, KCTS_BUFFERED, KCTS_SUSPEND))                    \
    X(buffer_of, "buffer-of", channel_flows, buffer(UP, move->a, KCTS_SUSPEND))                    \
    X(drop_latest, "buffer-drop-latest", channel_flows, buffer(UP, 1, KCTS_DROP_LATEST))           \
    X(conflate, "conflate", channel_flows, conflate(UP))                                           \
    X(on_element, "flow-on-element", channel_flows, flow_on(UP, own_element(move)))                \
    X(on_dispatcher, "flow-on-dispatcher", channel_flows, flow_on(UP, own_dispatcher(move)))       \
    X(in_channel_flow, "in-channel-flow", channel_flows,                                           \
      channel_flow(k_function_for(move, sends_all, 1)))                                            \
    X(in_callback_flow, "in-callback-flow", channel_flows,                                         \
      callback_flow(k_function_for(move, sends_all_and_closes, 1)))                                \
    X(merge, "merge", merged_flows, merge((k_ref[]){UP, partner(0)}, 2))                           \
    X(merge_second, "merge-second", merged_flows, merge((k_ref[]){partner(0), UP}, 2))             \
    X(concat, "flat-map-concat", merged_flows,                                                     \
      flat_map_concat(UP, visiting(move, 1, gives_a_flow)))                                        \
    X(flat_map_merge, "flat-map-merge", merged_flows,                                              \
      flat_map_merge(UP, move->a, visiting(move, 1, gives_a_flow)))                                \
    X(in_concat, "in-flat-map-concat", merged_flows,                                               \
      flat_map_concat(ONE_VALUE, k_function_for(move, gives_the_upstream, 1)))                     \
    X(in_flat_map_merge, "in-flat-map-merge", merged_flows,                                        \
      flat_map_merge(ONE_VALUE, move->a, k_function_for(move, gives_the_upstream, 1)))             \
    X(latest, "transform-latest", merged_flows, transform_latest(UP, visiting(move, 2, emits)))    \
    X(in_latest, "in-transform-latest", merged_flows,                                              \
      transform_latest(ONE_VALUE, k_function(emits_all, .arity = 2, .n = move->number)))           \
    X(zip, "zip", merged_flows, zip(UP, endless(PLENTY), visiting(move, 2, gives_first)))          \
    X(zip_second, "zip-second", merged_flows,                                                      \
      zip(endless(PLENTY), UP, visiting(move, 2, gives_second)))                                   \
    X(combine, "combine", merged_flows, combine(UP, partner(1), visiting(move, 2, gives_first)))   \
    X(combine_second, "combine-second", merged_flows,                                              \
      combine(partner(1), UP, visiting(move, 2, gives_second)))                                    \
    X(debounce, "debounce", timed_flows, debounce(UP, PERIOD))                                     \
    X(sample, "sample", timed_flows, sample(UP, PERIOD))                                           \
    X(timeout, "timeout", timed_flows, timeout(UP, MINUTE))

#define DEFINE(function, name, table, call)                                                        \
    static k_result add_##function(k_move *move) {                                                 \
        return extend(move, K_GET(table, call));                                                   \
    }
OPERATORS(DEFINE)

#define WHOLE (stages[last_stage].flow)

static k_result launches(k_frame *f, k_result in) {
    (void)in;
    k_ref flow = K_GET(flows, on_each(WHOLE, collectors_action(k_move_at(f->n), NULL)));
    (void)k_launch_in(flow, k_context_of(f->self));
    return k_return_unit();
}

static k_result produces(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        K_TRY(flows, collect(k_consume_as_flow(k_produce_in(WHOLE, k_context_of(f->self))),
                             collectors_action(k_move_at(f->n), NULL), f->self)));
    return in;
}

#define TERMINALS(X)                                                                               \
    X(collect, "by-collect", flows, collect(WHOLE, collectors_action(move, NULL), caller))         \
    X(first, "by-first", flows, first(WHOLE, collectors_action(move, takes_the_second), caller))   \
    X(launch_in, "by-launch-in", builders,                                                         \
      coroutine_scope(k_function_for(move, launches, 1), caller))                                  \
    X(produce_in, "by-produce-in", builders,                                                       \
      coroutine_scope(k_function_for(move, produces, 1), caller))                                  \
    X(collect_latest, "by-collect-latest", merged_flows,                                           \
      collect_latest(WHOLE, collectors_action(move, NULL), caller))

#define DEFINE_TERMINAL(function, name, table, call)                                               \
    static k_result call_##function(const k_move *move, k_ref caller) {                            \
        return K_TRY(table, call);                                                                 \
    }                                                                                              \
    static k_result by_##function(k_move *move) {                                                  \
        return launch_collector(move, call_##function);                                            \
    }
TERMINALS(DEFINE_TERMINAL)

#define ROW(function, name, ...) {name, add_##function, .applies = may_extend},
#define TERMINAL_ROW(function, name, ...)                                                          \
    {name, by_##function, tell_nothing, .applies = may_collect},
static const k_operation rows[] = {OPERATORS(ROW) TERMINALS(TERMINAL_ROW){0}};

const k_operations operator_operations = {.rows = rows};
