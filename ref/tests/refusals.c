/* A call that throws stores NULL, so that its caller may release what it got in any case. */
#include "../src/objects/object.h"
#include "support.h"

static void *made;

#define OUT ((void *)&made)
#define REFUSED(...) (made = OUT, check_refusal(__VA_ARGS__, __LINE__))

static void check_refusal(kont_exception *thrown, int line) {
    ck_assert_msg(thrown && !made, "the call on line %d", line);
    kont_release(thrown);
}

START_TEST(a_call_with_a_wrong_argument_stores_null) {
    kont_context *empty = kont_empty_context();
    kont_flow *flow = kont_flow_of(NULL, 0);
    kont_flow *refused = kont_flow_take(kont_retain(flow), 0);
    kont_sharing never = {.stop_timeout_millis = -1};
    REFUSED(kont_channel_new(KONT_BUFFERED - 1, KONT_SUSPEND, (kont_on_undelivered){0}, OUT));
    REFUSED(kont_semaphore_new(0, 0, OUT));
    REFUSED(kont_fixed_thread_pool_new(0, OUT));
    REFUSED(kont_limited_parallelism(kont_dispatchers_default(), 0, OUT));
    REFUSED(kont_launch(empty, KONT_START_UNDISPATCHED + 1, NULL, OUT));
    REFUSED(kont_shared_flow_new(-1, 0, KONT_SUSPEND, OUT));
    REFUSED(kont_flow_produce_in(refused, empty, OUT));
    REFUSED(kont_flow_share_in(flow, empty, never, 0, OUT));
    REFUSED(kont_flow_state_in(flow, empty, never, kont_unit(), OUT));
    kont_release(refused);
    kont_release(flow);
}
END_TEST

static int spared;

static bool allocation_fails(void) {
    return spared-- <= 0;
}

/* Fails each allocation of the call in turn, and releases what it makes in the end. */
#define REFUSED_UNTIL_IT_WORKS(...)                                                                \
    for (int nth = 0; fail_from(nth), is_refused(__VA_ARGS__, __LINE__); nth++) {                  \
    }

static void fail_from(int nth) {
    kont__flush_spare_blocks();
    kont__allocation_fails = allocation_fails;
    spared = nth;
    made = OUT;
}

static bool is_refused(kont_exception *thrown, int line) {
    kont__allocation_fails = NULL;
    if (!thrown) {
        ck_assert_msg(made && spared >= 0, "the call on line %d hides a failure", line);
        kont_release(made);
        return false;
    }
    ck_assert_ptr_eq(thrown, kont_out_of_memory());
    check_refusal(thrown, line);
    return true;
}

KONT_ROUTINE(returns, .arity = 0) {
    return kont_success(kont_unit());
}

static kont_exception *do_nothing(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return NULL;
}

START_TEST(a_call_without_memory_stores_null) {
    kont_function *block = kont_routine_new(&returns, kont_null());
    kont_continuation *caller = idle_caller();
    kont_job *job;
    REQUIRE(!kont_job_new(NULL, &job));
    REFUSED_UNTIL_IT_WORKS(kont_job_new(NULL, OUT))
    REFUSED_UNTIL_IT_WORKS(
        kont_job_invoke_on_completion(job, (kont_handler){.run = do_nothing}, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_semaphore_new(1, 0, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_fixed_thread_pool_new(1, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_limited_parallelism(kont_dispatchers_default(), 1, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_shared_flow_new(1, 0, KONT_SUSPEND, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_state_flow_new(kont_unit(), OUT))
    REFUSED_UNTIL_IT_WORKS(kont_sequence_iterator(block, OUT))
    REFUSED_UNTIL_IT_WORKS(kont_create_coroutine(block, NULL, kont_retain(caller), OUT))
    REQUIRE(!kont_job_cancel(job, NULL));
    kont_release(job);
    kont_release(caller);
    kont_release(block);
}
END_TEST

static kont_exception *await_first_state(kont_flow *flow, kont_context *context,
                                         kont_continuation *caller) {
    kont_result result = kont_flow_state_in_first(flow, context, caller);
    made = kont_is_failure(result) ? NULL : kont_as_object(kont_result_value(result));
    return kont_result_exception(result);
}

static void ignore(kont_exception *exception) {
    (void)exception;
}

START_TEST(a_sharing_that_there_is_no_memory_to_launch_leaves_no_child) {
    kont_set_uncaught_exception_handler(ignore);
    kont_continuation *caller = idle_caller();
    kont_flow *flow =
        kont_flow_on(kont_flow_of(&(kont_value){0}, 1), kont_dispatchers_unconfined());
    bool is_ready = false;
    for (int nth = 0; !is_ready; nth++) {
        kont_job *parent;
        REQUIRE(!kont_supervisor_job_new(NULL, &parent));
        kont_context *context = kont_job_as_context(parent);
        fail_from(nth);
        kont_exception *thrown = _i ? await_first_state(flow, context, caller)
                                    : kont_flow_share_in(flow, context, (kont_sharing){0}, 0, OUT);
        is_ready = spared >= 0;
        kont__allocation_fails = NULL;
        REQUIRE(thrown ? thrown == kont_out_of_memory() && !made : made != NULL);
        kont_release(made);
        bool accepted;
        REQUIRE(!kont_job_complete(parent, kont_success(kont_unit()), &accepted));
        ck_assert(kont_job_is_completed(parent));
        kont_release(parent);
    }
    kont_release(flow);
    kont_release(caller);
}
END_TEST

START_TEST(the_check_of_a_flow_that_there_was_no_memory_for_says_so) {
    ck_assert_ptr_eq(kont_flow_check(NULL), kont_out_of_memory());
}
END_TEST

TCase *refusal_tests(void) {
    TCase *tests = case_new("refusals");
    tcase_add_test(tests, a_call_with_a_wrong_argument_stores_null);
    tcase_add_test(tests, a_call_without_memory_stores_null);
    tcase_add_loop_test(tests, a_sharing_that_there_is_no_memory_to_launch_leaves_no_child, 0, 2);
    tcase_add_test(tests, the_check_of_a_flow_that_there_was_no_memory_for_says_so);
    return tests;
}
