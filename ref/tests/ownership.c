/* Each value that the library drops, it releases. The values here are boxes, and the fixture checks
 * that none is left. The corpus mostly passes integers, which cannot leak. */
#include "../src/objects/object.h"
#include "support.h"

static kont_value box; /* lent to the library */
static kont_channel *channel;
static kont_continuation *waiter;
static kont_job *job;
static kont_task *task;
static bool flag;

static void make_box(void) {
    box = kont_object(kont_box_new(0, NULL));
}

static void release_box(void) {
    kont_value_release(box);
}

static kont_result boxed(void) {
    return kont_success(kont_value_retain(box));
}

static kont_exception *error(void) {
    return kont_exception_new(KONT_EXCEPTION, NULL, NULL);
}

static kont_exception *drop_result(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return NULL;
}

/* Runs a routine in `context`, which it takes, until that ends or suspends. */
static void call_in(kont_context *context, const kont_routine *routine) {
    kont_continuation *completion = kont_continuation_new(context, drop_result, kont_null());
    kont_release(context);
    kont_result result = kont_routine_call(routine, kont_null(), NULL, completion);
    if (!kont_is_suspended(result)) {
        kont_result_release(result);
        kont_release(completion);
    }
}

static void call(const kont_routine *routine) {
    call_in(kont_empty_context(), routine);
}

static kont_result with_block(kont_result (*scoping)(kont_function *, kont_continuation *),
                              const kont_routine *routine, kont_call *call) {
    call->held[0] = kont_object(kont_routine_new(routine, kont_null()));
    return scoping(kont_as_object(call->held[0]), call->frame);
}

static bool accept_all(kont_value data, kont_context *element) {
    (void)data;
    (void)element;
    return true;
}

START_TEST(an_object_releases_its_keys_and_its_data) {
    static const kont_iterator_class iterator_class;
    static const kont_thread_element_class element_class;
    kont_release(kont_element_new(box, box));
    kont_release(kont_thread_element_new(&element_class, box, box));
    kont_release(kont_subkey_new(box, accept_all, box));
    kont_release(kont_equatable_new(kont_equals, box));
    kont_release(kont_iterator_new(&iterator_class, box));
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){.data = box}, &channel));
    REQUIRE(!kont_channel_invoke_on_close(channel, (kont_handler){.data = box}));
    kont_release(channel);
    kont_mutex *mutex = kont_mutex_new(false);
    REQUIRE(!kont_mutex_try_lock(mutex, box, &flag));
    kont_release(mutex);
}
END_TEST

static kont_exception *keep_waiter(void *data, kont_continuation *continuation) {
    (void)data;
    waiter = kont_retain(continuation);
    return NULL;
}

KONT_ROUTINE(suspends, .arity = 0) {
    return kont_suspend_coroutine(call->frame, keep_waiter, NULL);
}

KONT_ROUTINE(suspends_cancellably, .arity = 0) {
    return kont_suspend_cancellable_coroutine(call->frame, keep_waiter, NULL);
}

START_TEST(a_second_resume_releases_its_value) {
    call(_i ? &suspends : &suspends_cancellably);
    REQUIRE(!kont_resume_with(kont_retain(waiter), boxed()));
    kont_release(kont_resume_with(waiter, boxed()));
}
END_TEST

static kont_exception *resume_and_throw(void *data, kont_continuation *continuation) {
    (void)data;
    REQUIRE(!kont_resume_with(kont_retain(continuation), boxed()));
    return error();
}

START_TEST(a_block_that_resumes_and_then_throws_leaves_no_value) {
    kont_continuation *caller = idle_caller();
    kont_result_release(kont_suspend_coroutine(caller, resume_and_throw, NULL));
    kont_result_release(kont_suspend_cancellable_coroutine(caller, resume_and_throw, NULL));
    kont_release(caller);
}
END_TEST

static kont_exception *keep_task(kont_context *self, kont_context *context, kont_task *given) {
    (void)self;
    (void)context;
    task = given;
    return NULL;
}

