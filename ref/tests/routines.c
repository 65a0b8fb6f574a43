/* The macros of kont/routine.h, as a program uses them. */
#define NDEBUG /* They must not depend on assert. */
#include "support.h"

#include <kont/routine.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char events[32];

static void note(char event) {
    events[strlen(events)] = event;
}

static kont_result run(const kont_routine *routine, kont_value data) {
    memset(events, 0, sizeof events);
    return run_routine(routine, data);
}

static void note_freed(void *data) {
    note(*(char *)data);
}

/* A box that notes its name when it is freed. */
static kont_value box(char name) {
    void *object = kont_box_new(1, note_freed);
    *(char *)kont_box_data(object) = name;
    return kont_object(object);
}

/* It suspends for an odd number only. */
KONT_ROUTINE(difference, .arity = 2) {
    KONT_BEGIN;
    if (kont_as_int(call->args[0]) % 2) {
        KONT_AWAIT(kont_yield(call->frame));
    }
    KONT_RETURN(kont_success(kont_int(kont_as_int(call->args[0]) - kont_as_int(call->args[1]))));
}

typedef struct summing {
    intptr_t i, sum;
} summing;

KONT_ROUTINE(sums, .arity = 1, .locals = sizeof(summing)) {
    summing *self = kont_call_locals(call);
    KONT_BEGIN;
    for (; self->i < 100000; self->i++) {
        KONT_AWAIT(kont_routine_call(&difference, kont_null(),
                                     (kont_value[]){kont_int(self->i), call->data}, call->frame));
        self->sum += kont_as_int(kont_result_value(result));
    }
    KONT_RETURN(kont_success(kont_int(self->sum)));
}

START_TEST(a_loop_keeps_its_locals_whether_or_not_a_call_suspends) {
    ck_assert_int_eq(kont_as_int(kont_result_value(run(&sums, kont_int(7)))),
                     99999L * 100000 / 2 - 700000);
}
END_TEST

/* Throws, after a suspension if its data is 1. */
KONT_ROUTINE(fails, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_delay(kont_as_int(call->data), call->frame));
    KONT_RETURN(kont_failure(kont_exception_new(KONT_EXCEPTION, "thrown", NULL)));
}

KONT_ROUTINE(catches_once, .arity = 1, .locals = 1, .destroy = note_freed) {
    KONT_BEGIN;
    *(char *)kont_call_locals(call) = 'L';
    kont_hold(&call->held[0], box('A'));
    KONT_TRY(kont_routine_call(&fails, call->data, NULL, call->frame));
    note(kont_is_failure(result) ? 'c' : '?');
    kont_hold(&call->held[0], box('B'));
    KONT_AWAIT(kont_routine_call(&fails, call->data, NULL, call->frame));
    note('?');
    KONT_END;
}

START_TEST(try_catches_and_await_throws_and_the_frame_frees_what_it_holds) {
    kont_result result = run(&catches_once, kont_int(_i));
    ck_assert_str_eq(kont_exception_message(kont_result_exception(result)), "thrown");
    ck_assert_str_eq(events, "cALB");
    kont_result_release(result);
}
END_TEST

KONT_ROUTINE(makes_a_box, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_yield(call->frame));
    KONT_RETURN(kont_success(box('R')));
}

KONT_ROUTINE(passes_on, .arity = 1) {
    return kont_routine_call(&makes_a_box, kont_null(), NULL, call->frame);
}

KONT_ROUTINE(borrows, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(kont_routine_call(&passes_on, kont_null(), call->args, call->frame));
    note('1');
    KONT_AWAIT(kont_yield(call->frame));
    note('2');
    KONT_END;
}

START_TEST(a_result_passes_through_a_tail_call_and_lives_until_the_next_await) {
    ck_assert(kont_same(kont_result_value(run(&borrows, kont_null())), kont_unit()));
    ck_assert_str_eq(events, "1R2");
}
END_TEST

KONT_ROUTINE(cleans_up, .arity = 1) {
    KONT_BEGIN;
    KONT_TRY(kont_await_cancellation(call->frame));
    note('f');
    KONT_RETURN(kont_result_retain(result));
}

/* Launches with the start mode in its data, and cancels at once. */
KONT_ROUTINE(cancels_a_child, .arity = 1) {
    kont_value resource = box('D');
    kont_function *block = kont_routine_new(&cleans_up, resource);
    kont_value_release(resource);
    kont_job *job;
    REQUIRE(!kont_launch(kont_call_context(call), (kont_coroutine_start)kont_as_int(call->data),
                         block, &job));
    kont_release(block);
    kont_hold(&call->held[0], kont_object(job));
    return kont_job_cancel_and_join(job, call->frame);
}

START_TEST(a_body_that_never_starts_does_not_run_but_its_data_is_freed) {
    ck_assert(!kont_is_failure(run(&cancels_a_child, kont_int(KONT_START_DEFAULT))));
    ck_assert_str_eq(events, "D");
    ck_assert(!kont_is_failure(run(&cancels_a_child, kont_int(KONT_START_ATOMIC))));
    ck_assert_str_eq(events, "fD");
}
END_TEST

enum {
    AWAIT_IN_A_SWITCH_AT = __LINE__ + 6
};
KONT_ROUTINE(awaits_in_a_switch, .arity = 1) {
    KONT_BEGIN;
    switch (kont_as_int(call->data)) {
    default:
        KONT_AWAIT(kont_yield(call->frame));
    }
    KONT_END;
}

START_TEST(an_await_in_a_switch_stops_the_program) {
    FILE *errors = tmpfile();
    ck_assert_ptr_nonnull(errors);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(fileno(errors), STDERR_FILENO);
        run(&awaits_in_a_switch, kont_int(0));
        _exit(0);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    char expected[128];
    snprintf(expected, sizeof expected,
             "libkont: awaits_in_a_switch: the await at line %d is inside a switch\n",
             AWAIT_IN_A_SWITCH_AT);
    char text[128];
    rewind(errors);
    ck_assert_pstr_eq(fgets(text, sizeof text, errors), expected);
    fclose(errors);
}
END_TEST

TCase *routine_tests(void) {
    TCase *tests = case_new("routines");
    tcase_add_test(tests, a_loop_keeps_its_locals_whether_or_not_a_call_suspends);
    tcase_add_loop_test(tests, try_catches_and_await_throws_and_the_frame_frees_what_it_holds, 0,
                        2);
    tcase_add_test(tests, a_result_passes_through_a_tail_call_and_lives_until_the_next_await);
    tcase_add_test(tests, a_body_that_never_starts_does_not_run_but_its_data_is_freed);
    tcase_add_test(tests, an_await_in_a_switch_stops_the_program);
    return tests;
}
