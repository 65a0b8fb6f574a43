/* No function swallows what a dispatcher or an interceptor throws, and none leaves anything behind.
 * Each test has a table of calls, since each call has a path of its own for that. */
#include "kept_waiter.h"
#include "support.h"

#include <semaphore.h>

static kont_channel *channel;
static kont_flow *state;
static kont_job *job;
static kont_mutex *mutex;
static kont_function *block;
static kont_context *context;
static bool flag;

static kont_exception *planned(void) {
    return kont_exception_new(KONT_RUNTIME_EXCEPTION, "planned", NULL);
}

/* Takes `thrown`, whose last cause must be that one. */
static void assert_planned(kont_exception *thrown) {
    ck_assert_ptr_nonnull(thrown);
    kont_exception *last = thrown;
    while (kont_exception_cause(last)) {
        last = kont_exception_cause(last);
    }
    ck_assert_str_eq(kont_exception_message(last), "planned");
    kont_release(thrown);
}

static void report(kont_exception *exception) {
    assert_planned(kont_retain(exception));
}

static kont_exception *refuse_task(kont_context *self, kont_context *other, kont_task *task) {
    (void)self;
    (void)other;
    (void)task;
    return planned();
}

static kont_context *refusing_dispatcher(void) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task};
    return kont_dispatcher_new(&type, kont_null());
}

static kont_exception *refuse_frame(kont_context *self, kont_continuation *frame,
                                    kont_continuation **intercepted) {
    (void)self;
    (void)frame;
    (void)intercepted;
    return planned();
}

static kont_exception *never_completes(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    ck_abort_msg("the coroutine ended");
}

KONT_ROUTINE(returns, .arity = 0) {
    return kont_success(kont_unit());
}

static void set_up(void) {
    kont_set_uncaught_exception_handler(report);
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    REQUIRE(!kont_state_flow_new(kont_int(0), &state));
    mutex = kont_mutex_new(true);
    block = kont_routine_new(&returns, kont_null());
}

static void tear_down(void) {
    void *all[] = {channel, state, job, mutex, block, context, waiter};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        kont_release(all[i]);
    }
}

/* Calls a routine in `context`, with the number of a row as its data. */
static kont_result call_row(const kont_routine *routine, int row) {
    kont_continuation *completion = kont_continuation_new(context, never_completes, kont_null());
    kont_result result = kont_routine_call(routine, kont_int(row), NULL, completion);
    if (!kont_is_suspended(result)) {
        kont_release(completion);
    }
    return result;
}

static kont_result increment(void *data, kont_value value) {
    (void)data;
    return kont_success(kont_int(kont_as_int(value) + 1));
}

#define ONE(...) 0,
#define COUNT(rows) sizeof((char[]){rows(ONE)})
#define SELECT(...) kont_select(&(kont_clause){__VA_ARGS__}, 1, NULL, frame)
#define UNIT kont_success(kont_unit())
#define THROWN_BY kont_result_exception

/* ROW(a wait, what ends it). */
/* clang-format off */
#define WAKINGS(ROW) \
    ROW(kont_suspend_cancellable_coroutine(frame, keep_waiter, NULL), kont_cancellable_cancel(waiter, NULL, &flag)) \
    ROW(kont_suspend_coroutine(frame, keep_waiter, NULL), kont_resume_with(kont_retain(waiter), UNIT)) \
    ROW(kont_job_join(job, frame), kont_job_cancel(job, NULL)) \
    ROW(kont_deferred_await(job, frame), kont_job_complete(job, UNIT, &flag)) \
    ROW(kont_job_join(job, frame), THROWN_BY(kont_job_cancel_and_join(job, waiter = idle_caller()))) \
    ROW(kont_await_all(&job, 1, frame), kont_job_complete(job, UNIT, &flag)) \
    ROW(SELECT(.kind = KONT_ON_AWAIT, .source = job), kont_job_complete(job, UNIT, &flag)) \
    ROW(SELECT(.kind = KONT_ON_RECEIVE, .source = channel), THROWN_BY(kont_channel_try_send(channel, kont_unit()))) \
    ROW(kont_channel_receive(channel, frame), kont_channel_close(channel, NULL, &flag)) \
    ROW(kont_channel_send(channel, kont_unit(), frame), kont_channel_cancel(channel, NULL)) \
    ROW(kont_channel_send(channel, kont_unit(), frame), THROWN_BY(kont_channel_consume_each(channel, block, waiter = idle_caller()))) \
    ROW(kont_mutex_lock(mutex, kont_null(), frame), kont_mutex_unlock(mutex, kont_null())) \
    ROW(kont_flow_collect(state, NULL, frame), kont_state_flow_set(state, kont_int(1))) \
    ROW(kont_flow_collect(state, NULL, frame), kont_state_flow_compare_and_set(state, kont_int(0), kont_int(1), &flag)) \
    ROW(kont_flow_collect(state, NULL, frame), kont_state_flow_update(state, increment, NULL))

