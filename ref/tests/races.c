/* A seeded stress test. In each round a coroutine on the pool waits in
 *
 *     withTimeoutOrNull(...) { suspendCancellableCoroutine { ... } }
 *
 * while four threads resume it, cancel the continuation, cancel its job and time it out. The seed
 * picks who takes part, and how long each hesitates. KONT_SEED sets another. */
#include "support.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

enum {
    ROUNDS = 2000
};

typedef enum role {
    RESUME,
    CANCEL_CONTINUATION,
    CANCEL_JOB,
    TIME_OUT,
    ROLES
} role;

static struct {
    bool takes_part[ROLES];
    uint32_t hesitation[ROLES + 1];
    kont_job *job;
    kont_task *timeout;
    kont_continuation *continuation;
    atomic_int delivered, given_back, handled, disposed, outcomes, cancelled;
} now;

static bool over;
static pthread_barrier_t barrier;
static sem_t ready, completed;

static void hesitate(uint32_t spins) {
    for (volatile uint32_t i = 0; i < spins; i++) {
    }
}

static kont_exception *count(kont_value counter, kont_exception *cause) {
    (void)cause;
    ++*(atomic_int *)kont_as_pointer(counter);
    return NULL;
}

static kont_exception *give_back(kont_value data, kont_exception *cause, kont_value value,
                                 kont_context *context) {
    REQUIRE(kont_as_object(value) && context);
    return count(data, cause);
}

static void act(role part) {
    bool cancelled;
    switch (part) {
    case RESUME:
        REQUIRE(!kont_cancellable_resume(
            kont_retain(now.continuation), kont_object(kont_box_new(1, NULL)),
            (kont_on_cancellation){give_back, kont_pointer(&now.given_back)}));
        break;
    case CANCEL_CONTINUATION:
        REQUIRE(!kont_cancellable_cancel(now.continuation, NULL, &cancelled));
        now.cancelled += cancelled;
        break;
    case CANCEL_JOB:
        REQUIRE(!kont_job_cancel(now.job, NULL));
        break;
    default:
        REQUIRE(!kont_task_run(kont_retain(now.timeout)));
    }
}

