/* A cancellable continuation: its resume in two phases, and handlers whose data owns it. Such a
 * handler must be let go once it can no longer be called; the fixture checks that nothing is left.
 */
#include "../src/dispatch/cancellable.h"
#include "support.h"

static kont_continuation *waiter;
static kont_task *task;
static kont_result outcome;
static int handlers_called;
static kont_exception *refusal; /* what the dispatcher throws, if anything */

static kont_exception *on_cancel(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    handlers_called++;
    return NULL;
}

static kont_exception *on_withheld(kont_value data, kont_exception *cause, kont_value value,
                                   kont_context *context) {
    (void)value;
    (void)context;
    return on_cancel(data, cause);
}

static kont_exception *keep_task(kont_context *self, kont_context *context, kont_task *given) {
    (void)self;
    (void)context;
    task = refusal ? NULL : given;
    return kont_retain(refusal);
}

static kont_exception *error(void) {
    return kont_exception_new(KONT_EXCEPTION, NULL, NULL);
}

/* Each gives the waiter a handler that owns it. */

static void install(void) {
    REQUIRE(!kont_invoke_on_cancellation(waiter, (kont_handler){on_cancel, kont_object(waiter)}));
}

static kont_exception *resume_with_value(void) {
    kont_on_cancellation handler = {on_withheld, kont_object(waiter)};
    return kont_cancellable_resume(kont_retain(waiter), kont_int(1), handler);
}

static void resume_with_failure(void) {
    REQUIRE(!kont_resume_with(kont_retain(waiter), kont_failure(error())));
}

typedef kont_exception *block_fn(void);

static kont_exception *run_block(void *block, kont_continuation *continuation) {
    waiter = kont_retain(continuation);
    return (**(block_fn **)block)();
}

static kont_result waits(script *self, kont_result result) {
    if (self->step == 0) {
        self->catches = true;
        return kont_suspend_cancellable_coroutine(self->frame, run_block, self->data);
    }
    outcome = result;
    return finish(self, kont_success(kont_unit()));
}

static kont_exception *ignore(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return NULL;
}

/* Waits with this block, in a coroutine that has no job, and whose resume becomes `task`. */
static void wait_with(block_fn *block) {
    static const kont_dispatcher_class type = {.dispatch = keep_task};
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_continuation *completion = kont_continuation_new(dispatcher, ignore, kont_null());
    kont_function *function = block_new(waits, &block);
    outcome = kont_suspended();
    handlers_called = 0;
    refusal = NULL;
    if (!kont_is_suspended(
            kont_start_unintercepted_or_return(function, (kont_value[1]){0}, completion))) {
        kont_release(completion);
    }
    kont_release(function);
    kont_release(dispatcher);
}

static void assert_ended(bool failed, int calls) {
    ck_assert(!kont_is_suspended(outcome));
    ck_assert(kont_is_failure(outcome) == failed);
    ck_assert_int_eq(handlers_called, calls);
    kont_result_release(outcome);
    kont_release(waiter);
}

static kont_exception *nothing(void) {
    return NULL;
}

static kont_exception *installs(void) {
    install();
    return NULL;
}

static kont_exception *fails_then_installs(void) {
    resume_with_failure();
    return installs();
}

static kont_exception *installs_then_throws(void) {
    install();
    return error();
}

static kont_exception *resumes_then_throws(void) {
    REQUIRE(!resume_with_value());
    return installs_then_throws();
}

START_TEST(a_handler_after_a_failure_is_not_kept) {
    wait_with(fails_then_installs);
    assert_ended(true, 0);
}
END_TEST

START_TEST(a_handler_after_the_value_has_arrived_is_not_kept) {
    wait_with(nothing);
    REQUIRE(!resume_with_value() && !kont_task_run(task));
    install();
    assert_ended(false, 0);
}
END_TEST

