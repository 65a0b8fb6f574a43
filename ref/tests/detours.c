/* Paths that only a second failure, a raw resume, a refused or late task or a lack of memory leads
 * to. */
#include "../src/channels/channel.h"
#include "support.h"

static kont_continuation *parked;

static kont_exception *park(void *data, kont_continuation *continuation) {
    (void)data;
    parked = kont_retain(continuation);
    return NULL;
}

KONT_ROUTINE(parks, .arity = 0) {
    return kont_suspend_coroutine(call->frame, park, NULL);
}

static kont_exception *ignore(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return NULL;
}

/* Takes `context`. */
static kont_result call_in(kont_context *context, const kont_routine *routine, void *data) {
    kont_continuation *completion = kont_continuation_new(context, ignore, kont_null());
    kont_result result = kont_routine_call(routine, kont_object(data), NULL, completion);
    kont_release(kont_is_suspended(result) ? NULL : completion);
    kont_release(context);
    return result;
}

KONT_ROUTINE(swallows_a_failed_emit, .arity = 1) {
    kont_result_release(kont_emit(kont_as_object(call->args[0]), kont_unit(), call->frame));
    return kont_success(kont_unit());
}

KONT_ROUTINE(fails, .arity = 1) {
    return kont_failure(kont_exception_new(KONT_RUNTIME_EXCEPTION, "downstream", NULL));
}

KONT_ROUTINE(is_never_called, .arity = 2) {
    ck_abort_msg("the exception was caught");
}

START_TEST(catch_frees_each_exception_of_its_downstream) {
    kont_flow *flow = kont_flow_of((kont_value[]){kont_unit()}, 1);
    flow = kont_flow_on_start(flow, kont_routine_new(&swallows_a_failed_emit, kont_null()));
    flow = kont_flow_catch(flow, kont_routine_new(&is_never_called, kont_null()));
    kont_function *collector = kont_routine_new(&fails, kont_null());
    kont_continuation *caller = idle_caller();
    kont_result result = kont_flow_collect(flow, collector, caller);
    ck_assert_str_eq(kont_exception_message(kont_result_exception(result)), "downstream");
    kont_result_release(result);
    kont_release(caller);
    kont_release(collector);
    kont_release(flow);
}
END_TEST

static intptr_t thread_state;

static kont_value set_state(kont_context *self, kont_context *context) {
    (void)context;
    intptr_t before = thread_state;
    thread_state = kont_as_int(kont_element_data(self));
    return kont_int(before);
}

static void restore_state(kont_context *self, kont_context *context, kont_value state) {
    (void)self;
    (void)context;
    thread_state = kont_as_int(state);
}

static kont_context *setter_of(intptr_t state) {
    static const kont_thread_element_class type = {set_state, restore_state};
    return kont_thread_element_new(&type, kont_int(0), kont_int(state));
}

KONT_ROUTINE(parks_with_another_element, .arity = 0) {
    call->held[0] = kont_object(setter_of(2));
    call->held[1] = kont_object(kont_routine_new(&parks, kont_null()));
    return kont_with_context(kont_as_object(call->held[0]), kont_as_object(call->held[1]),
                             call->frame);
}

KONT_ROUTINE(resumes_the_other, .arity = 0) {
    REQUIRE(!kont_resume_with(parked, kont_success(kont_unit())));
    return kont_success(kont_int(thread_state));
}

START_TEST(a_with_context_that_ends_inside_another_coroutine_leaves_that_ones_elements) {
    ck_assert(kont_is_suspended(call_in(setter_of(1), &parks_with_another_element, NULL)));
    kont_context *context = setter_of(3);
    kont_function *block = kont_routine_new(&resumes_the_other, kont_null());
    ck_assert_int_eq(kont_as_int(kont_result_value(kont_run_blocking(context, block))), 3);
    ck_assert_int_eq(thread_state, 0);
    kont_release(block);
    kont_release(context);
}
END_TEST

/* A wait asks the interceptor between its first try and its second. */
static kont_exception *send_meanwhile(kont_context *self, kont_continuation *frame,
                                      kont_continuation **intercepted) {
    (void)frame;
    (void)intercepted;
    return kont_result_exception(
        kont_channel_try_send(kont_as_pointer(kont_element_data(self)), kont_int(1)));
}

KONT_ROUTINE(receives, .arity = 0) {
    return kont_channel_receive(kont_as_object(call->data), call->frame);
}

START_TEST(a_wait_that_is_served_as_it_begins_leaves_its_job) {
    static const kont_interceptor_class type = {send_meanwhile, NULL};
    kont_channel *channel;
    kont_job *job;
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    REQUIRE(!kont_job_new(NULL, &job));
    kont_context *interceptor = kont_interceptor_new(&type, kont_pointer(channel));
    kont_result result =
        call_in(kont_context_plus(kont_job_as_context(job), interceptor), &receives, channel);
    ck_assert(kont_same(kont_result_value(result), kont_int(1)));
    ck_assert(kont__is_sole_owner((kont__object *)channel));
    kont_release(interceptor);
    kont_release(job);
    kont_release(channel);
}
END_TEST

static kont_exception *refuse_task(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    (void)task;
    return kont_exception_new(KONT_RUNTIME_EXCEPTION, "refused", NULL);
}

static kont_channel *channels[3];