static void *racer(void *data) {
    role part = (role)(intptr_t)data;
    while (pthread_barrier_wait(&barrier), !over) {
        hesitate(now.hesitation[part]);
        if (now.takes_part[part]) {
            act(part);
        }
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static kont_exception *publish(void *data, kont_continuation *continuation) {
    (void)data;
    now.continuation = kont_retain(continuation);
    REQUIRE(!kont_invoke_on_cancellation(continuation,
                                         (kont_handler){count, kont_pointer(&now.handled)}));
    sem_post(&ready);
    hesitate(now.hesitation[ROLES]); /* so that the suspension is in the race too */
    return NULL;
}

static kont_result inner(script *self, kont_result result) {
    if (self->step == 0) {
        self->catches = true;
        return kont_suspend_cancellable_coroutine(self->frame, publish, NULL);
    }
    now.outcomes++;
    now.delivered += !kont_is_failure(result);
    return finish(self, result);
}

static kont_result outer(script *self, kont_result result) {
    if (self->step == 0) {
        self->held = block_new(inner, NULL);
        return kont_with_timeout_or_null(1, self->held, self->frame);
    }
    REQUIRE(kont_as_object(kont_result_value(result)) ? now.delivered : now.takes_part[TIME_OUT]);
    return finish(self, result);
}

/* A dispatcher whose clock hands its timeout to a racer, and whose tasks run on the pool. */

static kont_result run_task(script *self, kont_result result) {
    (void)result;
    return finish(self, unit_unless(kont_task_run(self->data)));
}

static kont_exception *dispatch(kont_context *self, kont_context *context, kont_task *task) {
    (void)self;
    (void)context;
    return launch(kont_empty_context(), KONT_START_DEFAULT, run_task, task, NULL);
}

static kont_exception *no_delay(kont_context *self, int64_t millis, kont_continuation *waiter) {
    (void)self;
    (void)millis;
    (void)waiter;
    abort();
}

static kont_exception *keep_timeout(kont_context *self, int64_t millis, kont_context *context,
                                    kont_task *task, kont_handler *dispose) {
    (void)self;
    (void)millis;
    (void)context;
    now.timeout = task;
    *dispose = (kont_handler){count, kont_pointer(&now.disposed)};
    return NULL;
}

static kont_exception *post_completed(kont_value data, kont_exception *cause) {
    (void)data;
    REQUIRE(!cause || kont_exception_is_cancellation(cause));
    sem_post(&completed);
    return NULL;
}

static void play_round(kont_context *dispatcher, uint64_t *random) {
    uint32_t parts = 1 + next_random(random) % ((1 << ROLES) - 1);
    for (int i = 0; i < ROLES; i++) {
        now.takes_part[i] = parts >> i & 1;
    }
    for (int i = 0; i <= ROLES; i++) {
        now.hesitation[i] = next_random(random) % (1U << next_random(random) % 16);
    }
    now.delivered = now.given_back = now.handled = now.disposed = now.outcomes = now.cancelled = 0;

    kont_disposable *handle;
    REQUIRE(!launch(dispatcher, KONT_START_DEFAULT, outer, NULL, &now.job));
    REQUIRE(
        !kont_job_invoke_on_completion(now.job, (kont_handler){.run = post_completed}, &handle));
    sem_wait(&ready);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    sem_wait(&completed);

    REQUIRE(now.outcomes == 1 && now.disposed == 1);
    REQUIRE(now.delivered + now.given_back == now.takes_part[RESUME]);
    REQUIRE(now.delivered + now.handled == 1);
    REQUIRE(now.delivered + now.cancelled <= 1);
    kont_release(handle);
    kont_release(now.job);
    kont_release(now.timeout);
    kont_release(now.continuation);
}

static uint64_t seed(void) {
    const char *text = getenv("KONT_SEED");
    return text ? strtoull(text, NULL, 10) : 1;
}

START_TEST(resume_cancel_and_timeout_race) {
    static const kont_dispatcher_class type = {NULL, dispatch, no_delay, keep_timeout};
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    pthread_t racers[ROLES];
    sem_init(&ready, 0, 0);
    sem_init(&completed, 0, 0);
    pthread_barrier_init(&barrier, NULL, ROLES + 1);
    for (intptr_t i = 0; i < ROLES; i++) {
        ck_assert_int_eq(pthread_create(&racers[i], NULL, racer, (void *)i), 0);
    }
    uint64_t random = seed();
    for (int i = 0; i < ROUNDS; i++) {
        play_round(dispatcher, &random);
    }
    over = true;
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < ROLES; i++) {
        pthread_join(racers[i], NULL);
    }
    kont_release(dispatcher);
}
END_TEST

/* A tree that grows on the pool while its own timeouts, on the runtime's timers, cancel it. */

static atomic_int entered, left;

static kont_result branch(script *self, kont_result result) {
    uint64_t random = (uintptr_t)self->data;
    uintptr_t depth = random % 8;
    if (self->step > 0) {
        left++;
        return finish(self, result);
    }
    entered++;
    self->catches = true;
    void *below = NULL;
    for (int i = 0; depth > 0 && i < 3; i++) {
        below = (void *)((uintptr_t)next_random(&random) * 8 + depth - 1);
        kont_coroutine_start start = i ? KONT_START_DEFAULT : KONT_START_ATOMIC;
        REQUIRE(i == 2 || !launch(self->context, start, branch, below, NULL));
    }
    self->held = block_new(branch, below);
    switch (next_random(&random) % (depth > 0 ? 4 : 2)) {
    case 0:
        return kont_yield(self->frame);
    case 1:
        return kont_delay(1, self->frame);
    case 2:
        return kont_with_timeout_or_null(1, self->held, self->frame);
    default:
        return kont_with_context(kont_dispatchers_default(), self->held, self->frame);
    }
}

START_TEST(a_tree_ends_only_after_all_its_branches) {
    uint64_t random = seed();
    for (int i = 0; i < 100; i++) {
        kont_function *block = block_new(branch, (void *)((uintptr_t)next_random(&random) * 8 + 5));
        kont_result result =
            kont_run_blocking(i % 2 ? kont_dispatchers_default() : kont_empty_context(), block);
        REQUIRE(!kont_is_failure(result) && entered == left);
        kont_release(block);
    }
}
END_TEST

/* The thread in runBlocking dispatches to itself without the lock, but must not jump the queue. */

static bool guest_has_run;

static kont_result guest(script *self, kont_result result) {
    guest_has_run = true;
    return finish(self, result);
}

static void *send_guest(void *context) {
    REQUIRE(!launch(context, KONT_START_DEFAULT, guest, NULL, NULL));
    return NULL;
}

static kont_result host(script *self, kont_result result) {
    if (self->step > 0) {
        REQUIRE(guest_has_run);
        return finish(self, result);
    }
    pthread_t sender;
    REQUIRE(pthread_create(&sender, NULL, send_guest, self->context) == 0);
    pthread_join(sender, NULL);
    return kont_yield(self->frame);
}

START_TEST(a_yield_does_not_overtake_a_task_from_another_thread) {
    ck_assert(!kont_is_failure(run_blocking(host, NULL)));
}
END_TEST

TCase *race_tests(void) {
    TCase *tests = case_new("races");
    tcase_add_test(tests, resume_cancel_and_timeout_race);
    tcase_add_test(tests, a_tree_ends_only_after_all_its_branches);
    tcase_add_test(tests, a_yield_does_not_overtake_a_task_from_another_thread);
    return tests;
}