static kont_exception *refuse_while_held(kont_context *self, kont_context *context,
                                         kont_task *given) {
    return flag ? error() : keep_task(self, context, given);
}

static kont_context *held_back_under_a_job(void) {
    static const kont_dispatcher_class type = {.dispatch = keep_task};
    REQUIRE(!kont_job_new(NULL, &job));
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_context *context = kont_context_plus(kont_job_as_context(job), dispatcher);
    kont_release(dispatcher);
    return context;
}

static kont_job *child;

KONT_ROUTINE(leaves_a_child, .arity = 0) {
    REQUIRE(!kont_job_new(kont_context_job(kont_call_context(call)), &child));
    return boxed();
}

KONT_ROUTINE(waits_in_a_scope, .arity = 0) {
    return with_block(kont_coroutine_scope, &leaves_a_child, call);
}

static kont_exception *end_child(void) {
    kont_exception *thrown = kont_job_complete(child, kont_success(kont_unit()), &flag);
    kont_release(child);
    return thrown;
}

START_TEST(a_value_that_a_cancellation_overtakes_is_released) {
    call_in(held_back_under_a_job(), _i ? &waits_in_a_scope : &suspends_cancellably);
    REQUIRE(!(_i ? end_child() : kont_resume_with(waiter, boxed())));
    REQUIRE(!kont_job_cancel(job, NULL));
    REQUIRE(!kont_task_run(task));
    kont_release(job);
}
END_TEST

static kont_exception *refuse_frame(kont_context *self, kont_continuation *frame,
                                    kont_continuation **intercepted) {
    (void)self;
    (void)frame;
    (void)intercepted;
    return error();
}

START_TEST(a_scope_whose_caller_cannot_be_intercepted_frees_it_and_its_value) {
    static const kont_interceptor_class type = {refuse_frame, NULL};
    call_in(kont_interceptor_new(&type, kont_null()), &waits_in_a_scope);
    kont_exception *thrown = end_child();
    ck_assert_ptr_nonnull(thrown);
    kont_release(thrown);
}
END_TEST

static kont_exception *pass_on(kont_value data, kont_continuation *frame, kont_result result) {
    (void)data;
    return kont_resume_with(frame, result);
}

/* The first time, it throws after it has made a wrapper. */
static kont_exception *wrap(kont_context *self, kont_continuation *frame,
                            kont_continuation **intercepted) {
    static int asked;
    (void)self;
    *intercepted = kont_wrapper_new(frame, pass_on, box);
    return asked++ ? NULL : error();
}

static kont_exception *refuse_release(kont_context *self, kont_continuation *wrapper) {
    (void)self;
    (void)wrapper;
    return error();
}

KONT_ROUTINE(suspends_at_the_second_try, .arity = 0) {
    KONT_BEGIN;
    KONT_TRY(kont_suspend_coroutine(call->frame, keep_waiter, NULL));
    KONT_RETURN(kont_suspend_coroutine(call->frame, keep_waiter, NULL));
}

START_TEST(an_interceptor_that_throws_leaves_no_wrapper_and_no_result) {
    static const kont_interceptor_class type = {wrap, refuse_release};
    call_in(kont_interceptor_new(&type, kont_null()), &suspends_at_the_second_try);
    kont_release(kont_resume_with(waiter, boxed()));
}
END_TEST

KONT_ROUTINE(parks, .arity = 0) {
    waiter = call->frame;
    return kont_suspended();
}

START_TEST(a_finished_frame_releases_what_it_is_resumed_with) {
    call(&parks);
    REQUIRE(!kont_resume_with(kont_retain(waiter), boxed()));
    kont_continuation *intercepted;
    REQUIRE(!kont_intercepted(waiter, &intercepted));
    kont_release(kont_resume_with(kont_retain(intercepted), boxed()));
    kont_release(waiter);
}
END_TEST

KONT_ROUTINE(gives_the_box, .arity = 0) {
    return boxed();
}

KONT_ROUTINE(gives_it_in_time, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(&gives_the_box, kont_null()));
    return kont_with_timeout(3600000, kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_timeout_gives_one_reference_to_its_value) {
    call(&gives_it_in_time);
}
END_TEST

