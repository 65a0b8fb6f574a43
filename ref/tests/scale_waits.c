/* Very many subscribers of one flow, and clauses of one select. The long tests have so many that
 * work which grows with the square would not end within the time limit. */
#include "support.h"

#include <kont/routine.h>
#include <stdlib.h>

enum {
    MANY = 100000,
    VERY_MANY = 1000000
};

static int size;
static int values_seen;

KONT_ROUTINE(counts_a_value, .arity = 0) {
    values_seen++;
    return kont_success(kont_unit());
}

static kont_flow *state;
static kont_function *counter;

KONT_ROUTINE(subscribes, .arity = 0) {
    return kont_flow_collect(state, counter, call->frame);
}

static void launch_subscribers(kont_context *context) {
    kont_function *block = kont_routine_new(&subscribes, kont_null());
    for (int i = 0; i < size; i++) {
        kont_job *job;
        REQUIRE(!kont_launch(context, KONT_START_UNDISPATCHED, block, &job));
        kont_release(job);
    }
    kont_release(block);
}

KONT_ROUTINE(sets_once_for_all, .arity = 0) {
    KONT_BEGIN;
    launch_subscribers(kont_call_context(call));
    REQUIRE(!kont_state_flow_set(state, kont_int(-2)));
    KONT_AWAIT(kont_yield(call->frame));
    KONT_RETURN(
        kont_unit_or(kont_job_cancel_children(kont_context_job(kont_call_context(call)), NULL)));
}

static void subscribe_and_leave(int count) {
    size = count;
    values_seen = 0;
    REQUIRE(!kont_state_flow_new(kont_int(-1), &state));
    counter = kont_routine_new(&counts_a_value, kont_null());
    REQUIRE(!kont_is_failure(run_routine(&sets_once_for_all, kont_null())));
    for (int i = 0; i < size; i++) {
        REQUIRE(!kont_state_flow_set(state, kont_int(i)));
    }
    REQUIRE(values_seen == 2 * size);
    kont_release(counter);
    kont_release(state);
}

static kont_clause *clauses;
static size_t chosen;

static kont_result send_to_the_last(script *self, kont_result result) {
    (void)result;
    return finish(self, kont_channel_try_send(clauses[size - 1].source, kont_int(7)));
}

/* Its data is the number of clauses. */
KONT_ROUTINE(selects, .arity = 0) {
    REQUIRE(!launch(kont_call_context(call), KONT_START_DEFAULT, send_to_the_last, NULL, NULL));
    return kont_select(clauses, (size_t)kont_as_int(call->data), &chosen, call->frame);
}

static void select_among(int count) {
    size = count;
    clauses = calloc((size_t)size + 1, sizeof *clauses);
    REQUIRE(clauses);
    for (int i = 0; i < size; i++) {
        kont_channel *channel;
        REQUIRE(
            !kont_channel_new(KONT_RENDEZVOUS, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
        clauses[i] = (kont_clause){.kind = KONT_ON_RECEIVE, .source = channel};
    }
    REQUIRE(kont_same(kont_result_value(run_routine(&selects, kont_int(size))), kont_int(7)));
    REQUIRE(chosen == (size_t)size - 1);

    clauses[size] = clauses[size / 2];
    kont_exception *repeated = kont_result_exception(run_routine(&selects, kont_int(size + 1)));
    REQUIRE(repeated && kont_exception_kind_of(repeated) == KONT_ILLEGAL_STATE_EXCEPTION);
    kont_release(repeated);
    for (int i = 0; i < size; i++) {
        kont_release(clauses[i].source);
    }
    free(clauses);
}

START_TEST(a_state_flow_may_have_this_many_subscribers) {
    on_small_stack(subscribe_and_leave, _i);
}
END_TEST

START_TEST(a_select_may_have_this_many_clauses) {
    on_small_stack(select_among, _i);
}
END_TEST

static TCase *tests_of_size(const char *name, int count) {
    TCase *tests = case_new(name);
    tcase_add_loop_test(tests, a_state_flow_may_have_this_many_subscribers, count, count + 1);
    tcase_add_loop_test(tests, a_select_may_have_this_many_clauses, count, count + 1);
    return tests;
}

TCase *wait_scale_tests(void) {
    return tests_of_size("scale-waits", MANY);
}

TCase *long_wait_scale_tests(void) {
    TCase *tests = tests_of_size("long-scale-waits", VERY_MANY);
    tcase_set_tags(tests, "long");
    return tests;
}
