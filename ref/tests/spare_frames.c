/* A routine's function value uses one frame for many calls. No call may be able to tell. */
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>
#include <pthread.h>
#include <string.h>

enum {
    CALLS = 4,
    THREADS = 4,
    LOCALS = 41
};

static atomic_int freed;

static void count_freed(void *data) {
    (void)data;
    freed++;
}

static kont_value box(void) {
    return kont_object(kont_box_new(1, count_freed));
}

static kont_exception *never_resumed(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    give_up(__FILE__, __LINE__, "nothing suspends");
}

/* Calls a function that does not suspend, from a caller that lasts no longer. Takes `argument`. */
static kont_value invoke(kont_function *function, kont_value argument) {
    kont_continuation *caller =
        kont_continuation_new(kont_empty_context(), never_resumed, kont_null());
    kont_result result = kont_function_invoke(function, &argument, caller);
    REQUIRE(!kont_is_suspended(result) && !kont_is_failure(result));
    kont_release(caller);
    kont_value_release(argument);
    return kont_result_value(result);
}

/* Each of these leaves one thing in its call that must be freed, and sees that it finds none. */

KONT_ROUTINE(only_has_an_argument, .arity = 1) {
    return kont_success(kont_unit());
}

KONT_ROUTINE(fills_its_locals, .arity = 0, .locals = LOCALS) {
    static const char zeros[LOCALS];
    REQUIRE(memcmp(kont_call_locals(call), zeros, LOCALS) == 0);
    memset(kont_call_locals(call), 0xff, LOCALS);
    return kont_success(kont_unit());
}

KONT_ROUTINE(holds_its_argument, .arity = 1) {
    for (size_t i = 0; i < KONT_ROUTINE_SLOTS; i++) {
        REQUIRE(kont_same(call->held[i], kont_null()));
    }
    call->held[freed % KONT_ROUTINE_SLOTS] = kont_value_retain(call->args[0]);
    return kont_success(kont_unit());
}

KONT_ROUTINE(moves_its_argument, .arity = 1) {
    REQUIRE(kont_same(call->args[2], kont_null()));
    call->args[2] = call->args[0];
    call->args[0] = kont_null();
    return kont_success(kont_unit());
}

/* Not in its first call, so that it has a used frame by then. */
KONT_ROUTINE(replaces_its_data, .arity = 1) {
    REQUIRE(kont_same(call->data, kont_int(7)));
    if (freed % 2) {
        kont_hold(&call->data, kont_value_retain(call->args[0]));
    }
    return kont_success(kont_unit());
}

static const kont_routine *const untidy[] = {&only_has_an_argument, &fills_its_locals,
                                             &holds_its_argument, &moves_its_argument,
                                             &replaces_its_data};

START_TEST(each_call_starts_clean_and_keeps_nothing) {
    freed = 0;
    kont_function *function = kont_routine_new(untidy[_i], kont_int(7));
    for (int i = 1; i <= CALLS; i++) {
        invoke(function, box());
        ck_assert_int_eq(freed, i);
    }
    kont_release(function);
}
END_TEST

KONT_ROUTINE(has_a_destructor, .arity = 0, .destroy = count_freed) {
    return kont_success(kont_unit());
}

START_TEST(destroy_runs_once_a_call_and_the_data_goes_with_the_function) {
    freed = 0;
    kont_value data = box();
    kont_function *function = kont_routine_new(&has_a_destructor, data);
    kont_value_release(data);
    for (int i = 1; i <= CALLS; i++) {
        invoke(function, kont_null());
        ck_assert_int_eq(freed, i);
    }
    kont_release(function);
    ck_assert_int_eq(freed, CALLS + 1);
}
END_TEST

static kont_function *recursive;

KONT_ROUTINE(fibonacci, .arity = 1) {
    if (kont_as_int(call->args[0]) < 2) {
        return kont_success(call->args[0]);
    }
    intptr_t first = kont_as_int(invoke(recursive, kont_int(kont_as_int(call->args[0]) - 1)));
    intptr_t second = kont_as_int(invoke(recursive, kont_int(kont_as_int(call->args[0]) - 2)));
    return kont_success(kont_int(first + second));
}

static void *recurse(void *unused) {
    for (int i = 0; i < CALLS; i++) {
        REQUIRE(kont_same(invoke(recursive, kont_int(18)), kont_int(2584)));
    }
    return unused;
}

/* A thread of the second round may be given the place of one of the first. */
START_TEST(it_may_be_recursive_and_on_several_threads_at_once) {
    size_t count = _i ? THREADS : 1;
    recursive = kont_routine_new(&fibonacci, kont_null());
    for (int round = 0; round < 2; round++) {
        pthread_t threads[THREADS];
        for (size_t i = 0; i < count; i++) {
            REQUIRE(pthread_create(&threads[i], NULL, recurse, NULL) == 0);
        }
        for (size_t i = 0; i < count; i++) {
            pthread_join(threads[i], NULL);
        }
    }
    kont_release(recursive);
}
END_TEST

KONT_ROUTINE(gives_its_frame_if_asked, .arity = 1) {
    return kont_success(
        kont_object(kont_as_object(call->args[0]) ? kont_retain(call->frame) : NULL));
}

START_TEST(a_frame_that_the_body_retains_is_not_used_again) {
    kont_debug_enable();
    freed = 0;
    kont_function *function = kont_routine_new(&gives_its_frame_if_asked, kont_null());
    kont_continuation *frames[2];
    for (size_t i = 0; i < 2; i++) {
        invoke(function, kont_null());
        frames[i] = kont_as_object(invoke(function, box()));
    }
    kont_release(function);
    ck_assert_ptr_ne(frames[0], frames[1]);
    for (int i = 0; i < 2; i++) {
        ck_assert_ptr_eq(kont_continuation_context(frames[i]), kont_empty_context());
        ck_assert_int_eq(freed, i);
        kont_release(frames[i]);
    }
}
END_TEST

START_TEST(an_idle_frame_is_not_in_the_dump) {
    kont_debug_enable();
    kont_function *function = kont_routine_new(untidy[_i], kont_int(7));
    for (int i = 0; i < CALLS; i++) {
        invoke(function, kont_null());
        FILE *out = tmpfile();
        ck_assert(out && kont_debug_dump(out));
        ck_assert_int_eq(ftell(out), 0);
        fclose(out);
    }
    kont_release(function);
}
END_TEST

TCase *spare_frame_tests(void) {
    TCase *tests = case_new("spare-frames");
    int untidy_count = sizeof untidy / sizeof *untidy;
    tcase_add_loop_test(tests, each_call_starts_clean_and_keeps_nothing, 0, untidy_count);
    tcase_add_test(tests, destroy_runs_once_a_call_and_the_data_goes_with_the_function);
    tcase_add_loop_test(tests, it_may_be_recursive_and_on_several_threads_at_once, 0, 2);
    tcase_add_test(tests, a_frame_that_the_body_retains_is_not_used_again);
    tcase_add_loop_test(tests, an_idle_frame_is_not_in_the_dump, 0, untidy_count);
    return tests;
}