static void open_with_the_box(void) {
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    kont_channel_try_send(channel, box);
}

KONT_ROUTINE(looks_ahead, .arity = 0) {
    call->held[0] = kont_object(kont_channel_iterator_new(channel));
    return kont_channel_has_next(kont_as_object(call->held[0]), call->frame);
}

KONT_ROUTINE(selects_with_a_block, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(&gives_the_box, kont_null()));
    kont_clause clause = {KONT_ON_RECEIVE, channel, .block = kont_as_object(call->held[0])};
    return kont_select(&clause, 1, NULL, call->frame);
}

START_TEST(an_element_that_nobody_keeps_is_released) {
    open_with_the_box();
    call(_i ? &looks_ahead : &selects_with_a_block);
    ck_assert(kont_channel_is_empty(channel));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(selects_a_receive, .arity = 0) {
    return kont_select(&(kont_clause){.kind = KONT_ON_RECEIVE, .source = channel}, 1, NULL,
                       call->frame);
}

START_TEST(a_select_releases_the_failure_of_its_clause) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    call(&selects_a_receive);
    REQUIRE(!kont_channel_close(channel, NULL, &flag));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(selects_one_of_two, .arity = 0) {
    kont_clause clauses[] = {{.kind = KONT_ON_RECEIVE, .source = channel},
                             {.kind = KONT_ON_AWAIT, .source = child}};
    return kont_select(clauses, 2, NULL, call->frame);
}

START_TEST(a_deferred_that_comes_second_in_a_select_keeps_its_value_to_itself) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    REQUIRE(!kont_completable_deferred_new(NULL, &child));
    call_in(held_back_under_a_job(), &selects_one_of_two);
    kont_channel_try_send(channel, box);
    REQUIRE(!kont_job_complete(child, boxed(), &flag));
    REQUIRE(!kont_task_run(task));
    kont_release(child);
    kont_release(channel);
    kont_release(job);
}
END_TEST

static kont_exception *count_lost(kont_value data, kont_value element) {
    (void)element;
    ++*(int *)kont_as_pointer(data);
    return NULL;
}

static bool always(void) {
    return true;
}

START_TEST(a_result_that_there_is_no_memory_to_wrap_is_undelivered) {
    int lost = 0;
    kont_exception *cause = error();
    kont_channel *closed;
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &closed));
    REQUIRE(!kont_channel_close(closed, cause, &flag));
    kont_value element = kont_result_value(kont_channel_try_receive(closed));
    kont_on_undelivered handler = {count_lost, kont_pointer(&lost)};
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, handler, &channel));
    kont_channel_try_send(channel, element);
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
    ck_assert_ptr_eq(kont_result_exception(kont_channel_try_receive(channel)),
                     kont_out_of_memory());
    kont__allocation_fails = NULL;
    ck_assert_int_eq(lost, 1);
    kont_value_release(element);
    kont_release(channel);
    kont_release(closed);
    kont_release(cause);
}
END_TEST

static kont_value save_box(kont_context *self, kont_context *context) {
    (void)self;
    (void)context;
    return kont_value_retain(box);
}

static void restore_nothing(kont_context *self, kont_context *context, kont_value state) {
    (void)self;
    (void)context;
    (void)state;
}

START_TEST(the_state_of_a_thread_element_is_released_after_its_restore) {
    static const kont_thread_element_class type = {save_box, restore_nothing};
    kont_context *element = kont_thread_element_new(&type, kont_int(1), kont_null());
    kont_function *block = kont_routine_new(&gives_the_box, kont_null());
    kont_result_release(kont_run_blocking(element, block));
    kont_release(block);
    kont_release(element);
}
END_TEST

KONT_ROUTINE(yields_the_box, .arity = 1) {
    return kont_sequence_yield(kont_as_object(call->args[0]), box, call->frame);
}

