/* Blocks whose value leads back to their own job. The value must be readable while anybody holds a
 * part of the cycle, and all must be freed after that. */
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>

typedef enum own {
    OWN_JOB,
    OWN_CONTEXT,
    OWNS
} own;

static kont_result own_value(const kont_call *call) {
    kont_context *context = kont_call_context(call);
    void *object = kont_as_int(call->data) == OWN_JOB ? (void *)kont_context_job(context) : context;
    return kont_success(kont_object(kont_retain(object)));
}

static kont_job *job_of(kont_result result) {
    REQUIRE(!kont_is_failure(result));
    return kont_context_job(kont_as_object(kont_result_value(result)));
}

KONT_ROUTINE(returns_its_own, .arity = 0) {
    return own_value(call);
}

KONT_ROUTINE(yields_and_returns_its_own, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_yield(call->frame));
    KONT_RETURN(own_value(call));
}

KONT_ROUTINE(joins, .arity = 0) {
    return kont_job_join(kont_as_object(call->data), call->frame);
}

typedef kont_exception *builder_fn(kont_context *context, kont_coroutine_start start,
                                   kont_function *block, kont_job **job);

/* Gives a job that has completed on the pool. */
static kont_job *build(builder_fn *builder, kont_coroutine_start start, int what) {
    kont_function *block = kont_routine_new(&returns_its_own, kont_int(what));
    kont_job *job;
    REQUIRE(!builder(kont_empty_context(), start, block, &job));
    kont_release(block);
    REQUIRE(!kont_is_failure(run_routine(&joins, kont_object(job))));
    kont_shutdown();
    return job;
}

/* Takes a deferred whose value leads back to it, and lets go of one of the two first. */
static void release_in_turn(kont_job *deferred, bool value_first) {
    kont_result value = kont_deferred_get_completed(deferred);
    kont_release(value_first ? kont_as_object(kont_result_value(value)) : deferred);
    kont_result again = kont_deferred_get_completed(deferred);
    ck_assert_ptr_eq(job_of(again), deferred);
    kont_result_release(again);
    kont_release(value_first ? deferred : kont_as_object(kont_result_value(value)));
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}

START_TEST(launch_drops_its_value) {
    kont_release(build(kont_launch, KONT_START_DEFAULT, _i));
}
END_TEST

START_TEST(async_keeps_its_value_while_either_is_held) {
    kont_debug_enable();
    for (kont_coroutine_start start = 0; start <= KONT_START_UNDISPATCHED; start++) {
        release_in_turn(build(kont_async, start, _i), false);
        release_in_turn(build(kont_async, start, _i), true);
    }
}
END_TEST

static kont_exception *do_nothing(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return NULL;
}

KONT_ROUTINE(returns_a_handle, .arity = 0) {
    kont_disposable *handle;
    REQUIRE(!kont_job_invoke_on_completion(kont_context_job(kont_call_context(call)),
                                           (kont_handler){.run = do_nothing}, &handle));
    return kont_success(kont_object(handle));
}

KONT_ROUTINE(returns_its_siblings, .arity = 0) {
    kont_job *parent = kont_job_parent(kont_context_job(kont_call_context(call)));
    kont_iterator *siblings = kont_job_children(parent);
    kont_release(parent);
    return kont_success(kont_object(siblings));
}

KONT_ROUTINE(starts_a_deferred, .arity = 0) {
    kont_function *block = kont_routine_new(kont_as_pointer(call->data), kont_null());
    kont_job *deferred;
    REQUIRE(!kont_async(kont_call_context(call), KONT_START_DEFAULT, block, &deferred));
    kont_release(block);
    kont_hold(&call->held[0], kont_object(deferred));
    return kont_deferred_await(deferred, call->frame);
}

START_TEST(a_value_may_lead_back_through_a_handle_or_an_iterator) {
    const kont_routine *block = _i ? &returns_its_siblings : &returns_a_handle;
    kont_result value = run_routine(&starts_a_deferred, kont_pointer(block));
    ck_assert(!kont_is_failure(value) && kont_as_object(kont_result_value(value)));
    kont_result_release(value);
}
END_TEST

static kont_job *deferred_new(void) {
    kont_job *deferred;
    REQUIRE(!kont_completable_deferred_new(NULL, &deferred));
    return deferred;
}

/* Takes `value`. */
static void complete(kont_job *deferred, void *value) {
    bool accepted;
    REQUIRE(!kont_job_complete(deferred, kont_success(kont_object(value)), &accepted) && accepted);
}

START_TEST(a_completable_deferred_may_be_its_own_value) {
    kont_debug_enable();
    kont_job *deferred = deferred_new();
    kont_context *name = _i / 2 == OWN_JOB ? kont_empty_context() : kont_coroutine_name_new("own");
    complete(deferred, kont_context_plus(kont_job_as_context(deferred), name));
    kont_release(name);
    release_in_turn(deferred, _i % 2);
}
END_TEST

START_TEST(two_deferreds_may_return_each_other) {
    kont_debug_enable();
    kont_job *both[] = {deferred_new(), deferred_new()};
    complete(both[0], kont_retain(both[1]));
    complete(both[1], kont_retain(both[0]));
    kont_release(both[_i]);
    for (size_t i = 0; i < 2; i++) {
        kont_result value = kont_deferred_get_completed(both[i]);
        ck_assert_ptr_eq(job_of(value), both[1 - i]);
        kont_result_release(value);
    }
    kont_release(both[1 - _i]);
}
END_TEST

KONT_ROUTINE(returns_its_data, .arity = 0) {
    return kont_success(kont_value_retain(call->data));
}