/* Each starts `job`, as a parent or to wait for it. */
#define STARTS(ROW) \
    ROW(kont_run_blocking(context, block)) \
    ROW(kont_coroutine_scope(block, frame)) \
    ROW(kont_with_timeout(1000, block, frame)) \
    ROW(kont_unit_or(kont_launch(context, KONT_START_DEFAULT, block, &(kont_job *){NULL}))) \
    ROW(kont_unit_or(kont_job_new(job, &(kont_job *){NULL}))) \
    ROW(kont_unit_or(kont_produce(context, 0, block, &(kont_channel *){NULL}))) \
    ROW(kont_flow_state_in_first(state, context, frame)) \
    ROW(kont_job_join(job, frame)) \
    ROW(SELECT(.kind = KONT_ON_JOIN, .source = job))
/* clang-format on */

#define RETURN_IF_CHOSEN(call)                                                                     \
    if (row-- == 0) {                                                                              \
        return call;                                                                               \
    }
#define WAIT(wait, waking) RETURN_IF_CHOSEN(wait)
#define WAKE(wait, waking) RETURN_IF_CHOSEN(waking)

KONT_ROUTINE(waits, .arity = 0) {
    intptr_t row = kont_as_int(call->data);
    kont_continuation *frame = call->frame;
    WAKINGS(WAIT)
    return UNIT;
}

static kont_exception *wake(int row) {
    WAKINGS(WAKE)
    return NULL;
}

START_TEST(whoever_ends_a_wait_throws_what_the_dispatcher_of_the_waiter_throws) {
    REQUIRE(!kont_completable_deferred_new(NULL, &job));
    context = refusing_dispatcher();
    ck_assert(kont_is_suspended(call_row(&waits, _i)));
    assert_planned(wake(_i));
}
END_TEST

START_TEST(a_wait_throws_what_the_interceptor_throws) {
    static const kont_interceptor_class type = {refuse_frame, NULL};
    REQUIRE(!kont_completable_deferred_new(NULL, &job));
    context = kont_interceptor_new(&type, kont_null());
    assert_planned(kont_result_exception(call_row(&waits, _i)));
}
END_TEST

KONT_ROUTINE(starts, .arity = 0) {
    intptr_t row = kont_as_int(call->data);
    kont_continuation *frame = call->frame;
    STARTS(RETURN_IF_CHOSEN)
    return UNIT;
}

START_TEST(whoever_starts_a_lazy_job_throws_what_its_dispatcher_throws) {
    kont_context *dispatcher = refusing_dispatcher();
    REQUIRE(!kont_async(dispatcher, KONT_START_LAZY, block, &job));
    kont_release(dispatcher);
    context = kont_retain(kont_job_as_context(job));
    assert_planned(kont_result_exception(call_row(&starts, _i)));
    ck_assert(kont_job_is_completed(job));
}
END_TEST

static kont_exception *keep_task(kont_context *self, int64_t millis, kont_context *other,
                                 kont_task *task, kont_handler *dispose) {
    (void)millis;
    (void)other;
    *(kont_task **)kont_as_pointer(kont_element_data(self)) = task;
    *dispose = (kont_handler){0};
    return NULL;
}

KONT_ROUTINE(selects_a_timeout, .arity = 0) {
    kont_continuation *frame = call->frame;
    return SELECT(.kind = KONT_ON_TIMEOUT, .millis = 1);
}

START_TEST(the_timer_of_a_select_throws_what_the_dispatcher_throws) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task,
                                               .schedule_resume_after_delay = never_delays,
                                               .invoke_on_timeout = keep_task};
    kont_task *timer = NULL;
    context = kont_dispatcher_new(&type, kont_pointer((void *)&timer));
    ck_assert(kont_is_suspended(call_row(&selects_a_timeout, 0)));
    assert_planned(kont_task_run(timer));
}
END_TEST

