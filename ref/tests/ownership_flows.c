/* The values of shared flows and state flows. */
#include "../src/objects/object.h"
#include "ownership.h"

static kont_result another_box(void *data, kont_value value) {
    (void)data;
    (void)value;
    return kont_success(kont_object(kont_box_new(0, NULL)));
}

START_TEST(a_state_flow_releases_each_value_that_it_has_seen) {
    kont_flow *state;
    REQUIRE(!kont_state_flow_new(box, &state));
    REQUIRE(!kont_state_flow_set(state, box));
    REQUIRE(!kont_state_flow_update(state, another_box, NULL));
    kont_release(state);
}
END_TEST

START_TEST(a_state_flow_without_memory_drops_its_old_value_first) {
    kont_flow *state;
    REQUIRE(!kont_state_flow_new(box, &state));
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
    ck_assert_ptr_null(kont_state_flow_set(state, kont_int(1)));
    kont__allocation_fails = NULL;
    ck_assert(kont_same(kont_state_flow_value(state), kont_int(1)));
    kont_release(state);
}
END_TEST

static kont_flow *flow;

KONT_ROUTINE(awaits_a_first_state, .arity = 0) {
    return kont_flow_state_in_first(flow, kont_dispatchers_unconfined(), call->frame);
}

START_TEST(a_state_that_nobody_awaits_any_more_and_that_has_no_job_ends_at_shutdown) {
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &flow));
    REQUIRE(!kont_job_new(NULL, &job));
    call_in(kont_retain(kont_job_as_context(job)), &awaits_a_first_state);
    REQUIRE(!kont_job_cancel(job, NULL));
    kont_release(job);
    kont_release(flow);
}
END_TEST

KONT_ROUTINE(emits_the_box, .arity = 0) {
    return kont_shared_flow_emit(flow, box, call->frame);
}

KONT_ROUTINE(collects_and_parks, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(parks, kont_null()));
    return kont_flow_collect(flow, kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_subscriber_releases_its_value_if_the_dispatcher_of_the_emitter_throws) {
    static const kont_dispatcher_class type = {.dispatch = refuse_while_held};
    REQUIRE(!kont_shared_flow_new(1, 0, KONT_SUSPEND, &flow));
    call(&emits_the_box);
    call(&collects_and_parks);
    call(&emits_the_box);
    flag = true;
    call_in(kont_dispatcher_new(&type, kont_null()), &emits_the_box);
    REQUIRE(!kont_resume_with(waiter, kont_success(kont_unit())));
    kont_release(flow);
}
END_TEST

void add_flow_ownership(TCase *tests) {
    tcase_add_test(tests, a_state_flow_releases_each_value_that_it_has_seen);
    tcase_add_test(tests, a_state_flow_without_memory_drops_its_old_value_first);
    tcase_add_test(tests, a_state_that_nobody_awaits_any_more_and_that_has_no_job_ends_at_shutdown);
    tcase_add_test(tests, a_subscriber_releases_its_value_if_the_dispatcher_of_the_emitter_throws);
}
