/* Exceptions that lead back to themselves, through causes and suppressions. Each cycle must live
 * while anybody can reach it, and no longer. */
#include "../src/objects/object.h"
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>

enum {
    MANY = 100000
};

static kont_exception *caused_by(kont_exception *cause) {
    return kont_exception_new(KONT_EXCEPTION, "failure", cause);
}

static void suppress(kont_exception *exception, kont_exception *other) {
    REQUIRE(kont_exception_add_suppressed(exception, other));
}

/* Gives one of two: it suppresses the other, and is its cause. */
static kont_exception *pair_new(void) {
    kont_exception *first = caused_by(NULL);
    kont_exception *second = caused_by(first);
    suppress(first, second);
    kont_release(second);
    return first;
}

static void require_pair(const kont_exception *first) {
    REQUIRE(kont_exception_cause(kont_exception_suppressed(first, 0)) == first);
}

START_TEST(a_pair_lives_while_either_is_held) {
    kont_debug_enable();
    kont_exception *both[2] = {pair_new()};
    both[1] = kont_retain(kont_exception_suppressed(both[0], 0));
    kont_release(both[_i]);
    require_pair(both[0]);
    kont_release(both[1 - _i]);
}
END_TEST

/* The second half of a release, whose first half saw the count before the ring was closed. */
START_TEST(a_release_that_a_closing_ring_overtakes_frees_it) {
    kont__object *first = (kont__object *)pair_new();
    kont__release_last(first, atomic_fetch_sub(&first->count, 1));
    kont_release(pair_new()); /* The lock is free. */
}
END_TEST

START_TEST(rings_that_merge_live_while_either_is_held) {
    kont_debug_enable();
    kont_exception *rings[] = {pair_new(), pair_new()};
    suppress(rings[0], rings[1]);
    suppress(kont_exception_suppressed(rings[1], 0), kont_exception_suppressed(rings[0], 0));
    kont_release(rings[_i]);
    require_pair(rings[0]);
    require_pair(rings[1]);
    kont_release(rings[1 - _i]);
}
END_TEST

START_TEST(a_ring_keeps_one_that_it_refers_to_and_is_not_kept_by_it) {
    kont_debug_enable();
    kont_exception *inner = pair_new();
    size_t one_ring = kont_debug_live_objects();
    kont_exception *outer = pair_new();
    suppress(outer, inner);
    kont_release(inner);
    require_pair(inner);
    kont_retain(inner);
    kont_release(outer);
    ck_assert_uint_eq(kont_debug_live_objects(), one_ring);
    kont_release(inner);
}
END_TEST

START_TEST(the_cause_of_a_member_may_join_its_ring) {
    kont_exception *cause = caused_by(NULL);
    kont_exception *member = caused_by(cause);
    kont_exception *wrapper = caused_by(member);
    suppress(member, wrapper);
    suppress(cause, member);
    kont_release(wrapper);
    kont_release(member);
    kont_release(cause);
}
END_TEST

START_TEST(a_member_may_be_cleared_and_close_another_cycle) {
    kont_debug_enable();
    kont_exception *both[2] = {pair_new()};
    both[1] = kont_retain(kont_exception_suppressed(both[0], 0));
    kont_exception_clear_suppressed(both[0]);
    ck_assert_ptr_null(kont_exception_suppressed(both[0], 0));
    ck_assert_ptr_eq(kont_exception_cause(both[1]), both[0]);
    if (_i / 2) {
        suppress(both[0], both[1]);
    }
    kont_release(both[_i % 2]);
    ck_assert_str_eq(kont_exception_message(both[1 - _i % 2]), "failure");
    kont_release(both[1 - _i % 2]);
}
END_TEST

KONT_ROUTINE(throws, .arity = 0) {
    ++*(int *)kont_as_pointer(call->data);
    return kont_failure(caused_by(NULL));
}

KONT_ROUTINE(wraps_its_cause, .arity = 2) {
    return kont_failure(caused_by(kont_as_object(call->args[1])));
}

KONT_ROUTINE(agrees, .arity = 0) {
    return kont_success(kont_int(true));
}

/* flowOf(1, 2, 3).onCompletion { throw }.buffer(0).onEach { throw }.retry(99).catch { } */
KONT_ROUTINE(retries_a_flow_that_fails_at_both_ends, .arity = 0) {
    kont_flow *flow = kont_flow_of((kont_value[]){kont_int(1), kont_int(2), kont_int(3)}, 3);
    flow = kont_flow_on_completion(flow, kont_routine_new(&wraps_its_cause, kont_null()));
    flow = kont_flow_buffer(flow, 0, KONT_SUSPEND);
    flow = kont_flow_on_each(flow, kont_routine_new(&throws, call->data));
    flow = kont_flow_retry(flow, 99, kont_routine_new(&agrees, kont_null()));
    flow = kont_flow_catch(flow, kont_routine_new(&agrees, kont_null()));
    call->held[0] = kont_object(flow);
    return kont_flow_collect(flow, NULL, call->frame);
}

