/* The event loops from within: the order of their two queues, their threads, and interrupts. */
#include "../src/dispatch/interrupt.h"
#include "support.h"

#include <string.h>

static char order[8];
static kont_context *loop;
static int reports;

static bool always(void) {
    return true;
}

static void run_out_of_memory(void) {
    kont__flush_spare_blocks();
    kont__allocation_fails = always;
}

static void count_report(kont_exception *exception) {
    ck_assert_ptr_eq(exception, kont_out_of_memory());
    kont__allocation_fails = NULL;
    reports++;
}

static kont_result notes(script *self, kont_result result) {
    order[strlen(order)] = *(const char *)self->data;
    return finish(self, result);
}

static void give_a_task(const char *letter) {
    REQUIRE(!launch(loop, KONT_START_DEFAULT, notes, (void *)letter, NULL));
}

static void give_b(int unused) {
    (void)unused;
    give_a_task("b");
}

/* They have no parent, so they are still queued when runBlocking is over. */
static kont_result leaves_three_tasks(script *self, kont_result result) {
    loop = kont_context_get(self->context, kont_interceptor_key());
    give_a_task("a");
    on_small_stack(give_b, 0);
    give_a_task("c");
    return finish(self, result);
}

START_TEST(the_tasks_that_run_blocking_leaves_run_in_the_order_of_their_arrival) {
    ck_assert(!kont_is_failure(run_blocking(leaves_three_tasks, NULL)));
    ck_assert_str_eq(order, "abc");
}
END_TEST

static kont_result sleeps(script *self, kont_result result) {
    return self->step == 0 ? kont_delay(3600000, self->frame) : finish(self, result);
}

static kont_job *sleeper;

static kont_result leaves_a_timer(script *self, kont_result result) {
    loop = kont_retain(kont_context_get(self->context, kont_interceptor_key()));
    REQUIRE(!launch(loop, KONT_START_UNDISPATCHED, sleeps, NULL, &sleeper));
    if (self->data) {
        run_out_of_memory();
    }
    return finish(self, result);
}

START_TEST(a_timer_that_it_leaves_gets_one_thread_or_the_lack_is_reported) {
    kont_set_uncaught_exception_handler(count_report);
    ck_assert(!kont_is_failure(run_blocking(leaves_a_timer, _i ? &reports : NULL)));
    ck_assert_int_eq(reports, _i);
    kont__event_loop *self = (kont__event_loop *)loop;
    kont__mutex_lock(&self->lock);
    unsigned threads = self->threads;
    kont__mutex_unlock(&self->lock);
    ck_assert_uint_eq(threads, !_i);
    REQUIRE(!kont_job_cancel(sleeper, NULL));
    kont_release(sleeper);
    kont_release(loop);
}
END_TEST

static kont_result returns(script *self, kont_result result) {
    return finish(self, result);
}

static kont_result blocks_again(script *self, kont_result result) {
    run_blocking(returns, NULL);
    REQUIRE((kont_context *)kont_current_thread()->loop ==
            kont_context_get(self->context, kont_interceptor_key()));
    return finish(self, result);
}

START_TEST(an_interrupt_wakes_the_loop_only_while_a_run_blocking_waits_in_it) {
    run_blocking(blocks_again, NULL);
    ck_assert_ptr_null(kont_current_thread()->loop);
}
END_TEST

static kont_result interrupts_without_memory(script *self, kont_result result) {
    run_out_of_memory();
    ck_assert_ptr_eq(kont_thread_interrupt(kont_current_thread()), kont_out_of_memory());
    kont__wake_on_interrupt(kont_current_thread()->loop);
    ck_assert_int_eq(reports, 1);
    ck_assert(kont_thread_interrupted());
    return finish(self, result);
}

START_TEST(an_interrupt_that_cannot_wake_its_thread_says_so_and_sets_the_flag) {
    kont_set_uncaught_exception_handler(count_report);
    ck_assert(!kont_is_failure(run_blocking(interrupts_without_memory, NULL)));
}
END_TEST

static int spared;
static _Thread_local bool is_main;

static bool fails_once(void) {
    return is_main && spared-- == 0;
}

static void ignore(kont_exception *exception) {
    (void)exception;
}

START_TEST(the_pool_behind_io_wants_no_thread_once_its_tasks_have_run_or_were_refused) {
    kont_context *io = kont_dispatchers_io();
    kont__event_loop *elastic = kont_as_object(kont_element_data(io));
    kont_set_uncaught_exception_handler(ignore);
    is_main = true;
    kont__allocation_fails = fails_once;
    for (int nth = 0; nth == 0 || spared < 0; nth++) {
        spared = nth;
        kont_release(launch(io, KONT_START_DEFAULT, returns, NULL, NULL));
        kont_shutdown();
        ck_assert_uint_eq(elastic->wanted_threads, 0);
    }
}
END_TEST

TCase *loop_tests(void) {
    TCase *tests = case_new("loops");
    tcase_add_test(tests, the_tasks_that_run_blocking_leaves_run_in_the_order_of_their_arrival);
    tcase_add_loop_test(tests, a_timer_that_it_leaves_gets_one_thread_or_the_lack_is_reported, 0,
                        2);
    tcase_add_test(tests, an_interrupt_wakes_the_loop_only_while_a_run_blocking_waits_in_it);
    tcase_add_test(tests, an_interrupt_that_cannot_wake_its_thread_says_so_and_sets_the_flag);
    tcase_add_test(tests,
                   the_pool_behind_io_wants_no_thread_once_its_tasks_have_run_or_were_refused);
    return tests;
}
