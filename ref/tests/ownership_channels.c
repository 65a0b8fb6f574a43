/* The elements of channels, and what the clauses of a select give. */
#include "../src/objects/object.h"
#include "ownership.h"

static kont_channel *channel;
static kont_job *child;

static void open_with_the_box(void) {
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    kont_channel_try_send(channel, box);
}

KONT_ROUTINE(looks_ahead, .arity = 0) {
    call->held[0] = kont_object(kont_channel_iterator_new(channel));
    return kont_channel_has_next(kont_as_object(call->held[0]), call->frame);
}

KONT_ROUTINE(selects_with_a_block, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(gives_the_box, kont_null()));
    kont_clause clause = {KONT_ON_RECEIVE, channel, .block = kont_as_object(call->held[0])};
    return kont_select(&clause, 1, NULL, call->frame);
}

START_TEST(an_element_that_nobody_keeps_is_released) {
    open_with_the_box();
    call(_i ? &looks_ahead : &selects_with_a_block);
    ck_assert(kont_channel_is_empty(channel));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(selects_a_receive, .arity = 0) {
    return kont_select(&(kont_clause){.kind = KONT_ON_RECEIVE, .source = channel}, 1, NULL,
                       call->frame);
}

START_TEST(a_select_releases_the_failure_of_its_clause) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    call(&selects_a_receive);
    REQUIRE(!kont_channel_close(channel, NULL, &flag));
    kont_release(channel);
}
END_TEST

KONT_ROUTINE(selects_one_of_two, .arity = 0) {
    kont_clause clauses[] = {{.kind = KONT_ON_RECEIVE, .source = channel},
                             {.kind = KONT_ON_AWAIT, .source = child}};
    return kont_select(clauses, 2, NULL, call->frame);
}

START_TEST(a_deferred_that_comes_second_in_a_select_keeps_its_value_to_itself) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    REQUIRE(!kont_completable_deferred_new(NULL, &child));
    call_in(held_back_under_a_job(), &selects_one_of_two);
    kont_channel_try_send(channel, box);
    REQUIRE(!kont_job_complete(child, boxed(), &flag));
    REQUIRE(!kont_task_run(task));
    kont_release(child);
    kont_release(channel);
    kont_release(job);
}
END_TEST

static kont_exception *count_lost(kont_value data, kont_value element) {
    (void)element;
    ++*(int *)kont_as_pointer(data);
    return NULL;
}

START_TEST(a_result_that_there_is_no_memory_to_wrap_is_undelivered) {
    int lost = 0;
    kont_exception *cause = some_error();
    kont_channel *closed;
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &closed));
    REQUIRE(!kont_channel_close(closed, cause, &flag));
    kont_value element = kont_result_value(kont_channel_try_receive(closed));
    kont_on_undelivered handler = {count_lost, kont_pointer(&lost)};
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, handler, &channel));
    kont_channel_try_send(channel, element);
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
    ck_assert_ptr_eq(kont_result_exception(kont_channel_try_receive(channel)),
                     kont_out_of_memory());
    kont__allocation_fails = NULL;
    ck_assert_int_eq(lost, 1);
    kont_value_release(element);
    kont_release(channel);
    kont_release(closed);
    kont_release(cause);
}
END_TEST

void add_channel_ownership(TCase *tests) {
    tcase_add_loop_test(tests, an_element_that_nobody_keeps_is_released, 0, 2);
    tcase_add_test(tests, a_select_releases_the_failure_of_its_clause);
    tcase_add_test(tests, a_deferred_that_comes_second_in_a_select_keeps_its_value_to_itself);
    tcase_add_test(tests, a_result_that_there_is_no_memory_to_wrap_is_undelivered);
}
