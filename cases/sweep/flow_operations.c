#include "operations.h"

static k_ref hot_flow;

static k_result take_value(k_frame *f, k_result in) {
    (void)in;
    k_tell_value(f->n, k_argument(f, 0));
    return k_return_unit();
}

static k_result hold_value(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_tell_value(f->n, k_argument(f, 0)), k_hold(f->n, f->self));
    return in;
}

static k_result subscribe(k_ref flow, const k_move *move, bool is_slow) {
    k_ref action = k_function_for(move, is_slow ? hold_value : take_value, 1);
    return K_TRY(flows, collect(flow, action, move->caller));
}

static k_result collect(k_move *move) {
    return subscribe(hot_flow, move, false);
}

static k_result collect_slowly(k_move *move) {
    return subscribe(hot_flow, move, true);
}

static k_result tell_item(void *data, const k_ref *arguments) {
    k_tell_value(((const k_move *)data)->number, arguments[0]);
    return k_return_unit();
}

static k_result replay_cache(k_move *move) {
    return K_TRY(lists, for_each(k_replay_cache(hot_flow), k_lambda_for(move, tell_item)));
}

static k_result reset_replay_cache(k_move *move) {
    (void)move;
    return k_reset_replay_cache(hot_flow);
}

static k_result count(k_move *move) {
    (void)move;
    return K_TRY(state_flows, value(k_subscription_count(hot_flow)));
}

static k_result take_count(k_frame *f, k_result in) {
    (void)in;
    k_tells_number(k_move_at(f->n), k_argument(f, 0));
    return k_return_unit();
}

static k_result collect_count(k_move *move) {
    k_ref action = k_function_for(move, take_count, 1);
    return K_TRY(flows, collect(k_subscription_count(hot_flow), action, move->caller));
}

const k_operations subscriber_operations = {
    .rows = (const k_operation[]){{"count", count, .tell = k_tells_number},
                                  {"collect-count", collect_count, .flags = K_SUSPENDS},
                                  {0}}};

static k_result make_with(const k_move *move, kcts_overflow overflow) {
    k_result made = k_try_shared_flow(move->a, move->b, overflow);
    hot_flow = made.handle;
    return made;
}

static k_result make_shared(k_move *move) {
    return make_with(move, KCTS_SUSPEND);
}

static k_result make_drop_oldest(k_move *move) {
    return make_with(move, KCTS_DROP_OLDEST);
}

static k_result make_drop_latest(k_move *move) {
    return make_with(move, KCTS_DROP_LATEST);
}

static k_result emit(k_move *move) {
    return K_TRY(shared_flows, emit(hot_flow, k_int(move->number), move->caller));
}

static k_result try_emit(k_move *move) {
    return K_TRY(shared_flows, try_emit(hot_flow, k_int(move->number)));
}

static k_result try_emit_null(k_move *move) {
    (void)move;
    return K_TRY(shared_flows, try_emit(hot_flow, NULL));
}

static k_result emit_own(k_frame *f, k_result in) {
    (void)in;
    k_tell_value(f->n, k_try_emit(hot_flow, k_int(f->n)));
    return k_return_unit();
}

static k_result collect_own(k_move *move) {
    k_ref action = k_function_for(move, emit_own, 1);
    return subscribe(K_GET(shared_flows, on_subscription(hot_flow, action)), move, false);
}

const k_operations shared_flow_operations = {
    .rows =
        (const k_operation[]){{"shared", make_shared, .flags = K_MAKES_THE_OBJECT},
                              {"shared-drop-oldest", make_drop_oldest, .flags = K_MAKES_THE_OBJECT},
                              {"shared-drop-latest", make_drop_latest, .flags = K_MAKES_THE_OBJECT},
                              {"emit", emit, k_tells_value, .flags = K_SUSPENDS},
                              {"try-emit", try_emit, .tell = k_tells_value},
                              {"try-emit-null", try_emit_null, .tell = k_tells_value},
                              {"collect", collect, .flags = K_SUSPENDS},
                              {"collect-slowly", collect_slowly, .flags = K_SUSPENDS | K_HOLDS},
                              {"collect-own", collect_own, .flags = K_SUSPENDS},
                              {"replay-cache", .run = replay_cache},
                              {"reset-replay-cache", .run = reset_replay_cache},
                              {0}}};

/* A state flow's values are 1, 2, and null for 0. */
static k_ref value_of(int argument) {
    return argument ? k_int(argument) : NULL;
}

static k_result make_state(k_move *move) {
    k_result made = K_TRY(state_flows, state_new(value_of(move->a)));
    hot_flow = made.handle;
    return made;
}

static k_result set(k_move *move) {
    return k_set_value(hot_flow, value_of(move->a));
}

static k_result emit_state(k_move *move) {
    return K_TRY(shared_flows, emit(hot_flow, value_of(move->a), move->caller));
}

static k_result try_emit_state(k_move *move) {
    return K_TRY(shared_flows, try_emit(hot_flow, value_of(move->a)));
}

static k_result compare_and_set(k_move *move) {
    return k_compare_and_set(hot_flow, value_of(move->a), value_of(move->b));
}

static k_result rotate(void *data, const k_ref *arguments) {
    (void)data;
    return k_return(value_of(arguments[0] ? (k_as_int(arguments[0]) + 1) % 3 : 1));
}

static k_result update(k_move *move) {
    return K_TRY(state_flows, update(hot_flow, k_lambda_for(move, rotate)));
}

static k_result value(k_move *move) {
    (void)move;
    return K_TRY(state_flows, value(hot_flow));
}

const k_operations state_flow_operations = {
    .rows = (const k_operation[]){{"state", make_state, .flags = K_MAKES_THE_OBJECT},
                                  {"set", .run = set},
                                  {"emit-state", emit_state, k_tells_value, .flags = K_SUSPENDS},
                                  {"try-emit-state", try_emit_state, .tell = k_tells_value},
                                  {"compare-and-set", compare_and_set, .tell = k_tells_value},
                                  {"update", .run = update},
                                  {"value", value, .tell = k_tells_value},
                                  {"state-cache", .run = replay_cache},
                                  {"reset-state", .run = reset_replay_cache},
                                  {"watch", collect, .flags = K_SUSPENDS},
                                  {"watch-slowly", collect_slowly, .flags = K_SUSPENDS | K_HOLDS},
                                  {0}}};
