/* Channels and flows, where what they call throws: a waiter's dispatcher, or a handler. */
#include "support.h"

#include <kont/routine.h>

static kont_channel *channel;
static kont_flow *flow;
static kont_job *job;
static int reports;

static kont_exception *planned(void) {
    return kont_exception_new(KONT_RUNTIME_EXCEPTION, "planned", NULL);
}

static kont_exception *refuse(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    (void)task;
    return planned();
}

/* Takes `thrown`, which must lead to the planned exception. */
static void assert_planned(kont_exception *thrown) {
    ck_assert_ptr_nonnull(thrown);
    kont_exception *cause = kont_exception_cause(thrown);
    ck_assert_str_eq(kont_exception_message(cause ? cause : thrown), "planned");
    kont_release(thrown);
}

static void count_report(kont_exception *exception) {
    assert_planned(kont_retain(exception));
    reports++;
}

static kont_exception *never_completes(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    ck_abort_msg("the coroutine ended");
}

/* Leaves a routine waiting, with no job, on a dispatcher that throws. */
static void start_doomed(const kont_routine *routine) {
    static const kont_dispatcher_class type = {.dispatch = refuse};
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_continuation *completion = kont_continuation_new(dispatcher, never_completes, kont_null());
    ck_assert(kont_is_suspended(kont_routine_call(routine, kont_null(), NULL, completion)));
    kont_release(dispatcher);
}

KONT_ROUTINE(sends_a_box, .arity = 0) {
    call->held[0] = kont_object(kont_box_new(0, NULL));
    return kont_channel_send(channel, call->held[0], call->frame);
}

START_TEST(a_receiver_throws_what_the_dispatcher_of_its_sender_throws) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    start_doomed(&sends_a_box);
    assert_planned(kont_result_exception(kont_channel_try_receive(channel)));
    ck_assert(kont_channel_is_empty(channel));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(collects, .arity = 0) {
    return kont_flow_collect(flow, NULL, call->frame);
}

START_TEST(an_emitter_throws_what_the_dispatcher_of_a_subscriber_throws) {
    REQUIRE(!kont_shared_flow_new(1, 0, KONT_SUSPEND, &flow));
    start_doomed(&collects);
    bool emitted;
    assert_planned(kont_shared_flow_try_emit(flow, kont_int(1), &emitted));
    ck_assert(emitted && kont_same(kont_state_flow_value(flow), kont_int(1)));
    kont_release(flow);
}
END_TEST

KONT_ROUTINE(collects_its_data, .arity = 0) {
    return kont_flow_collect(kont_as_object(call->data), NULL, call->frame);
}

START_TEST(a_subscriber_throws_what_the_dispatcher_of_one_that_counts_them_throws) {
    kont_flow *counted;
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &counted));
    flow = kont_shared_flow_subscription_count(counted);
    start_doomed(&collects);
    kont_continuation *caller = idle_caller();
    kont_result result = kont_routine_call(&collects_its_data, kont_object(counted), NULL, caller);
    assert_planned(kont_result_exception(result));
    kont_release(caller);
    ck_assert_int_eq(kont_as_int(kont_state_flow_value(flow)), 0);
    kont_release(counted);
    kont_release(flow);
}
END_TEST

START_TEST(sharing_throws_what_its_dispatcher_throws) {
    static const kont_dispatcher_class type = {.dispatch = refuse};
    kont_set_uncaught_exception_handler(count_report);
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_flow *cold = kont_flow_of(NULL, 0);
    kont_sharing eagerly = {.start = KONT_EAGERLY};
    assert_planned(_i ? kont_flow_share_in(cold, dispatcher, eagerly, 0, &flow)
                      : kont_flow_state_in(cold, dispatcher, eagerly, kont_unit(), &flow));
    ck_assert_ptr_null(flow);
    kont_release(cold);
    kont_release(dispatcher);
}
END_TEST

KONT_ROUTINE(emits, .arity = 0) {
    return kont_shared_flow_emit(flow, kont_unit(), call->frame);
}

START_TEST(if_the_emitter_has_to_wait_that_is_uncaught) {
    kont_set_uncaught_exception_handler(count_report);
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &flow));
    start_doomed(&collects);
    kont_function *block = kont_routine_new(&emits, kont_null());
    REQUIRE(!kont_launch(kont_dispatchers_unconfined(), KONT_START_DEFAULT, block, &job));
    ck_assert_int_eq(reports, 1);
    REQUIRE(!kont_job_cancel(job, NULL));
    kont_release(job);
    kont_release(block);
    kont_release(flow);
}
END_TEST

static kont_exception *throw_on_close(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return planned();
}

KONT_ROUTINE(ends_with_a_handler, .arity = 1) {
    return kont_unit_or(kont_channel_invoke_on_close(kont_as_object(call->args[0]),
                                                     (kont_handler){.run = throw_on_close}));
}

static void produce(const kont_routine *routine) {
    kont_function *block = kont_routine_new(routine, kont_null());
    REQUIRE(!kont_produce(kont_dispatchers_unconfined(), 1, block, &channel));
    kont_release(block);
}

START_TEST(what_a_close_handler_throws_at_the_end_of_a_producer_is_uncaught) {
    kont_set_uncaught_exception_handler(count_report);
    produce(&ends_with_a_handler);
    ck_assert_int_eq(reports, 1);
    ck_assert(kont_channel_is_closed_for_receive(channel));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(sends_and_waits, .arity = 1) {
    KONT_BEGIN;
    job = kont_retain(kont_context_job(kont_call_context(call)));
    KONT_AWAIT(kont_channel_send(kont_as_object(call->args[0]), kont_unit(), call->frame));
    KONT_RETURN(kont_await_cancellation(call->frame));
}

START_TEST(cancelling_the_job_of_a_producer_throws_what_cancelling_its_channel_does) {
    produce(&sends_and_waits);
    REQUIRE(!kont_channel_invoke_on_close(channel, (kont_handler){.run = throw_on_close}));
    assert_planned(kont_job_cancel(job, NULL));
    ck_assert(kont_job_is_completed(job) && kont_channel_is_closed_for_receive(channel));
    ck_assert_ptr_null(kont_job_cancel(job, NULL));
    kont_release(job);
    kont_release(channel);
}
END_TEST

TCase *throwing_tests(void) {
    TCase *tests = case_new("throwing");
    tcase_add_test(tests, a_receiver_throws_what_the_dispatcher_of_its_sender_throws);
    tcase_add_test(tests, an_emitter_throws_what_the_dispatcher_of_a_subscriber_throws);
    tcase_add_test(tests, a_subscriber_throws_what_the_dispatcher_of_one_that_counts_them_throws);
    tcase_add_loop_test(tests, sharing_throws_what_its_dispatcher_throws, 0, 2);
    tcase_add_test(tests, if_the_emitter_has_to_wait_that_is_uncaught);
    tcase_add_test(tests, what_a_close_handler_throws_at_the_end_of_a_producer_is_uncaught);
    tcase_add_test(tests, cancelling_the_job_of_a_producer_throws_what_cancelling_its_channel_does);
    return tests;
}
