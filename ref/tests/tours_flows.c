/* Tours of the flows. Each function that they are given may fail to be made, too. */
#include "tours.h"

static kont_flow *hot;
static kont_flow *count;
static kont_channel *channel;
static kont_context *element;
static kont_job *child;

static kont_function *with(const kont_routine *routine) {
    return kont_routine_new(routine, kont_null());
}

static kont_flow *one_two(void) {
    return kont_flow_of((kont_value[]){kont_int(1), kont_int(2)}, 2);
}

/* Takes `flow`. */
static kont_result collect(kont_call *call, kont_flow *flow) {
    kont_result result = kont_flow_collect(flow, noting(), call->frame);
    kont_release(flow);
    return result;
}

static kont_result emit(kont_call *call, intptr_t number) {
    return kont_emit(kont_as_object(call->args[0]), kont_int(number), call->frame);
}

KONT_ROUTINE(tenfold, .arity = 1) {
    return kont_success(kont_int(10 * kont_as_int(call->args[0])));
}

KONT_ROUTINE(always, .arity = 0) {
    return kont_success(kont_int(true));
}

KONT_ROUTINE(sum, .arity = 2) {
    return kont_success(kont_int(kont_as_int(call->args[0]) + kont_as_int(call->args[1])));
}

KONT_ROUTINE(emits_seven, .arity = 1) {
    return emit(call, 7);
}

KONT_ROUTINE(emits_in_a_scope, .arity = 0) {
    return kont_emit(kont_as_object(call->data), kont_int(6), call->frame);
}

KONT_ROUTINE(opens_a_scope, .arity = 1) {
    call->held[0] = kont_object(kont_routine_new(&emits_in_a_scope, call->args[0]));
    return kont_as_object(call->held[0])
               ? kont_coroutine_scope(kont_as_object(call->held[0]), call->frame)
               : kont_failure(kont_out_of_memory());
}

KONT_ROUTINE(emits_it, .arity = 2) {
    return emit(call, kont_as_int(call->args[1]));
}

KONT_ROUTINE(emits_seven_and_waits, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(emit(call, 7));
    KONT_RETURN(kont_await_cancellation(call->frame));
}

static kont_flow *seven_then_silence(void) {
    return kont_flow_new(with(&emits_seven_and_waits));
}

KONT_ROUTINE(cold, .arity = 0) {
    kont_flow *flow = kont_flow_filter(kont_flow_map(one_two(), with(&tenfold)), with(&always));
    flow = kont_flow_transform(kont_flow_on_each(flow, with(&always)), with(&emits_it));
    flow = kont_flow_on_start(kont_flow_cancellable(flow), with(&opens_a_scope));
    return collect(call, kont_flow_on_completion(flow, with(&emits_seven)));
}

