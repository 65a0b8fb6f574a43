/* The spin locks, on one thread: each operation waits for the lock of its object before it changes
 * anything, and no value of a user's is destroyed under one. A race shows either only by luck. */
#include "../src/channels/channel.h"
#include "../src/dispatch/interrupt.h"
#include "../src/dispatch/limited.h"
#include "../src/flows/hot_flow.h"
#include "kept_waiter.h"
#include "support.h"

#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static kont_job *parent;
static kont_job *job;
static kont_channel *channel;
static kont_flow *flow;
static kont_context *view;
static kont_disposable *handle;
static bool flag;

/* The lock that the test holds, as another thread would, and a copy of what that guards. */
static _Thread_local kont__spin_lock *held;
static const char *guarded;
static size_t guarded_size;
static char copy[512];

/* The library calls this while it waits for a lock. */
int sched_yield(void) {
    if (!held) {
        return (int)syscall(SYS_sched_yield);
    }
    REQUIRE(memcmp(guarded, copy, guarded_size) == 0);
    kont__unlock(held);
    held = NULL;
    return 0;
}

static void hold(kont__spin_lock *lock, const void *end) {
    kont__lock(lock);
    held = lock;
    guarded = (const char *)lock;
    guarded_size = (size_t)((const char *)end - guarded);
    memcpy(copy, guarded, guarded_size);
}

/* In each struct, the lock comes before the fields that it guards. */
#define WAITS_FOR(object, ...)                                                                     \
    (hold(&(object)->lock, (object) + 1), (void)(__VA_ARGS__), REQUIRE(!held))

static kont_exception *do_nothing(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return NULL;
}

static const kont_handler idle = {.run = do_nothing};

static kont_job *start(kont_context *context, const kont_routine *routine) {
    kont_function *block = kont_routine_new(routine, kont_null());
    kont_job *started;
    REQUIRE(!kont_launch(context, KONT_START_DEFAULT, block, &started));
    kont_release(block);
    return started;
}

static kont_job *start_here(const kont_routine *routine) {
    return start(kont_dispatchers_unconfined(), routine);
}

static void end(kont_job *started) {
    REQUIRE(!kont_job_cancel(started, NULL));
    kont_release(started);
}

START_TEST(a_job_is_read_and_changed_under_its_lock) {
    REQUIRE(!kont_job_new(NULL, &parent));
    WAITS_FOR(parent, kont_job_new(parent, &job));
    WAITS_FOR(job, kont_release(kont_job_parent(job)));
    WAITS_FOR(parent, kont_release(kont_job_children(parent)));
    WAITS_FOR(job, kont_job_is_completed(job));
    WAITS_FOR(job, kont_job_start(job, &flag));
    WAITS_FOR(job, kont_release(kont__job_cause(job)));
    WAITS_FOR(job, kont_job_invoke_on_completion(job, idle, &handle));
    WAITS_FOR(job, kont_dispose(handle));
    WAITS_FOR(job, kont_job_complete(parent, kont_success(kont_unit()), &flag));
    WAITS_FOR(parent, kont_job_complete(job, kont_success(kont_unit()), &flag));
    WAITS_FOR(job, kont_release(kont_ensure_active(kont_job_as_context(job))));
    WAITS_FOR(job, kont_job_cancel(job, NULL));
    WAITS_FOR(job, kont_job_complete(job, kont_success(kont_unit()), &flag));
    kont_release(handle);
    kont_release(job);
    kont_release(parent);
}
END_TEST

START_TEST(a_cancellable_continuation_is_read_and_changed_under_its_lock) {
    job = start_here(waits_cancellably);
    kont__cancellable *self = (kont__cancellable *)waiter;
    WAITS_FOR(self, kont_cancellable_is_active(waiter));
    WAITS_FOR(self, kont_invoke_on_cancellation(waiter, idle));
    WAITS_FOR(self, kont_cancellable_cancel(waiter, NULL, &flag));
    WAITS_FOR(self, kont_resume_with(kont_retain(waiter), kont_success(kont_unit())));
    kont_release(waiter);
    end(job);
}
END_TEST

KONT_ROUTINE(sends, .arity = 0) {
    return kont_channel_send(channel, kont_unit(), call->frame);
}

KONT_ROUTINE(receives, .arity = 0) {
    return kont_channel_receive(channel, call->frame);
}

static kont_exception *refuse_task(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    (void)task;
    return kont_exception_new(KONT_RUNTIME_EXCEPTION, "refused", NULL);
}

static kont_exception *never_completes(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    ck_abort_msg("the coroutine ended");
}

KONT_ROUTINE(selects_one_of_two, .arity = 0) {
    kont_clause clauses[] = {{.kind = KONT_ON_RECEIVE, .source = kont_as_object(call->data)},
                             {.kind = KONT_ON_RECEIVE, .source = channel}};
    return kont_select(clauses, 2, NULL, call->frame);
}

