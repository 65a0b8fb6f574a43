/* The workloads that run on runBlocking's event loop. jvm/Workloads.kt has their source. */
#include "bench.h"

#include <pthread.h>
#include <stdlib.h>

/* { yield(); tally++ } */
static kont_result yielder_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0 && !kont_is_failure(result)) {
        self->label = 1;
        result = kont_yield(frame);
    }
    if (!leaves(result)) {
        tally++;
    }
    return result;
}
LAMBDA(yielder, 1);

static kont_job **jobs;
static int joined;

/* { val jobs = Array(size) { launch(yielder) }; for (job in jobs) job.join() } */
static kont_result launcher_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0) {
        for (int i = 0; i < self->captured; i++) {
            jobs[i] = launch(frame, &yielder, 0);
        }
    }
    while (!leaves(result)) {
        if (self->label == 1) {
            kont_release(jobs[joined++]);
        }
        if (joined == self->captured) {
            break;
        }
        self->label = 1;
        result = kont_job_join(jobs[joined], frame);
    }
    return result;
}
LAMBDA(launcher, 1);

void launch_yield_join(int size) {
    jobs = made(calloc((size_t)size, sizeof *jobs));
    joined = 0;
    run_blocking(&launcher, size);
    free(jobs);
}

static int least_millis;
static uint32_t seed;

/* Scattered, and long enough that every timer is set before the first is due. */
static int next_millis(void) {
    seed = seed * 1664525 + 1013904223;
    return least_millis + (int)(seed >> 8) % least_millis;
}

/* { repeat(DELAYS_EACH) { delay(nextMillis()); tally++ } } */
static kont_result sleeper_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    while (!leaves(result)) {
        if (self->label == 1) {
            tally++;
            self->captured--;
        }
        if (self->captured == 0) {
            break;
        }
        self->label = 1;
        result = kont_delay(next_millis(), frame);
    }
    return result;
}
LAMBDA(sleeper, 1);

/* { repeat(size) { launch(sleeper) } } */
static kont_result sleepers_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    for (int i = 0; i < self->captured; i++) {
        kont_release(launch(frame, &sleeper, DELAYS_EACH));
    }
    return result;
}
LAMBDA(sleepers, 1);

void delay(int size) {
    least_millis = 1 + size / 1000;
    seed = 0;
    run_blocking(&sleepers, size);
}

static pthread_t home;

/* { if (Thread.currentThread() === home) 0 else 1 } */
static kont_result visit_run(kont_continuation *frame, void *data, kont_result result) {
    (void)frame;
    (void)data;
    return leaves(result) ? result : kont_success(kont_int(!pthread_equal(pthread_self(), home)));
}
LAMBDA(visit, 1);

/* { repeat(size) { val away = withContext(otherThread, visit); if (at home) tally += away } } */
static kont_result traveller_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    while (!leaves(result)) {
        if (self->label == 1) {
            if (pthread_equal(pthread_self(), home)) {
                tally += kont_as_int(kont_result_value(result));
            }
            self->captured--;
        }
        if (self->captured == 0) {
            break;
        }
        self->label = 1;
        kont_function *block = lambda_new(&visit, 0);
        result = kont_with_context(other_thread, block, frame);
        kont_release(block);
    }
    return result;
}
LAMBDA(traveller, 1);

void with_context(int size) {
    home = pthread_self();
    run_blocking(&traveller, size);
}
