/* The memory of waiting coroutines. jvm/Footprint.kt has their source. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long resident_bytes(void) {
    static const char label[] = "VmRSS:";
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            fclose(status);
            return strtol(line + strlen(label), NULL, 10) * 1024;
        }
    }
    fail("/proc/self/status gives no VmRSS");
}

static kont_continuation **waiting;

static kont_exception *keep(void *data, kont_continuation *continuation) {
    (void)data;
    waiting[tally++] = kont_retain(continuation);
    return NULL;
}

/* { suspendCoroutine { waiting[tally++] = it } } */
static kont_result waiter_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 1 || kont_is_failure(result)) {
        return result;
    }
    self->label = 1;
    return kont_suspend_coroutine(frame, keep, NULL);
}
LAMBDA(waiter, 0);

long suspended_footprint(int count) {
    kont_function *block = lambda_new(&waiter, 0);
    long before = resident_bytes();
    waiting = made(calloc((size_t)count, sizeof *waiting));
    tally = 0;
    for (int i = 0; i < count; i++) {
        start_coroutine(block, kont_empty_context());
    }
    long added = resident_bytes() - before;
    tally = 0;
    for (int i = 0; i < count; i++) {
        must(kont_resume_with(waiting[i], kont_success(kont_int(1))));
    }
    free(waiting);
    kont_release(block);
    return added;
}

enum {
    HOUR = 3600000
};

/* { tally++; delay(HOUR) } */
static kont_result sleeper_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 1 || kont_is_failure(result)) {
        return result;
    }
    tally++;
    self->label = 1;
    return kont_delay(HOUR, frame);
}
LAMBDA(sleeper, 1);

static long resident_while_delayed;

/* { repeat(count) { launch(sleeper) }; yield(); measure(); cancel() } */
static kont_result parent_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0) {
        for (int i = 0; i < self->captured; i++) {
            kont_release(launch(frame, &sleeper, 0));
        }
        self->label = 1;
        result = kont_yield(frame);
    }
    if (!leaves(result)) {
        resident_while_delayed = resident_bytes();
        must(kont_job_cancel(kont_context_job(kont_continuation_context(frame)), NULL));
    }
    return result;
}
LAMBDA(parent, 1);

long delayed_footprint(int count) {
    kont_function *block = lambda_new(&parent, count);
    long before = resident_bytes();
    tally = 0;
    kont_exception *thrown = kont_result_exception(kont_run_blocking(kont_empty_context(), block));
    if (!thrown || !kont_exception_is_cancellation(thrown)) {
        fail("the coroutines did not end in their cancellation");
    }
    kont_release(thrown);
    kont_release(block);
    return resident_while_delayed - before;
}