KONT_ROUTINE(selects, .arity = 0) {
    kont_clause clauses[] = {{.kind = KONT_ON_RECEIVE, .source = channels[0]},
                             {.kind = KONT_ON_RECEIVE_CATCHING, .source = channels[1]},
                             {.kind = KONT_ON_SEND, .source = channels[2]}};
    return kont_select(clauses, 3, NULL, call->frame);
}

START_TEST(a_select_that_its_dispatcher_refuses_leaves_no_clause_in_a_queue) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task};
    for (int i = 0; i < 3; i++) {
        REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channels[i]));
    }
    ck_assert(kont_is_suspended(call_in(kont_dispatcher_new(&type, kont_null()), &selects, NULL)));
    kont_result sent = kont_channel_try_send(channels[0], kont_unit());
    ck_assert(kont_is_failure(sent));
    kont_result_release(sent);
    for (int i = 0; i < 3; i++) {
        ck_assert_ptr_null(kont__queue_first(&channels[i]->receivers));
        ck_assert_ptr_null(kont__queue_first(&channels[i]->senders));
        kont_release(channels[i]);
    }
}
END_TEST

static kont_task *timer;

static kont_exception *keep_timer(kont_context *self, int64_t millis, kont_context *context,
                                  kont_task *task, kont_handler *dispose) {
    (void)self;
    (void)millis;
    (void)context;
    timer = task;
    *dispose = (kont_handler){.data = kont_object(kont_box_new(0, NULL))};
    return NULL;
}

KONT_ROUTINE(selects_in_time, .arity = 0) {
    kont_clause clauses[] = {{.kind = KONT_ON_TIMEOUT, .millis = 1},
                             {.kind = KONT_ON_RECEIVE, .source = kont_as_object(call->data)}};
    return kont_select(clauses, 2, NULL, call->frame);
}

/* The select owns the channel, which so tells whether it has been freed. */
START_TEST(a_timer_that_outlives_its_select_keeps_the_clause_that_it_reads) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task,
                                               .schedule_resume_after_delay = never_delays,
                                               .invoke_on_timeout = keep_timer};
    kont_channel *channel;
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    kont_channel_try_send(channel, kont_int(1));
    kont_result result =
        call_in(kont_dispatcher_new(&type, kont_null()), &selects_in_time, channel);
    ck_assert(kont_same(kont_result_value(result), kont_int(1)));
    ck_assert(!kont__is_sole_owner((kont__object *)channel));
    ck_assert_ptr_null(kont_task_run(timer));
    kont_release(channel);
}
END_TEST

START_TEST(a_select_that_is_never_resumed_releases_the_handle_of_its_timer) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task,
                                               .schedule_resume_after_delay = never_delays,
                                               .invoke_on_timeout = keep_timer};
    kont_channel *channel;
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    ck_assert(kont_is_suspended(
        call_in(kont_dispatcher_new(&type, kont_null()), &selects_in_time, channel)));
    kont_exception *refusal = kont_task_run(timer);
    ck_assert_ptr_nonnull(refusal);
    kont_release(refusal);
    kont_release(channel);
}
END_TEST

static bool always(void) {
    return true;
}

KONT_ROUTINE(parks_on_subscription, .arity = 1) {
    return kont_suspend_coroutine(call->frame, park, NULL);
}

KONT_ROUTINE(collects, .arity = 0) {
    return kont_flow_collect(kont_as_object(call->data), NULL, call->frame);
}

START_TEST(after_an_emit_without_memory_a_new_subscriber_still_holds_the_next_back) {
    kont_flow *shared;
    bool emitted;
    REQUIRE(!kont_shared_flow_new(1, 0, KONT_SUSPEND, &shared));
    REQUIRE(!kont_shared_flow_try_emit(shared, kont_int(1), &emitted));
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
    kont_exception *thrown = kont_shared_flow_try_emit(shared, kont_int(2), &emitted);
    kont__allocation_fails = NULL;
    ck_assert_ptr_eq(thrown, kont_out_of_memory());
    kont_flow *idle = kont_flow_on_subscription(
        kont_retain(shared), kont_routine_new(&parks_on_subscription, kont_null()));
    ck_assert(kont_is_suspended(call_in(kont_retain(kont_empty_context()), &collects, idle)));
    REQUIRE(!kont_shared_flow_try_emit(shared, kont_int(3), &emitted));
    ck_assert(!emitted);
    REQUIRE(
        !kont_resume_with(parked, kont_failure(kont_exception_new(KONT_EXCEPTION, NULL, NULL))));
    kont_release(idle);
    kont_release(shared);
}
END_TEST

TCase *detour_tests(void) {
    TCase *tests = case_new("detours");
    tcase_add_test(tests, catch_frees_each_exception_of_its_downstream);
    tcase_add_test(tests,
                   a_with_context_that_ends_inside_another_coroutine_leaves_that_ones_elements);
    tcase_add_test(tests, a_wait_that_is_served_as_it_begins_leaves_its_job);
    tcase_add_test(tests, a_select_that_its_dispatcher_refuses_leaves_no_clause_in_a_queue);
    tcase_add_test(tests, a_timer_that_outlives_its_select_keeps_the_clause_that_it_reads);
    tcase_add_test(tests, a_select_that_is_never_resumed_releases_the_handle_of_its_timer);
    tcase_add_test(tests, after_an_emit_without_memory_a_new_subscriber_still_holds_the_next_back);
    return tests;
}
