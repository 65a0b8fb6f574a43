/* The values of continuations and scopes, also where a dispatcher or an interceptor throws. */
#include "ownership.h"

static kont_job *child;

static kont_result with_block(kont_result (*scoping)(kont_function *, kont_continuation *),
                              const kont_routine *routine, kont_call *call) {
    call->held[0] = kont_object(kont_routine_new(routine, kont_null()));
    return scoping(kont_as_object(call->held[0]), call->frame);
}

KONT_ROUTINE(suspends, .arity = 0) {
    return kont_suspend_coroutine(call->frame, keep_waiter, NULL);
}

START_TEST(a_second_resume_releases_its_value) {
    call(_i ? &suspends : waits_cancellably);
    REQUIRE(!kont_resume_with(kont_retain(waiter), boxed()));
    kont_release(kont_resume_with(waiter, boxed()));
}
END_TEST

static kont_exception *resume_and_throw(void *data, kont_continuation *continuation) {
    (void)data;
    REQUIRE(!kont_resume_with(kont_retain(continuation), boxed()));
    return some_error();
}

START_TEST(a_block_that_resumes_and_then_throws_leaves_no_value) {
    kont_continuation *caller = idle_caller();
    kont_result_release(kont_suspend_coroutine(caller, resume_and_throw, NULL));
    kont_result_release(kont_suspend_cancellable_coroutine(caller, resume_and_throw, NULL));
    kont_release(caller);
}
END_TEST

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
    call_in(held_back_under_a_job(), _i ? &waits_in_a_scope : waits_cancellably);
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
    return some_error();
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
    return asked++ ? NULL : some_error();
}

static kont_exception *refuse_release(kont_context *self, kont_continuation *wrapper) {
    (void)self;
    (void)wrapper;
    return some_error();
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

START_TEST(a_finished_frame_releases_what_it_is_resumed_with) {
    call(parks);
    REQUIRE(!kont_resume_with(kont_retain(waiter), boxed()));
    kont_continuation *intercepted;
    REQUIRE(!kont_intercepted(waiter, &intercepted));
    kont_release(kont_resume_with(kont_retain(intercepted), boxed()));
    kont_release(waiter);
}
END_TEST

KONT_ROUTINE(gives_it_in_time, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(gives_the_box, kont_null()));
    return kont_with_timeout(3600000, kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_timeout_gives_one_reference_to_its_value) {
    call(&gives_it_in_time);
}
END_TEST

KONT_ROUTINE(awaits_both, .arity = 0) {
    return kont_await_all((kont_job *[]){job, child}, 2, call->frame);
}

START_TEST(an_await_of_all_that_fails_leaves_no_handler_on_the_others) {
    REQUIRE(!kont_completable_deferred_new(NULL, &job));
    REQUIRE(!kont_completable_deferred_new(NULL, &child));
    call(&awaits_both);
    REQUIRE(!kont_job_complete(child, kont_failure(some_error()), &flag));
    kont_release(child);
    kont_release(job); /* It never completes. */
}
END_TEST

START_TEST(a_frame_whose_resume_was_refused_may_be_resumed_again) {
    static const kont_dispatcher_class type = {.dispatch = refuse_while_held};
    call_in(kont_dispatcher_new(&type, kont_null()), parks);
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

void add_frame_ownership(TCase *tests) {
    tcase_add_loop_test(tests, a_second_resume_releases_its_value, 0, 2);
    tcase_add_test(tests, a_block_that_resumes_and_then_throws_leaves_no_value);
    tcase_add_loop_test(tests, a_value_that_a_cancellation_overtakes_is_released, 0, 2);
    tcase_add_test(tests, a_scope_whose_caller_cannot_be_intercepted_frees_it_and_its_value);
    tcase_add_test(tests, an_interceptor_that_throws_leaves_no_wrapper_and_no_result);
    tcase_add_test(tests, a_finished_frame_releases_what_it_is_resumed_with);
    tcase_add_test(tests, a_timeout_gives_one_reference_to_its_value);
    tcase_add_test(tests, an_await_of_all_that_fails_leaves_no_handler_on_the_others);
    tcase_add_test(tests, a_frame_whose_resume_was_refused_may_be_resumed_again);
    tcase_add_loop_test(tests, a_resume_whose_dispatcher_lacks_memory_ends_the_frame_in_place, 0,
                        2);
    tcase_add_test(tests, a_worker_that_may_not_end_its_turn_goes_on_and_drops_the_refusal);
}