START_TEST(a_flow_that_fails_at_both_ends_leaves_nothing) {
    int attempts = 0;
    kont_result result =
        run_routine(&retries_a_flow_that_fails_at_both_ends, kont_pointer(&attempts));
    ck_assert(!kont_is_failure(result));
    ck_assert_int_eq(attempts, 100);
}
END_TEST

/* Each of MANY new exceptions suppresses the one before. Gives the last. */
static kont_exception *grow_chain(kont_exception *first) {
    kont_exception *last = kont_retain(first);
    for (size_t i = 0; i < MANY; i++) {
        kont_exception *next = caused_by(NULL);
        suppress(next, last);
        kont_release(last);
        last = next;
    }
    return last;
}

static void free_a_chain(int is_closed) {
    kont_exception *first = caused_by(NULL);
    kont_exception *last = grow_chain(first);
    if (is_closed) {
        suppress(first, last);
    }
    kont_release(first);
    kont_exception *each = last;
    for (size_t i = 0; i < MANY; i++) {
        each = kont_exception_suppressed(each, 0);
    }
    REQUIRE(each == first && kont_exception_suppressed(first, 0) == (is_closed ? last : NULL));
    kont_release(last);
}

START_TEST(a_long_chain_or_ring_fits_a_small_stack) {
    on_small_stack(free_a_chain, _i);
}
END_TEST

static void free_a_chain_of_rings(int count) {
    kont_exception *first = pair_new();
    kont_exception *last = first;
    for (int i = 0; i < count; i++) {
        kont_exception *next = pair_new();
        suppress(last, next);
        kont_release(next);
        last = next;
    }
    require_pair(last);
    kont_release(first);
}

START_TEST(a_chain_of_rings_fits_a_small_stack) {
    on_small_stack(free_a_chain_of_rings, MANY);
}
END_TEST

static kont_result wrap_cancellation(script *self, kont_result result) {
    if (self->step == 0) {
        self->catches = true;
        return kont_await_cancellation(self->frame);
    }
    kont_exception *wrapped = caused_by(kont_result_exception(result));
    kont_result_release(result);
    return finish(self, kont_failure(wrapped));
}

static kont_result launch_children_and_fail(script *self, kont_result result) {
    (void)result;
    for (size_t i = 0; i < MANY; i++) {
        REQUIRE(!launch(self->context, KONT_START_UNDISPATCHED, wrap_cancellation, NULL, NULL));
    }
    return finish(self, kont_failure(caused_by(NULL)));
}

static void fail_many_children(int unused) {
    (void)unused;
    kont_exception *thrown = kont_result_exception(run_blocking(launch_children_and_fail, NULL));
    kont_exception *last = kont_retain(kont_exception_suppressed(thrown, MANY - 1));
    kont_release(thrown);
    REQUIRE(kont_exception_cause(kont_exception_cause(last)) == thrown);
    REQUIRE(!kont_exception_suppressed(thrown, MANY));
    kont_release(last);
}

START_TEST(many_children_may_each_wrap_their_cancellation) {
    on_small_stack(fail_many_children, 0);
}
END_TEST

TCase *exception_cycle_tests(void) {
    TCase *tests = case_new("exception-cycles");
    tcase_add_loop_test(tests, a_pair_lives_while_either_is_held, 0, 2);
    tcase_add_test(tests, a_release_that_a_closing_ring_overtakes_frees_it);
    tcase_add_loop_test(tests, rings_that_merge_live_while_either_is_held, 0, 2);
    tcase_add_test(tests, a_ring_keeps_one_that_it_refers_to_and_is_not_kept_by_it);
    tcase_add_test(tests, the_cause_of_a_member_may_join_its_ring);
    tcase_add_loop_test(tests, a_member_may_be_cleared_and_close_another_cycle, 0, 4);
    tcase_add_test(tests, a_flow_that_fails_at_both_ends_leaves_nothing);
    tcase_add_loop_test(tests, a_long_chain_or_ring_fits_a_small_stack, 0, 2);
    tcase_add_test(tests, a_chain_of_rings_fits_a_small_stack);
    tcase_add_test(tests, many_children_may_each_wrap_their_cancellation);
    return tests;
}