KONT_ROUTINE(yields_another_sequence, .arity = 1) {
    call->held[0] = kont_object(kont_routine_new(&yields_the_box, kont_null()));
    return kont_sequence_yield_all_sequence(kont_as_object(call->args[0]),
                                            kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_generator_releases_its_element_and_its_nested_iterator) {
    kont_function *block = kont_routine_new(&yields_another_sequence, kont_null());
    kont_iterator *iterator;
    REQUIRE(!kont_sequence_iterator(block, &iterator));
    REQUIRE(!kont_iterator_has_next(iterator, &flag) && flag);
    if (_i) {
        kont_result_release(kont_iterator_next(iterator));
        REQUIRE(!kont_iterator_has_next(iterator, &flag) && !flag);
    }
    kont_release(iterator);
    kont_release(block);
}
END_TEST

static kont_result another_box(void *data, kont_value value) {
    (void)data;
    (void)value;
    return kont_success(kont_object(kont_box_new(0, NULL)));
}

START_TEST(a_state_flow_releases_each_value_that_it_has_seen) {
    kont_flow *state;
    REQUIRE(!kont_state_flow_new(box, &state));
    REQUIRE(!kont_state_flow_set(state, box));
    REQUIRE(!kont_state_flow_update(state, another_box, NULL));
    kont_release(state);
}
END_TEST

START_TEST(a_state_flow_without_memory_drops_its_old_value_first) {
    kont_flow *state;
    REQUIRE(!kont_state_flow_new(box, &state));
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
    ck_assert_ptr_null(kont_state_flow_set(state, kont_int(1)));
    kont__allocation_fails = NULL;
    ck_assert(kont_same(kont_state_flow_value(state), kont_int(1)));
    kont_release(state);
}
END_TEST

static kont_flow *flow;

KONT_ROUTINE(awaits_a_first_state, .arity = 0) {
    return kont_flow_state_in_first(flow, kont_dispatchers_unconfined(), call->frame);
}

START_TEST(a_state_that_nobody_awaits_any_more_and_that_has_no_job_ends_at_shutdown) {
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &flow));
    REQUIRE(!kont_job_new(NULL, &job));
    call_in(kont_retain(kont_job_as_context(job)), &awaits_a_first_state);
    REQUIRE(!kont_job_cancel(job, NULL));
    kont_release(job);
    kont_release(flow);
}
END_TEST

KONT_ROUTINE(emits_the_box, .arity = 0) {
    return kont_shared_flow_emit(flow, box, call->frame);
}

KONT_ROUTINE(collects_and_parks, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(&parks, kont_null()));
    return kont_flow_collect(flow, kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_subscriber_releases_its_value_if_the_dispatcher_of_the_emitter_throws) {
    static const kont_dispatcher_class type = {.dispatch = refuse_while_held};
    REQUIRE(!kont_shared_flow_new(1, 0, KONT_SUSPEND, &flow));
    call(&emits_the_box);
    call(&collects_and_parks);
    call(&emits_the_box);
    flag = true;
    call_in(kont_dispatcher_new(&type, kont_null()), &emits_the_box);
    REQUIRE(!kont_resume_with(waiter, kont_success(kont_unit())));
    kont_release(flow);
}
END_TEST

KONT_ROUTINE(awaits_both, .arity = 0) {
    return kont_await_all((kont_job *[]){job, child}, 2, call->frame);
}

START_TEST(an_await_of_all_that_fails_leaves_no_handler_on_the_others) {
    REQUIRE(!kont_completable_deferred_new(NULL, &job));
    REQUIRE(!kont_completable_deferred_new(NULL, &child));
    call(&awaits_both);
    REQUIRE(!kont_job_complete(child, kont_failure(error()), &flag));
    kont_release(child);
    kont_release(job); /* It never completes. */
}
END_TEST

START_TEST(a_frame_whose_resume_was_refused_may_be_resumed_again) {
    static const kont_dispatcher_class type = {.dispatch = refuse_while_held};
    call_in(kont_dispatcher_new(&type, kont_null()), &parks);
    kont_continuation *intercepted;
    REQUIRE(!kont_intercepted(waiter, &intercepted));
    flag = true;
    kont_release(kont_resume_with(kont_retain(intercepted), boxed()));
    flag = false;
    REQUIRE(!kont_resume_with(intercepted, boxed()));
    REQUIRE(!kont_task_run(task));
}
END_TEST

