/* What the core offers to the layers above it: kinds of job, and functions of any arity. */
#include "../src/jobs/job.h"
#include "support.h"

typedef struct watched_job {
    kont_job job;
    kont_exception *final_cause;
    int completions;
} watched_job;

static bool any_cause_but_illegal_state(kont_job *job, kont_exception *cause) {
    (void)job;
    return kont_exception_kind_of(cause) != KONT_ILLEGAL_STATE_EXCEPTION;
}

static void note_completion(kont_job *job, kont_exception *cause, bool handled) {
    (void)handled;
    REQUIRE(!kont_job_is_completed(job));
    ((watched_job *)job)->final_cause = cause;
    ((watched_job *)job)->completions++;
}

static void end_child(kont_job *parent, kont_exception *cause) {
    kont_job *child;
    bool accepted;
    REQUIRE(!kont_job_new(parent, &child));
    REQUIRE(!kont_job_complete(child, kont_failure(cause), &accepted) && accepted);
    kont_release(child);
}

START_TEST(a_kind_of_job_decides_what_ends_it_and_hears_of_its_end) {
    static const kont__job_class type = {"Watched", .bodiless = true, .size = sizeof(watched_job),
                                         .cancelled_by_child = any_cause_but_illegal_state,
                                         .before_completion = note_completion};
    watched_job *self = (watched_job *)kont__job_new(&type);
    end_child(&self->job, kont__illegal_state(NULL));
    ck_assert(kont_job_is_active(&self->job));
    ck_assert_int_eq(self->completions, 0);

    kont_exception *cancellation = kont_exception_new(KONT_CANCELLATION_EXCEPTION, NULL, NULL);
    end_child(&self->job, cancellation);
    ck_assert(kont_job_is_completed(&self->job));
    ck_assert_ptr_eq(self->final_cause, cancellation);
    ck_assert_int_eq(self->completions, 1);
    kont_release(self);
}
END_TEST

static kont_result read_digits(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    intptr_t number = 0;
    for (size_t i = 0; i < KONT_MAX_ARITY; i++) {
        number = 10 * number + *(intptr_t *)kont_box_data(kont_as_object(args[i]));
    }
    return kont_success(kont_int(number));
}

static kont_exception *keep_number(kont_value place, kont_result result) {
    *(intptr_t *)kont_as_pointer(place) = kont_as_int(kont_result_value(result));
    return NULL;
}

START_TEST(a_coroutine_keeps_as_many_arguments_as_the_widest_function_takes) {
    static const kont_function_class type = {KONT_MAX_ARITY, read_digits, NULL};
    kont_function *function = kont_function_new(&type, kont_null());
    kont_value args[KONT_MAX_ARITY];
    for (intptr_t i = 0; i < KONT_MAX_ARITY; i++) {
        args[i] = kont_object(kont_box_new(sizeof i, NULL));
        *(intptr_t *)kont_box_data(kont_as_object(args[i])) = i + 1;
    }
    intptr_t number = 0;
    kont_continuation *coroutine;
    REQUIRE(!kont_create_coroutine(
        function, args,
        kont_continuation_new(kont_empty_context(), keep_number, kont_pointer(&number)),
        &coroutine));
    for (size_t i = 0; i < KONT_MAX_ARITY; i++) {
        kont_value_release(args[i]);
    }
    kont_release(function);
    REQUIRE(!kont_resume_with(coroutine, kont_success(kont_unit())));
    ck_assert_int_eq(number, 123456);
}
END_TEST

TCase *hook_tests(void) {
    TCase *tests = case_new("hooks");
    tcase_add_test(tests, a_kind_of_job_decides_what_ends_it_and_hears_of_its_end);
    tcase_add_test(tests, a_coroutine_keeps_as_many_arguments_as_the_widest_function_takes);
    return tests;
}
