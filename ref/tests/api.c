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

TCase *api_tests(void) {
    TCase *tests = case_new("api");
    tcase_add_test(tests, a_plain_last_resort_gets_the_exception);
    tcase_add_test(tests, a_value_without_an_equals_is_equal_only_to_itself);
    tcase_add_test(tests, a_builder_that_throws_gives_no_job);
    return tests;
}