static sem_t reported;

static void report_and_post(kont_exception *exception) {
    report(exception);
    sem_post(&reported);
}

KONT_ROUTINE(delays, .arity = 0) {
    return kont_delay(50, call->frame);
}

START_TEST(the_timer_thread_reports_what_a_dispatcher_throws) {
    sem_init(&reported, 0, 0);
    kont_set_uncaught_exception_handler(report_and_post);
    context = refusing_dispatcher();
    if (kont_is_suspended(call_row(&delays, 0))) { /* unless the timer came first */
        sem_wait(&reported);
    }
}
END_TEST

static kont_exception *throw_planned(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return planned();
}

static void end_with_a_throw(kont_job *ending) {
    kont_disposable *handle;
    REQUIRE(!kont_job_invoke_on_completion(ending, (kont_handler){.run = throw_planned}, &handle));
    kont_release(handle);
}

START_TEST(cancelling_the_children_throws_what_the_handler_of_one_throws) {
    kont_job *child;
    REQUIRE(!kont_job_new(NULL, &job) && !kont_job_new(job, &child));
    end_with_a_throw(child);
    assert_planned(kont_job_cancel_children(job, NULL));
    kont_release(child);
}
END_TEST

static kont_exception *keep_result(kont_value place, kont_result result) {
    *(kont_result *)kont_as_pointer(place) = result;
    return NULL;
}

KONT_ROUTINE(collects_its_data, .arity = 0) {
    return kont_flow_collect(kont_as_object(call->data), NULL, call->frame);
}

START_TEST(a_subscriber_that_leaves_throws_what_the_dispatcher_of_their_counter_throws) {
    REQUIRE(!kont_job_new(NULL, &job));
    kont_flow *counted = state;
    kont_result outcome = UNIT;
    kont_continuation *completion =
        kont_continuation_new(kont_job_as_context(job), keep_result, kont_pointer(&outcome));
    kont_routine_call(&collects_its_data, kont_object(counted), NULL, completion);
    state = kont_shared_flow_subscription_count(counted);
    context = refusing_dispatcher();
    kont_routine_call(&collects_its_data, kont_object(state), NULL,
                      kont_continuation_new(context, never_completes, kont_null()));
    REQUIRE(!kont_job_cancel(job, NULL));
    assert_planned(kont_result_exception(outcome));
    kont_release(counted);
}
END_TEST

KONT_ROUTINE(fails, .arity = 0) {
    return kont_failure(kont_exception_new(KONT_EXCEPTION, "the action's", NULL));
}

START_TEST(consuming_throws_what_the_close_handler_throws) {
    kont_channel *buffered;
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &buffered));
    REQUIRE(!kont_channel_invoke_on_close(buffered, (kont_handler){.run = throw_planned}));
    kont_channel_try_send(buffered, kont_unit());
    kont_function *action = kont_routine_new(&fails, kont_null());
    waiter = idle_caller();
    assert_planned(kont_result_exception(kont_channel_consume_each(buffered, action, waiter)));
    kont_release(action);
    kont_release(buffered);
}
END_TEST

TCase *passing_on_tests(void) {
    TCase *tests = case_new("passing-on");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, whoever_ends_a_wait_throws_what_the_dispatcher_of_the_waiter_throws,
                        0, COUNT(WAKINGS));
    tcase_add_loop_test(tests, a_wait_throws_what_the_interceptor_throws, 0, COUNT(WAKINGS));
    tcase_add_loop_test(tests, whoever_starts_a_lazy_job_throws_what_its_dispatcher_throws, 0,
                        COUNT(STARTS));
    tcase_add_test(tests, the_timer_of_a_select_throws_what_the_dispatcher_throws);
    tcase_add_test(tests, the_timer_thread_reports_what_a_dispatcher_throws);
    tcase_add_test(tests, cancelling_the_children_throws_what_the_handler_of_one_throws);
    tcase_add_test(tests, consuming_throws_what_the_close_handler_throws);
    tcase_add_test(tests,
                   a_subscriber_that_leaves_throws_what_the_dispatcher_of_their_counter_throws);
    return tests;
}