static kont_exception *lack_memory(kont_context *self, kont_context *context, kont_task *given) {
    (void)self;
    (void)context;
    (void)given;
    return kont_out_of_memory();
}

START_TEST(a_resume_whose_dispatcher_lacks_memory_ends_the_frame_in_place) {
    static const kont_dispatcher_class type = {.dispatch = lack_memory};
    call_in(kont_dispatcher_new(&type, kont_null()), _i ? &waits_in_a_scope : &suspends);
    ck_assert_ptr_null(_i ? end_child() : kont_resume_with(waiter, boxed()));
}
END_TEST

static int ended;

KONT_ROUTINE(counts_its_end, .arity = 0) {
    ended++;
    return kont_success(kont_unit());
}

START_TEST(a_worker_that_may_not_end_its_turn_goes_on_and_drops_the_refusal) {
    static const kont_dispatcher_class type = {.dispatch = refuse_while_held};
    kont_context *base = kont_dispatcher_new(&type, kont_null());
    kont_context *view;
    REQUIRE(!kont_limited_parallelism(base, 1, &view));
    kont_function *block = kont_routine_new(&counts_its_end, kont_null());
    for (int i = 0; i < 20; i++) {
        REQUIRE(!kont_launch(view, KONT_START_DEFAULT, block, &job));
        kont_release(job);
    }
    flag = true;
    REQUIRE(!kont_task_run(task));
    ck_assert_int_eq(ended, 20);
    kont_release(block);
    kont_release(view);
    kont_release(base);
}
END_TEST

TCase *ownership_tests(void) {
    TCase *tests = case_new("ownership");
    tcase_add_checked_fixture(tests, make_box, release_box);
    tcase_add_test(tests, an_object_releases_its_keys_and_its_data);
    tcase_add_loop_test(tests, a_second_resume_releases_its_value, 0, 2);
    tcase_add_test(tests, a_block_that_resumes_and_then_throws_leaves_no_value);
    tcase_add_loop_test(tests, a_value_that_a_cancellation_overtakes_is_released, 0, 2);
    tcase_add_test(tests, a_scope_whose_caller_cannot_be_intercepted_frees_it_and_its_value);
    tcase_add_test(tests, an_interceptor_that_throws_leaves_no_wrapper_and_no_result);
    tcase_add_test(tests, a_finished_frame_releases_what_it_is_resumed_with);
    tcase_add_test(tests, a_timeout_gives_one_reference_to_its_value);
    tcase_add_loop_test(tests, an_element_that_nobody_keeps_is_released, 0, 2);
    tcase_add_test(tests, a_select_releases_the_failure_of_its_clause);
    tcase_add_test(tests, a_deferred_that_comes_second_in_a_select_keeps_its_value_to_itself);
    tcase_add_test(tests, a_result_that_there_is_no_memory_to_wrap_is_undelivered);
    tcase_add_test(tests, the_state_of_a_thread_element_is_released_after_its_restore);
    tcase_add_loop_test(tests, a_generator_releases_its_element_and_its_nested_iterator, 0, 2);
    tcase_add_test(tests, a_state_flow_releases_each_value_that_it_has_seen);
    tcase_add_test(tests, an_await_of_all_that_fails_leaves_no_handler_on_the_others);
    tcase_add_test(tests, a_frame_whose_resume_was_refused_may_be_resumed_again);
    tcase_add_loop_test(tests, a_resume_whose_dispatcher_lacks_memory_ends_the_frame_in_place, 0,
                        2);
    tcase_add_test(tests, a_worker_that_may_not_end_its_turn_goes_on_and_drops_the_refusal);
    tcase_add_test(tests, a_state_flow_without_memory_drops_its_old_value_first);
    tcase_add_test(tests, a_state_that_nobody_awaits_any_more_and_that_has_no_job_ends_at_shutdown);
    tcase_add_test(tests, a_subscriber_releases_its_value_if_the_dispatcher_of_the_emitter_throws);
    return tests;
}
