/* What the headers promise, and no case can see through the adapter. */
#include "support.h"

static kont_exception *last_uncaught;

static void keep_uncaught(kont_exception *exception) {
    last_uncaught = exception;
}

static kont_result throws_its_data(script *self, kont_result result) {
    (void)result;
    return kont_failure(kont_retain(self->data));
}

START_TEST(a_plain_last_resort_gets_the_exception) {
    kont_exception *failure = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    kont_set_uncaught_exception_handler(keep_uncaught);
    REQUIRE(!launch(kont_empty_context(), KONT_START_UNDISPATCHED, throws_its_data, failure, NULL));
    kont_set_uncaught_exception_handler(NULL);
    ck_assert_ptr_eq(last_uncaught, failure);
    kont_release(failure);
}
END_TEST

START_TEST(a_value_without_an_equals_is_equal_only_to_itself) {
    bool equal = false;
    REQUIRE(!kont_equals(kont_int(1), kont_int(1), &equal));
    ck_assert(equal);
    REQUIRE(!kont_equals(kont_int(1), kont_unit(), &equal));
    ck_assert(!equal);
}
END_TEST

static kont_exception *refuse_task(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    (void)task;
    return kont_exception_new(KONT_REJECTED_EXECUTION_EXCEPTION, NULL, NULL);
}

static kont_exception *pass_task_on(kont_context *self, kont_context *context, kont_task *task) {
    return kont_dispatcher_dispatch(kont_as_object(kont_element_data(self)), context, task);
}

START_TEST(a_builder_that_throws_gives_no_job) {
    static const kont_dispatcher_class refusing = {.dispatch = refuse_task};
    static const kont_dispatcher_class forwarding = {.dispatch = pass_task_on};
    kont_context *inner = kont_dispatcher_new(&refusing, kont_null());
    kont_context *outer = kont_dispatcher_new(&forwarding, kont_object(inner));
    kont_function *block = block_new(throws_its_data, NULL);
    kont_job *job = kont_non_cancellable();
    kont_exception *thrown = kont_async(outer, KONT_START_DEFAULT, block, &job);
    ck_assert_ptr_nonnull(thrown);
    ck_assert_int_eq(kont_exception_kind_of(thrown), KONT_REJECTED_EXECUTION_EXCEPTION);
    ck_assert_ptr_null(job);
    kont_release(thrown);
    kont_release(block);
    kont_release(outer);
    kont_release(inner);
}
END_TEST

/* Runs the first task, which is the start, and refuses the others. */
static kont_exception *run_only_the_start(kont_context *self, kont_context *context,
                                          kont_task *task) {
    int *dispatches = kont_as_pointer(kont_element_data(self));
    return (*dispatches)++ == 0 ? kont_task_run(task) : refuse_task(self, context, task);
}

static kont_result yields_then_waits(script *self, kont_result result) {
    self->catches = true;
    REQUIRE(kont_is_failure(result) == (self->step == 1));
    kont_result_release(result);
    if (self->step == 0) {
        return kont_yield(self->frame);
    }
    *(kont_continuation **)self->data = self->frame;
    return kont_suspended();
}

static kont_exception *never_resumed(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    give_up(__FILE__, __LINE__, "resumed");
}

START_TEST(a_frame_can_be_dispatched_after_a_yield_that_was_refused) {
    static const kont_dispatcher_class type = {.dispatch = run_only_the_start};
    int dispatches = 0;
    kont_continuation *frame = NULL;
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_pointer(&dispatches));
    kont_function *block = block_new(yields_then_waits, &frame);
    REQUIRE(!kont_start_coroutine(block, (kont_value[1]){0},
                                  kont_continuation_new(dispatcher, never_resumed, kont_null())));
    kont_continuation *intercepted;
    REQUIRE(!kont_intercepted(frame, &intercepted));
    kont_release(kont_resume_with(intercepted, kont_success(kont_unit())));
    ck_assert_int_eq(dispatches, 3);
    kont_release(block);
    kont_release(dispatcher);
}
END_TEST

static kont_exception *keep_continuation(void *place, kont_continuation *continuation) {
    *(kont_continuation **)place = kont_retain(continuation);
    return NULL;
}

static kont_result waits_safely(script *self, kont_result result) {
    return self->step == 0 ? kont_suspend_coroutine(self->frame, keep_continuation, self->data)
                           : finish(self, result);
}

static kont_exception *throw_out_of_memory(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return kont_out_of_memory();
}

START_TEST(a_safe_continuation_passes_on_what_the_completion_throws) {
    kont_continuation *waiter = NULL;
    kont_function *block = block_new(waits_safely, &waiter);
    REQUIRE(!kont_start_coroutine(
        block, (kont_value[1]){0},
        kont_continuation_new(kont_empty_context(), throw_out_of_memory, kont_null())));
    ck_assert_ptr_eq(kont_resume_with(waiter, kont_success(kont_unit())), kont_out_of_memory());
    kont_release(block);
}
END_TEST

TCase *api_tests(void) {
    TCase *tests = case_new("api");
    tcase_add_test(tests, a_plain_last_resort_gets_the_exception);
    tcase_add_test(tests, a_value_without_an_equals_is_equal_only_to_itself);
    tcase_add_test(tests, a_builder_that_throws_gives_no_job);
    tcase_add_test(tests, a_frame_can_be_dispatched_after_a_yield_that_was_refused);
    tcase_add_test(tests, a_safe_continuation_passes_on_what_the_completion_throws);
    return tests;
}
