/* Once jobs are cancelled and dispatchers closed, no thread, timer or byte is left. The fixture
 * checks the bytes, and so the timers. */
#include "support.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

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
    sem_wait(&thread_ended); /* by itself, with its last timer */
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

static kont_result naps(script *self, kont_result result) {
    if (self->step > 0) {
        return finish(self, result);
    }
    result = kont_delay(100, self->frame);
    sem_post(&asleep);
    return result;
}

static kont_result joins(script *self, kont_result result) {
    return self->step == 0 ? kont_job_join(self->data, self->frame) : finish(self, result);
}

static kont_exception *post(kont_value semaphore, kont_exception *cause) {
    (void)cause;
    sem_post(kont_as_pointer(semaphore));
    return NULL;
}

static sem_t awake;

static void wait_by_joining(kont_job *job) {
    REQUIRE(!kont_is_failure(run_blocking(joins, job)));
}

static void wait_by_a_handler(kont_job *job) {
    kont_disposable *handle;
    REQUIRE(
        !kont_job_invoke_on_completion(job, (kont_handler){post, kont_pointer(&asleep)}, &handle));
    sem_wait(&asleep);
    kont_release(handle);
}

static void wait_by_polling(kont_job *job) {
    while (!kont_job_is_completed(job)) {
        sched_yield();
    }
}

static void wait_while_it_is_active(kont_job *job) {
    while (kont_job_is_active(job)) {
        sched_yield();
    }
}

static kont_result waits_for_a_post(script *self, kont_result result) {
    sem_wait(&awake);
    return finish(self, result);
}

/* The handler is from before the shutdown, so that only runBlocking can wake the timers. */
static void wait_in_run_blocking(kont_job *job) {
    (void)job;
    REQUIRE(!kont_is_failure(run_blocking(waits_for_a_post, NULL)));
}

static void wait_in_a_child_process(kont_job *job) {
    pid_t child = fork();
    if (child == 0) {
        wait_by_joining(job);
        kont_shutdown();
        _exit(0);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    wait_by_joining(job);
}

static void (*const ways_to_wait[])(kont_job *) = {wait_by_joining,         wait_by_a_handler,
                                                   wait_by_polling,         wait_in_a_child_process,
                                                   wait_while_it_is_active, wait_in_run_blocking};

START_TEST(a_timer_goes_on_after_shutdown_for_whoever_waits) {
    watch_threads();
    sem_init(&awake, 0, 0);
    kont_job *job;
    REQUIRE(!launch(kont_dispatchers_default(), KONT_START_DEFAULT, naps, NULL, &job));
    sem_wait(&asleep);
    kont_disposable *handle;
    REQUIRE(
        !kont_job_invoke_on_completion(job, (kont_handler){post, kont_pointer(&awake)}, &handle));
    kont_release(handle);
    kont_shutdown();
    kont_shutdown();
    ways_to_wait[_i](job);
    ck_assert(kont_job_is_completed(job) && !kont_job_is_cancelled(job));
    kont_release(job);
}
END_TEST

static void set_stack_size(size_t bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    REQUIRE(pthread_setattr_default_np(&attributes) == 0);
    pthread_attr_destroy(&attributes);
}

static kont_result naps_often(script *self, kont_result result) {
    return self->step < 1000 ? kont_delay(1, self->frame) : finish(self, result);
}

START_TEST(a_coroutine_fails_if_its_dispatcher_cannot_start_a_thread) {
    watch_threads();
    kont_job *sleeping = fall_asleep(kont_dispatchers_unconfined()); /* starts the timer thread */
    set_stack_size((size_t)1 << 60);
    kont_context *single = kont_single_thread_context_new();
    kont_function *block = block_new(naps_often, NULL);
    kont_job *job;
    REQUIRE(!kont_async(single, KONT_START_UNDISPATCHED, block, &job));
    wait_by_joining(job);
    ck_assert_ptr_eq(kont_result_exception(kont_deferred_get_completed(job)), kont_out_of_memory());
    kont_release(job);
    ck_assert_ptr_eq(kont_async(single, KONT_START_DEFAULT, block, &job), kont_out_of_memory());
    kont_release(block);
    kont_release(single);
    cancel(sleeping);
    set_stack_size(1 << 20);
}
END_TEST

TCase *shutdown_tests(void) {
    TCase *tests = case_new("shutdown");
    tcase_add_test(tests, shutdown_ends_every_thread_and_they_start_again);
    tcase_add_test(tests, a_closed_context_ends_its_thread);
    tcase_add_test(tests, work_that_outlives_run_blocking_leaves_nothing);
    tcase_add_test(tests, shutdown_does_not_wait_for_a_timer);
    tcase_add_loop_test(tests, a_timer_goes_on_after_shutdown_for_whoever_waits, 0,
                        sizeof ways_to_wait / sizeof *ways_to_wait);
    tcase_add_test(tests, a_coroutine_fails_if_its_dispatcher_cannot_start_a_thread);
    return tests;
}
