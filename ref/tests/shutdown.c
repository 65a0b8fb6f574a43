/* Once jobs are cancelled and dispatchers closed, no thread, timer or byte is left. The fixture
 * checks the bytes, and so the timers. */
#include "support.h"

#include <pthread.h>
#include <semaphore.h>

static pthread_key_t key;
static pthread_t main_thread;
static atomic_int threads_seen, threads_ended;
static sem_t asleep, thread_ended;

static void count_end(void *unused) {
    (void)unused;
    threads_ended++;
    sem_post(&thread_ended);
}

static void watch_threads(void) {
    main_thread = pthread_self();
    threads_seen = threads_ended = 0;
    sem_init(&asleep, 0, 0);
    sem_init(&thread_ended, 0, 0);
    ck_assert_int_eq(pthread_key_create(&key, count_end), 0);
}

static bool on_main_thread(void) {
    return pthread_equal(pthread_self(), main_thread);
}

static void note_thread(void) {
    if (!on_main_thread() && !pthread_getspecific(key)) {
        threads_seen++;
        pthread_setspecific(key, &key);
    }
}

/* Sleeps for an hour, once a delay has taken it to a thread of the runtime. One delay need not: if
 * its timer fires before the coroutine has suspended, it returns on the thread that called it. */
static kont_result sleeper(script *self, kont_result result) {
    note_thread();
    if (self->step == 0 || on_main_thread()) {
        return kont_delay(1, self->frame);
    }
    result = kont_delay(3600000, self->frame);
    sem_post(&asleep);
    return result;
}

static kont_job *fall_asleep(kont_context *dispatcher) {
    kont_job *job;
    REQUIRE(!launch(dispatcher, KONT_START_DEFAULT, sleeper, NULL, &job));
    sem_wait(&asleep);
    return job;
}

static void cancel(kont_job *job) {
    REQUIRE(!kont_job_cancel(job, NULL));
    kont_release(job);
}

START_TEST(shutdown_ends_every_thread_and_they_start_again) {
    watch_threads();
    for (int round = 1; round <= 2; round++) {
        kont_context *single = kont_single_thread_context_new();
        cancel(fall_asleep(single));
        cancel(fall_asleep(kont_dispatchers_default()));
        cancel(fall_asleep(kont_dispatchers_unconfined())); /* on the timer thread */
        kont_dispatcher_close(single);
        kont_release(single);
        assert_nothing_left();
        ck_assert_int_ge(threads_seen, 3L * round);
        ck_assert_int_eq(threads_ended, threads_seen);
    }
}
END_TEST

static kont_result visit(script *self, kont_result result) {
    note_thread();
    sem_post(&asleep);
    return finish(self, result);
}

START_TEST(a_closed_context_ends_its_thread) {
    watch_threads();
    for (int round = 1; round <= 3; round++) {
        kont_context *single = kont_single_thread_context_new();
        kont_job *job;
        REQUIRE(!launch(single, KONT_START_DEFAULT, visit, NULL, &job));
        kont_release(job);
        sem_wait(&asleep);
        ck_assert_int_eq(threads_ended, round - 1);
        kont_dispatcher_close(single);
        kont_release(single);
        sem_wait(&thread_ended);
    }
}
END_TEST

static kont_result leave_a_sleeper(script *self, kont_result result) {
    kont_context *outside = kont_context_minus_key(self->context, kont_job_key());
    REQUIRE(!launch(outside, KONT_START_UNDISPATCHED, sleeper, NULL, self->data));
    kont_release(outside);
    return finish(self, result);
}

START_TEST(work_that_outlives_run_blocking_leaves_nothing) {
    watch_threads();
    kont_job *job;
    ck_assert(!kont_is_failure(run_blocking(leave_a_sleeper, &job)));
    sem_wait(&asleep);
    cancel(job);
    assert_nothing_left();
    ck_assert_int_eq(threads_seen, 1);
    ck_assert_int_eq(threads_ended, 1);
}
END_TEST

START_TEST(shutdown_does_not_wait_for_a_timer) {
    watch_threads();
    kont_job *job = fall_asleep(kont_dispatchers_unconfined());
    kont_shutdown();
    ck_assert_int_eq(threads_ended, 1);
    ck_assert(kont_job_is_active(job));
    cancel(job);
}
END_TEST

TCase *shutdown_tests(void) {
    TCase *tests = case_new("shutdown");
    tcase_add_test(tests, shutdown_ends_every_thread_and_they_start_again);
    tcase_add_test(tests, a_closed_context_ends_its_thread);
    tcase_add_test(tests, work_that_outlives_run_blocking_leaves_nothing);
    tcase_add_test(tests, shutdown_does_not_wait_for_a_timer);
    return tests;
}