KONT_ROUTINE(stopping_early, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(collect(
        call, kont_flow_take(kont_flow_take_while(kont_flow_on_completion(one_two(), with(&always)),
                                                  with(&always)),
                             1)));
    call->held[0] = kont_object(seven_then_silence());
    KONT_AWAIT(kont_flow_first(kont_as_object(call->held[0]), function_of(&always), call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_END;
}

KONT_ROUTINE(fails, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(emit(call, 1));
    KONT_RETURN(kont_failure(kont_exception_new(KONT_RUNTIME_EXCEPTION, NULL, NULL)));
}

KONT_ROUTINE(has_memory, .arity = 1) {
    return kont_success(kont_int(!lacks_memory(kont_as_object(call->args[0]))));
}

KONT_ROUTINE(notes_cause, .arity = 2) {
    return note_failure(kont_failure(kont_as_object(call->args[1])));
}

KONT_ROUTINE(recovering, .arity = 0) {
    kont_flow *flow = kont_flow_retry(kont_flow_new(with(&fails)), 1, with(&has_memory));
    flow = kont_flow_catch(flow, with(&notes_cause));
    return collect(call, kont_flow_retry(flow, 1, with(&has_memory)));
}

static kont_flow *refused_deep_inside(void) {
    kont_flow *flow = kont_flow_buffer(kont_flow_map(kont_flow_take(one_two(), 0), with(&tenfold)),
                                       1, KONT_SUSPEND);
    flow = kont_flow_zip(kont_flow_merge((kont_flow *[]){one_two(), flow, one_two()}, 3), one_two(),
                         with(&sum));
    return kont_flow_combine(one_two(), flow, with(&sum));
}

KONT_ROUTINE(refused, .arity = 0) {
    KONT_BEGIN;
    call->held[0] = kont_object(refused_deep_inside());
    KONT_TRY(kont_unit_or(kont_flow_check(kont_as_object(call->held[0]))));
    KONT_AWAIT(note_failure(result));
    KONT_TRY(kont_flow_collect(kont_as_object(call->held[0]), NULL, call->frame));
    KONT_RETURN(note_failure(result));
}

KONT_ROUTINE(sends_seven, .arity = 1) {
    return kont_channel_send(kont_as_object(call->args[0]), kont_int(7), call->frame);
}

KONT_ROUTINE(sends_and_listens, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(kont_routine_call(&sends_seven, kont_null(), call->args, call->frame));
    KONT_RETURN(
        kont_channel_await_close(kont_as_object(call->args[0]), (kont_handler){0}, call->frame));
}

KONT_ROUTINE(through_channels, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(collect(call, kont_flow_conflate(kont_channel_flow(with(&sends_seven)))));
    KONT_RETURN(collect(call, kont_flow_take(kont_callback_flow(with(&sends_and_listens)), 1)));
}

KONT_ROUTINE(in_other_contexts, .arity = 0) {
    KONT_BEGIN;
    MAKE(element, kont_coroutine_name_new("upstream"));
    KONT_AWAIT(collect(call, kont_flow_on(kont_flow_new(with(&opens_a_scope)), element)));
    KONT_RETURN(collect(
        call, kont_flow_on(kont_flow_on(one_two(), element), kont_dispatchers_unconfined())));
}

KONT_ROUTINE(to_a_channel_and_back, .arity = 0) {
    KONT_BEGIN;
    call->held[0] = kont_object(one_two());
    keep((void *)&channel);
    DO(kont_flow_produce_in(kont_as_object(call->held[0]), kont_call_context(call), &channel));
    KONT_AWAIT(collect(call, kont_flow_take(kont_channel_receive_as_flow(channel), 1)));
    KONT_RETURN(
        collect(call, kont_flow_buffer(kont_channel_consume_as_flow(channel), 1, KONT_SUSPEND)));
}

KONT_ROUTINE(gives_one_two, .arity = 0) {
    return kont_success(kont_object(one_two()));
}

KONT_ROUTINE(merging, .arity = 0) {
    kont_flow *flows[] = {
        kont_flow_flat_map_concat(kont_flow_new(with(&emits_seven)), with(&gives_one_two)),
        kont_flow_new(with(&emits_seven))};
    return collect(call, kont_flow_merge(flows, 2));
}

KONT_ROUTINE(merging_inner_flows, .arity = 0) {
    return collect(call, kont_flow_flat_map_merge(one_two(), 2, with(&gives_one_two)));
}

KONT_ROUTINE(yields_then_notes, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(kont_yield(call->frame));
    note(kont_as_int(call->args[0]));
    KONT_END;
}

KONT_ROUTINE(latest, .arity = 0) {
    call->held[0] = kont_object(one_two());
    return kont_flow_collect_latest(kont_as_object(call->held[0]), function_of(&yields_then_notes),
                                    call->frame);
}

KONT_ROUTINE(zipping, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(collect(
        call, kont_flow_zip(seven_then_silence(), kont_flow_new(with(&emits_seven)), with(&sum))));
    KONT_RETURN(collect(
        call, kont_flow_zip(one_two(), kont_flow_map(one_two(), with(&tenfold)), with(&sum))));
}

KONT_ROUTINE(combining, .arity = 0) {
    return collect(call,
                   kont_flow_combine(one_two(), kont_flow_new(with(&emits_seven)), with(&sum)));
}

KONT_ROUTINE(debouncing, .arity = 0) {
    return collect(call, kont_flow_take(kont_flow_debounce(seven_then_silence(), 1), 1));
}

KONT_ROUTINE(sampling, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(collect(call, kont_flow_sample(one_two(), 3600000)));
    KONT_RETURN(collect(call, kont_flow_take(kont_flow_sample(seven_then_silence(), 1), 1)));
}

KONT_ROUTINE(waits, .arity = 0) {
    return kont_await_cancellation(call->frame);
}

KONT_ROUTINE(timing_out, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(collect(call, kont_flow_timeout(one_two(), 3600000)));
    KONT_TRY(collect(call, kont_flow_timeout(kont_flow_new(with(&waits)), 1)));
    KONT_RETURN(note_failure(result));
}

KONT_ROUTINE(takes_three, .arity = 0) {
    return collect(
        call, kont_flow_take(kont_flow_on_subscription(kont_retain(hot), with(&emits_seven)), 4));
}

static void require_no_subscriber(void) {
    REQUIRE(!count || kont_same(kont_state_flow_value(count), kont_int(0)));
}

/* Its argument is the replay. */
KONT_ROUTINE(emits_to_a_subscriber, .arity = 1) {
    static kont_iterator *cache;
    static bool emitted;
    KONT_BEGIN;
    at_end(require_no_subscriber);
    keep((void *)&hot);
    DO(kont_shared_flow_new((int)kont_as_int(call->args[0]), 0, KONT_SUSPEND, &hot));
    MAKE(count, kont_shared_flow_subscription_count(hot));
    DO(spawn(call, &takes_three, &child));
    KONT_AWAIT(kont_shared_flow_emit(hot, kont_int(1), call->frame));
    KONT_AWAIT(kont_shared_flow_emit(hot, kont_int(2), call->frame));
    KONT_AWAIT(kont_shared_flow_emit(hot, kont_int(3), call->frame));
    KONT_AWAIT(kont_job_join(child, call->frame));
    KONT_TRY(kont_unit_or(kont_shared_flow_try_emit(hot, kont_int(4), &emitted)));
    REQUIRE(emitted == !kont_is_failure(result));
    KONT_AWAIT(kont_result_retain(result));
    MAKE(cache, kont_shared_flow_replay_cache(hot));
    KONT_END;
}

KONT_ROUTINE(shared_without_a_buffer, .arity = 0) {
    return kont_routine_call(&emits_to_a_subscriber, kont_null(), (kont_value[]){kont_int(0)},
                             call->frame);
}

KONT_ROUTINE(shared_with_replay, .arity = 0) {
    return kont_routine_call(&emits_to_a_subscriber, kont_null(), (kont_value[]){kont_int(2)},
                             call->frame);
}

static kont_result add_one(void *data, kont_value value) {
    (void)data;
    return kont_success(kont_int(kont_as_int(value) + 1));
}

KONT_ROUTINE(state, .arity = 0) {
    KONT_BEGIN;
    keep((void *)&hot);
    DO(kont_state_flow_new(kont_int(1), &hot));
    call->held[0] = kont_object(kont_flow_on_each(kont_retain(hot), kont_retain(noting())));
    keep((void *)&child);
    DO(kont_flow_launch_in(kont_as_object(call->held[0]), kont_call_context(call), &child));
    KONT_AWAIT(kont_yield(call->frame));
    REQUIRE(!kont_state_flow_set(hot, kont_int(2)) && !kont_state_flow_update(hot, add_one, NULL));
    REQUIRE(kont_same(kont_state_flow_value(hot), kont_int(3)));
    KONT_AWAIT(kont_yield(call->frame));
    KONT_RETURN(kont_job_cancel_and_join(child, call->frame));
}

static kont_result stop_sharing(kont_call *call) {
    return kont_unit_or(kont_job_cancel_children(kont_context_job(kont_call_context(call)), NULL));
}

KONT_ROUTINE(sharing_lazily, .arity = 0) {
    KONT_BEGIN;
    call->held[0] = kont_object(kont_flow_buffer(one_two(), 1, KONT_SUSPEND));
    keep((void *)&hot);
    DO(kont_flow_share_in(kont_as_object(call->held[0]), kont_call_context(call),
                          (kont_sharing){.start = KONT_LAZILY}, 0, &hot));
    KONT_AWAIT(collect(call, kont_flow_take(kont_retain(hot), 2)));
    KONT_RETURN(stop_sharing(call));
}

KONT_ROUTINE(sharing_while_subscribed, .arity = 0) {
    KONT_BEGIN;
    call->held[0] = kont_object(seven_then_silence());
    keep((void *)&hot);
    DO(kont_flow_state_in(kont_as_object(call->held[0]), kont_call_context(call),
                          (kont_sharing){.start = KONT_WHILE_SUBSCRIBED}, kont_int(0), &hot));
    KONT_AWAIT(collect(call, kont_flow_take(kont_retain(hot), 2)));
    while (kont_as_int(kont_state_flow_value(hot)) != 0) {
        KONT_AWAIT(kont_yield(call->frame));
    }
    KONT_RETURN(stop_sharing(call));
}

KONT_ROUTINE(sharing_a_channel, .arity = 0) {
    KONT_BEGIN;
    keep((void *)&channel);
    DO(kont_produce(kont_call_context(call), 0, function_of(&sends_seven), &channel));
    call->held[0] = kont_object(
        kont_flow_buffer(kont_channel_receive_as_flow(channel), KONT_CONFLATED, KONT_SUSPEND));
    KONT_TRY(kont_unit_or(kont_flow_share_in(kont_as_object(call->held[0]), kont_call_context(call),
                                             (kont_sharing){.stop_timeout_millis = -1}, 1, &hot)));
    KONT_AWAIT(note_failure(result));
    keep((void *)&hot);
    DO(kont_flow_share_in(kont_as_object(call->held[0]), kont_call_context(call),
                          (kont_sharing){.start = KONT_EAGERLY}, 1, &hot));
    KONT_RETURN(collect(call, kont_flow_take(kont_retain(hot), 1)));
}

KONT_ROUTINE(state_from_the_first_value, .arity = 0) {
    KONT_BEGIN;
    call->held[0] = kont_object(one_two());
    KONT_AWAIT(kont_flow_state_in_first(kont_as_object(call->held[0]), kont_call_context(call),
                                        call->frame));
    note(kont_as_int(kont_state_flow_value(kont_as_object(kont_result_value(result)))));
    KONT_END;
}

const tour flow_tours[] = {{&cold, "6 10 20 7"},
                           {&stopping_early, "1 7"},
                           {&recovering, "1 1 -1"},
                           {&refused, "-2 -2"},
                           {&through_channels, "7 7"},
                           {&in_other_contexts, "6 1 2"},
                           {&to_a_channel_and_back, "1 2"},
                           {&merging, "1 2 7"},
                           {&merging_inner_flows, "1 2 1 2"},
                           {&latest, "2"},
                           {&zipping, "14 11 22"},
                           {&combining, "8 9"},
                           {&debouncing, "7"},
                           {&sampling, "7"},
                           {&timing_out, "1 2 -7"},
                           {&shared_without_a_buffer, "7 1 2 3"},
                           {&shared_with_replay, "7 1 2 3"},
                           {&state, "1 3"},
                           {&sharing_a_channel, "-2 7"},
                           {&sharing_lazily, "1 2"},
                           {&sharing_while_subscribed, "0 7"},
                           {&state_from_the_first_value, "2"},
                           {0}};