START_TEST(a_waiter_that_is_dropped_frees_its_handlers_data) {
    wait_with(nothing);
    void *data = kont_box_new(1, NULL);
    REQUIRE(!kont_invoke_on_cancellation(waiter, (kont_handler){on_cancel, kont_object(data)}));
    kont_release(data);
    kont_release(waiter);
    ck_assert_int_eq(handlers_called, 0);
}
END_TEST

START_TEST(a_block_that_throws_leaves_no_handler) {
    wait_with(resumes_then_throws);
    assert_ended(true, 0);
    wait_with(installs_then_throws);
    REQUIRE(!resume_with_value());
    assert_ended(true, 0);
}
END_TEST

START_TEST(a_task_that_never_runs_leaves_no_handler) {
    wait_with(installs);
    REQUIRE(!resume_with_value());
    kont_release(task);
    kont_release(waiter);

    wait_with(installs);
    refusal = error();
    kont_exception *thrown = resume_with_value();
    ck_assert_ptr_eq(kont_exception_cause(thrown), refusal);
    kont_release(thrown);
    kont_release(refusal);
    kont_release(waiter);
    ck_assert(kont_is_suspended(outcome));
    ck_assert_int_eq(handlers_called, 0);
}
END_TEST

START_TEST(a_dispatcher_without_memory_fails_the_waiter_and_withholds_its_value) {
    wait_with(installs);
    refusal = kont_out_of_memory();
    ck_assert_ptr_null(resume_with_value());
    ck_assert_ptr_eq(kont_result_exception(outcome), kont_out_of_memory());
    assert_ended(true, 2);
}
END_TEST

static bool claim(int number) {
    return kont__cancellable_claim((kont__cancellable *)waiter, kont_success(kont_int(number)),
                                   (kont_on_cancellation){0});
}

START_TEST(a_claim_fixes_the_outcome_and_runs_nothing) {
    wait_with(installs);
    task = NULL;
    bool cancelled;
    ck_assert(claim(1));
    ck_assert(!claim(2));
    ck_assert_ptr_null(kont_cancellable_cancel(waiter, NULL, &cancelled));
    ck_assert(!cancelled && !task);
    REQUIRE(!kont__cancellable_deliver(kont_retain(waiter)) && !kont_task_run(task));
    ck_assert_int_eq(kont_as_int(kont_result_value(outcome)), 1);
    assert_ended(false, 0);
}
END_TEST

START_TEST(a_claim_that_loses_leaves_no_trace) {
    wait_with(installs);
    bool cancelled;
    REQUIRE(!kont_cancellable_cancel(waiter, NULL, &cancelled) && !kont_task_run(task));
    ck_assert(!claim(1));
    ck_assert_ptr_null(resume_with_value()); /* the one that a cancellation forgives */
    assert_ended(true, 2);
}
END_TEST

static kont_exception *installs_around_a_failure(void) {
    install();
    return fails_then_installs();
}

/* As on Kotlin/JVM, although the documentation allows no second handler. */
START_TEST(a_failure_makes_room_for_another_handler) {
    wait_with(installs_around_a_failure);
    assert_ended(true, 0);
}
END_TEST

TCase *waiter_tests(void) {
    TCase *tests = case_new("waiters");
    tcase_add_test(tests, a_handler_after_a_failure_is_not_kept);
    tcase_add_test(tests, a_failure_makes_room_for_another_handler);
    tcase_add_test(tests, a_handler_after_the_value_has_arrived_is_not_kept);
    tcase_add_test(tests, a_waiter_that_is_dropped_frees_its_handlers_data);
    tcase_add_test(tests, a_block_that_throws_leaves_no_handler);
    tcase_add_test(tests, a_task_that_never_runs_leaves_no_handler);
    tcase_add_test(tests, a_dispatcher_without_memory_fails_the_waiter_and_withholds_its_value);
    tcase_add_test(tests, a_claim_fixes_the_outcome_and_runs_nothing);
    tcase_add_test(tests, a_claim_that_loses_leaves_no_trace);
    return tests;
}