START_TEST(a_select_that_is_never_resumed_leaves_a_channel_under_its_lock) {
    static const kont_dispatcher_class type = {.dispatch = refuse_task};
    kont_channel *chosen;
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &chosen));
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_routine_call(&selects_one_of_two, kont_object(chosen), NULL,
                      kont_continuation_new(dispatcher, never_completes, kont_null()));
    WAITS_FOR(channel, kont_result_release(kont_channel_try_send(chosen, kont_unit())));
    ck_assert(kont_channel_is_empty(channel));
    kont_release(dispatcher);
    kont_release(chosen);
    kont_release(channel);
}
END_TEST

START_TEST(a_channel_is_read_and_changed_under_its_lock) {
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    WAITS_FOR(channel, kont_channel_is_empty(channel));
    WAITS_FOR(channel, job = start_here(&sends));
    WAITS_FOR(channel, end(job));
    WAITS_FOR(channel, job = start_here(&receives));
    WAITS_FOR(channel, end(job));
    WAITS_FOR(channel, kont_channel_invoke_on_close(channel, idle));
    WAITS_FOR(channel, kont_channel_close(channel, NULL, &flag));
    kont_release(channel);
}
END_TEST

START_TEST(the_channel_of_a_producer_is_read_under_the_lock_of_its_job) {
    kont_function *block = kont_routine_new(waits_cancellably, kont_null());
    REQUIRE(!kont_produce(kont_dispatchers_unconfined(), 0, block, &channel));
    REQUIRE(!kont_resume_with(waiter, kont_success(kont_unit())));
    WAITS_FOR(channel->producer, kont_job_cancel(channel->producer, NULL));
    kont_release(channel);
    kont_release(block);
}
END_TEST

KONT_ROUTINE(collects, .arity = 0) {
    return kont_flow_collect(flow, NULL, call->frame);
}

START_TEST(a_shared_flow_is_read_and_changed_under_its_lock) {
    REQUIRE(!kont_shared_flow_new(1, 0, KONT_SUSPEND, &flow));
    kont__shared *self = kont__shared_in(flow);
    WAITS_FOR(self, kont_shared_flow_try_emit(flow, kont_unit(), &flag));
    WAITS_FOR(self, kont_state_flow_value(flow));
    WAITS_FOR(self, kont__shared_replace(self, kont_unit(), kont_null(), &flag));
    WAITS_FOR(self, kont_release(kont_shared_flow_replay_cache(flow)));
    WAITS_FOR(self, kont_shared_flow_reset_replay_cache(flow));
    WAITS_FOR(self, kont_release(kont_shared_flow_subscription_count(flow)));
    WAITS_FOR(self, job = start_here(&collects));
    WAITS_FOR(self, end(job));
    kont_release(flow);
}
END_TEST

START_TEST(a_sharing_without_a_parent_looks_for_subscribers_under_the_lock) {
    kont_flow *cold = kont_flow_of(NULL, 0);
    kont_sharing lazily = {.start = KONT_LAZILY};
    REQUIRE(!kont_flow_share_in(cold, kont_dispatchers_unconfined(), lazily, 0, &flow));
    kont__shared *self = kont__shared_in(flow);
    WAITS_FOR(self, kont_release(flow));
    kont_release(cold);
}
END_TEST

KONT_ROUTINE(returns, .arity = 0) {
    return kont_success(kont_unit());
}

START_TEST(a_thread_is_interrupted_and_begins_to_wait_under_its_lock) {
    kont_thread *self = kont_current_thread();
    WAITS_FOR(self, run_routine(&returns, kont_null()));
    WAITS_FOR(self, kont_thread_interrupt(self));
    ck_assert(kont_thread_interrupted());
}
END_TEST

static kont_task *worker;

/* It refuses while it has a task, and then takes the view's lock as another thread might. */
static kont_exception *keep_worker(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    if (worker) {
        hold(&((kont__limited *)view)->lock, (kont__limited *)view + 1);
        return kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    }
    worker = task;
    return NULL;
}

static void ignore(kont_exception *exception) {
    (void)exception;
}

START_TEST(a_limited_view_counts_its_workers_under_its_lock) {
    static const kont_dispatcher_class type = {.dispatch = keep_worker};
    kont_set_uncaught_exception_handler(ignore);
    kont_context *base = kont_dispatcher_new(&type, kont_null());
    REQUIRE(!kont_limited_parallelism(base, 2, &view));
    WAITS_FOR((kont__limited *)view, kont_release(start(view, &returns)));
    kont_function *block = kont_routine_new(&returns, kont_null());
    kont_release(kont_launch(view, KONT_START_DEFAULT, block, &job));
    ck_assert(!job && !held);
    WAITS_FOR((kont__limited *)view, kont_task_run(worker));
    kont_release(block);
    kont_release(view);
    kont_release(base);
}
END_TEST

static int destroyed;

static void require_unlocked(void *lock) {
    REQUIRE(!**(kont__spin_lock **)lock);
    destroyed++;
}

