/* shareIn and stateIn in a context that has no job to cancel them by. */
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>

/* One call of shareIn or stateIn. */
static const struct {
    enum {
        SHARE_IN,
        STATE_IN,
        STATE_IN_FIRST
    } function;
    enum kont_sharing_start start;
} ways[] = {{SHARE_IN, KONT_EAGERLY},         {STATE_IN, KONT_EAGERLY},
            {STATE_IN_FIRST, KONT_EAGERLY},   {SHARE_IN, KONT_LAZILY},
            {STATE_IN, KONT_LAZILY},          {SHARE_IN, KONT_WHILE_SUBSCRIBED},
            {STATE_IN, KONT_WHILE_SUBSCRIBED}};

enum {
    FIRST_LAZY_WAY = 3,
    FIRST_WHILE_SUBSCRIBED_WAY = 5,
    WAYS = sizeof ways / sizeof *ways,
    LAST_VALUE = 3
};

static kont_context *scope_context;

KONT_ROUTINE(shares_from_the_first_value, .arity = 0) {
    return kont_flow_state_in_first(kont_as_object(call->data), scope_context, call->frame);
}

/* Takes `upstream`. */
static kont_flow *share(kont_flow *upstream, kont_context *context, int way) {
    kont_sharing sharing = {.start = ways[way].start};
    kont_flow *hot;
    if (ways[way].function == SHARE_IN) {
        REQUIRE(!kont_flow_share_in(upstream, context, sharing, 1, &hot));
    } else if (ways[way].function == STATE_IN) {
        REQUIRE(!kont_flow_state_in(upstream, context, sharing, kont_int(0), &hot));
    } else {
        scope_context = context;
        hot = kont_as_object(
            kont_result_value(run_routine(&shares_from_the_first_value, kont_object(upstream))));
    }
    kont_release(upstream);
    REQUIRE(hot);
    return hot;
}

static atomic_int upstream_ends;

KONT_ROUTINE(counts_up, .arity = 1, .locals = sizeof(int)) {
    int *value = kont_call_locals(call);
    KONT_BEGIN;
    while (++*value <= LAST_VALUE) {
        KONT_AWAIT(kont_emit(kont_as_object(call->args[0]), kont_int(*value), call->frame));
        KONT_AWAIT(kont_yield(call->frame));
    }
    upstream_ends++;
    KONT_END;
}

static kont_flow *finite_flow(void) {
    return kont_flow_new(kont_routine_new(&counts_up, kont_null()));
}

static kont_flow *endless_flow(void) {
    kont_flow *state;
    REQUIRE(!kont_state_flow_new(kont_int(LAST_VALUE), &state));
    return state;
}

static int wanted;

KONT_ROUTINE(is_wanted, .arity = 1) {
    return kont_success(kont_int(kont_as_int(call->args[0]) == wanted));
}

KONT_ROUTINE(finds_it, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(&is_wanted, kont_null()));
    return kont_flow_first(kont_as_object(call->data), kont_as_object(call->held[0]), call->frame);
}

static void subscribe_until(kont_flow *hot, int value) {
    wanted = value;
    REQUIRE(
        kont_same(kont_result_value(run_routine(&finds_it, kont_object(hot))), kont_int(value)));
}

static void share_and_release(kont_flow *upstream, kont_context *context, int way, bool is_used) {
    kont_flow *hot = share(upstream, context, way);
    if (is_used) {
        subscribe_until(hot, LAST_VALUE);
    }
    kont_release(hot);
    assert_nothing_left();
}

START_TEST(nothing_is_left_after_the_release_and_a_shutdown) {
    kont_context *contexts[] = {kont_empty_context(), kont_job_as_context(kont_non_cancellable())};
    for (size_t i = 0; i < 2; i++) {
        for (int is_used = 0; is_used < 2; is_used++) {
            share_and_release(finite_flow(), contexts[i], _i, is_used);
            share_and_release(endless_flow(), contexts[i], _i, is_used);
        }
    }
}
END_TEST

START_TEST(one_sharing_may_be_the_last_to_hold_another) {
    for (int way = 0; way < WAYS; way++) {
        kont_flow *inner = share(endless_flow(), kont_empty_context(), way);
        share_and_release(inner, kont_empty_context(), _i, true);
    }
}
END_TEST

/* These two are unconfined, so that each sharing has ended by the time that the release returns. */

START_TEST(one_that_never_started_needs_no_shutdown) {
    kont_debug_enable();
    kont_release(share(endless_flow(), kont_dispatchers_unconfined(), _i));
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}
END_TEST

START_TEST(one_that_runs_while_subscribed_needs_no_shutdown) {
    kont_debug_enable();
    kont_flow *hot = share(endless_flow(), kont_dispatchers_unconfined(), _i);
    subscribe_until(hot, LAST_VALUE);
    kont_release(hot);
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}
END_TEST

START_TEST(an_eager_upstream_runs_to_its_end_after_the_release) {
    upstream_ends = 0;
    kont_release(share(finite_flow(), kont_empty_context(), _i));
    kont_shutdown();
    ck_assert_int_eq(upstream_ends, 1);
}
END_TEST

START_TEST(a_flow_that_is_held_works_across_a_shutdown) {
    kont_flow *state = endless_flow();
    kont_flow *hot = share(kont_retain(state), kont_empty_context(), _i);
    for (int value = 10; value < 13; value++) {
        kont_shutdown();
        REQUIRE(!kont_state_flow_set(state, kont_int(value)));
        subscribe_until(hot, value);
    }
    kont_release(hot);
    kont_release(state);
}
END_TEST

TCase *jobless_sharing_tests(void) {
    TCase *tests = case_new("jobless-sharing");
    tcase_add_loop_test(tests, nothing_is_left_after_the_release_and_a_shutdown, 0, WAYS);
    tcase_add_loop_test(tests, one_sharing_may_be_the_last_to_hold_another, 0, WAYS);
    tcase_add_loop_test(tests, one_that_never_started_needs_no_shutdown, FIRST_LAZY_WAY, WAYS);
    tcase_add_loop_test(tests, one_that_runs_while_subscribed_needs_no_shutdown,
                        FIRST_WHILE_SUBSCRIBED_WAY, WAYS);
    tcase_add_loop_test(tests, an_eager_upstream_runs_to_its_end_after_the_release, 0,
                        FIRST_LAZY_WAY);
    tcase_add_loop_test(tests, a_flow_that_is_held_works_across_a_shutdown, 0, WAYS);
    return tests;
}