static kont_result chain_deferreds(script *self, kont_result result) {
    kont_job *last = NULL;
    for (size_t i = 0; i < 100000; i++) {
        kont_function *block = kont_routine_new(&returns_its_data, kont_object(last));
        kont_release(last);
        REQUIRE(!kont_async(self->context, KONT_START_UNDISPATCHED, block, &last));
        kont_release(block);
    }
    kont_release(last);
    return finish(self, result);
}

static kont_result launch_the_chain(script *self, kont_result result) {
    REQUIRE(!launch(self->context, KONT_START_DEFAULT, chain_deferreds, NULL, NULL));
    return finish(self, result);
}

/* A search of the whole chain for each new link would not end within the time limit. */
START_TEST(each_of_many_deferreds_may_return_the_one_before) {
    ck_assert(!kont_is_failure(run_blocking(_i ? launch_the_chain : chain_deferreds, NULL)));
}
END_TEST

static kont_result with_a_name(kont_function *block, kont_continuation *caller) {
    kont_context *name = kont_coroutine_name_new("inner");
    kont_result result = kont_with_context(name, block, caller);
    kont_release(name);
    return result;
}

static kont_result on_the_pool(kont_function *block, kont_continuation *caller) {
    return kont_with_context(kont_dispatchers_default(), block, caller);
}

static kont_result blocking(kont_function *block, kont_continuation *caller) {
    (void)caller;
    return kont_run_blocking(kont_empty_context(), block);
}

static kont_result (*const scopes[])(kont_function *block, kont_continuation *caller) = {
    kont_coroutine_scope, kont_supervisor_scope, with_a_name, on_the_pool, blocking};

static kont_function *scope_block;

KONT_ROUTINE(opens_a_scope, .arity = 0) {
    return scopes[kont_as_int(call->data)](scope_block, call->frame);
}

static kont_result in_scope(int scope_index, const kont_routine *routine, int what) {
    scope_block = kont_routine_new(routine, kont_int(what));
    kont_result result = run_routine(&opens_a_scope, kont_int(scope_index));
    kont_release(scope_block);
    return result;
}

START_TEST(a_scope_gives_its_value_away) {
    kont_debug_enable();
    for (int i = 0; i < 2 * OWNS; i++) {
        kont_result result =
            in_scope(_i, i / OWNS ? &yields_and_returns_its_own : &returns_its_own, i % OWNS);
        ck_assert(kont_job_is_completed(job_of(result)));
        kont_result_release(result);
    }
}
END_TEST

static kont_result fail_at_once(script *self, kont_result result) {
    (void)result;
    return finish(self, kont_failure(kont_exception_new(KONT_EXCEPTION, "child", NULL)));
}

KONT_ROUTINE(leaves_a_failing_child, .arity = 0) {
    REQUIRE(!launch(kont_call_context(call), KONT_START_DEFAULT, fail_at_once, NULL, NULL));
    return own_value(call);
}

START_TEST(a_scope_whose_child_fails_drops_its_value) {
    for (int what = 0; scopes[_i] != kont_supervisor_scope && what < OWNS; what++) {
        kont_result result = in_scope(_i, &leaves_a_failing_child, what);
        ck_assert_str_eq(kont_exception_message(kont_result_exception(result)), "child");
        kont_result_release(result);
    }
}
END_TEST

/* The value of the select, and so of the block, is the channel. */
KONT_ROUTINE(selects_a_send, .arity = 1) {
    kont_clause clause = {KONT_ON_SEND, kont_as_object(call->args[0]), .element = kont_int(7)};
    return kont_select(&clause, 1, NULL, call->frame);
}

KONT_ROUTINE(receives_from_a_producer, .arity = 0) {
    kont_function *block = kont_routine_new(&selects_a_send, kont_null());
    kont_channel *channel;
    REQUIRE(!kont_produce(kont_call_context(call), (int)kont_as_int(call->data), block, &channel));
    kont_release(block);
    call->held[0] = kont_object(channel);
    return kont_channel_receive(channel, call->frame);
}

KONT_ROUTINE(collects_a_channel_flow, .arity = 0) {
    kont_flow *flow = kont_channel_flow(kont_routine_new(&selects_a_send, kont_null()));
    flow = kont_flow_buffer(flow, (int)kont_as_int(call->data), KONT_SUSPEND);
    call->held[0] = kont_object(flow);
    return kont_flow_collect(flow, NULL, call->frame);
}

START_TEST(a_producer_may_end_in_a_select_that_sends) {
    kont_result received = run_routine(&receives_from_a_producer, kont_int(_i));
    ck_assert(kont_same(kont_result_value(received), kont_int(7)));
    ck_assert(!kont_is_failure(run_routine(&collects_a_channel_flow, kont_int(_i))));
}
END_TEST

TCase *job_cycle_tests(void) {
    TCase *tests = case_new("job-cycles");
    int scope_count = sizeof scopes / sizeof *scopes;
    tcase_add_loop_test(tests, launch_drops_its_value, 0, OWNS);
    tcase_add_loop_test(tests, async_keeps_its_value_while_either_is_held, 0, OWNS);
    tcase_add_loop_test(tests, a_completable_deferred_may_be_its_own_value, 0, 2 * OWNS);
    tcase_add_loop_test(tests, two_deferreds_may_return_each_other, 0, 2);
    tcase_add_loop_test(tests, each_of_many_deferreds_may_return_the_one_before, 0, 2);
    tcase_add_loop_test(tests, a_scope_gives_its_value_away, 0, scope_count);
    tcase_add_loop_test(tests, a_scope_whose_child_fails_drops_its_value, 0, scope_count);
    tcase_add_loop_test(tests, a_producer_may_end_in_a_select_that_sends, 0, 2);
    tcase_add_loop_test(tests, a_value_may_lead_back_through_a_handle_or_an_iterator, 0, 2);
    return tests;
}