/* A value whose destructor could not use the object that has this lock. */
static kont_value wary_of(kont__spin_lock *lock) {
    void *box = kont_box_new(sizeof lock, require_unlocked);
    *(kont__spin_lock **)kont_box_data(box) = lock;
    return kont_object(box);
}

START_TEST(a_channel_destroys_its_elements_outside_its_lock) {
    REQUIRE(!kont_channel_new(1, KONT_DROP_OLDEST, (kont_on_undelivered){0}, &channel));
    for (int i = 0; i < 2; i++) {
        kont_value element = wary_of(&channel->lock);
        kont_channel_try_send(channel, element);
        kont_value_release(element);
    }
    REQUIRE(!kont_channel_cancel(channel, NULL));
    ck_assert_int_eq(destroyed, 2);
    kont_release(channel);
}
END_TEST

START_TEST(a_shared_flow_destroys_its_values_outside_its_lock) {
    REQUIRE(!kont_state_flow_new(kont_null(), &flow));
    kont_value value = wary_of(&kont__shared_in(flow)->lock);
    REQUIRE(!kont__shared_replace(kont__shared_in(flow), kont_null(), value, &flag));
    kont_value_release(value);
    kont__shared_try_emit(kont__shared_in(flow), kont_null());
    ck_assert_int_eq(destroyed, 1);
    kont_release(flow);
}
END_TEST

START_TEST(a_job_destroys_its_body_and_a_late_result_outside_its_lock) {
    void *box = kont_box_new(sizeof(kont__spin_lock *), require_unlocked);
    kont_function *block = kont_routine_new(&returns, kont_object(box));
    REQUIRE(!kont_launch(kont_dispatchers_unconfined(), KONT_START_LAZY, block, &job));
    *(kont__spin_lock **)kont_box_data(box) = &job->lock;
    kont_release(box);
    kont_release(block);
    end(job);
    REQUIRE(!kont_job_new(NULL, &job));
    REQUIRE(!kont_job_complete(job, kont_success(wary_of(&job->lock)), &flag));
    ck_assert_int_eq(destroyed, 2);
    kont_release(job);
}
END_TEST

START_TEST(a_continuation_destroys_the_data_of_its_handler_outside_its_lock) {
    job = start_here(waits_cancellably);
    kont_value data = wary_of(&((kont__cancellable *)waiter)->lock);
    REQUIRE(!kont_invoke_on_cancellation(waiter, (kont_handler){do_nothing, data}));
    kont_value_release(data);
    kont_exception *thrown = kont_exception_new(KONT_CANCELLATION_EXCEPTION, NULL, NULL);
    REQUIRE(!kont_resume_with(waiter, kont_failure(thrown)));
    ck_assert_int_eq(destroyed, 1);
    end(job);
}
END_TEST

static kont_mutex *mutex;

static void ask_mutex(void *unused) {
    (void)unused;
    destroyed += !kont_mutex_is_locked(mutex);
}

START_TEST(the_destructor_of_an_owner_may_use_its_mutex) {
    mutex = kont_mutex_new(false);
    kont_value owner = kont_object(kont_box_new(0, ask_mutex));
    REQUIRE(!kont_mutex_try_lock(mutex, owner, &flag));
    kont_value_release(owner);
    REQUIRE(!kont_mutex_unlock(mutex, kont_null()));
    ck_assert_int_eq(destroyed, 1);
    kont_release(mutex);
}
END_TEST

TCase *lock_tests(void) {
    TCase *tests = case_new("locks");
    tcase_add_test(tests, a_job_is_read_and_changed_under_its_lock);
    tcase_add_test(tests, a_cancellable_continuation_is_read_and_changed_under_its_lock);
    tcase_add_test(tests, a_channel_is_read_and_changed_under_its_lock);
    tcase_add_test(tests, a_select_that_is_never_resumed_leaves_a_channel_under_its_lock);
    tcase_add_test(tests, the_channel_of_a_producer_is_read_under_the_lock_of_its_job);
    tcase_add_test(tests, a_shared_flow_is_read_and_changed_under_its_lock);
    tcase_add_test(tests, a_sharing_without_a_parent_looks_for_subscribers_under_the_lock);
    tcase_add_test(tests, a_thread_is_interrupted_and_begins_to_wait_under_its_lock);
    tcase_add_test(tests, a_limited_view_counts_its_workers_under_its_lock);
    tcase_add_test(tests, a_channel_destroys_its_elements_outside_its_lock);
    tcase_add_test(tests, a_shared_flow_destroys_its_values_outside_its_lock);
    tcase_add_test(tests, a_job_destroys_its_body_and_a_late_result_outside_its_lock);
    tcase_add_test(tests, a_continuation_destroys_the_data_of_its_handler_outside_its_lock);
    tcase_add_test(tests, the_destructor_of_an_owner_may_use_its_mutex);
    return tests;
}
