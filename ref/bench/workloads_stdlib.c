/* The workloads that need no dispatcher. jvm/Workloads.kt has their source. */
#include "bench.h"

static kont_continuation *parked; /* the field that a continuation escapes into */

static kont_result park_raw(void *data, kont_continuation *caller) {
    (void)data;
    parked = caller;
    return kont_suspended();
}

static kont_exception *park(void *data, kont_continuation *continuation) {
    (void)data;
    parked = kont_retain(continuation);
    return NULL;
}

static void resume_parked(void) {
    must(kont_resume_with(parked, kont_success(kont_int(1))));
}

static kont_result await_raw(kont_continuation *caller) {
    return kont_suspend_unintercepted_or_return(caller, park_raw, NULL);
}

static kont_result await_safe(kont_continuation *caller) {
    return kont_suspend_coroutine(caller, park, NULL);
}

static kont_result await_cancellable(kont_continuation *caller) {
    return kont_suspend_cancellable_coroutine(caller, park, NULL);
}

static kont_result raw_loop_run(kont_continuation *frame, void *self, kont_result result) {
    return await_each(await_raw, frame, self, result);
}
LAMBDA(raw_loop, 0);

static kont_result safe_loop_run(kont_continuation *frame, void *self, kont_result result) {
    return await_each(await_safe, frame, self, result);
}
LAMBDA(safe_loop, 0);

static kont_result cancellable_loop_run(kont_continuation *frame, void *self, kont_result result) {
    return await_each(await_cancellable, frame, self, result);
}
LAMBDA(cancellable_loop, 0);

static void round_trips(const lambda_class *loop, kont_context *context, int size) {
    kont_function *block = lambda_new(loop, size);
    start_coroutine(block, context);
    kont_release(block);
    for (int i = 0; i < size; i++) {
        resume_parked();
    }
}

void raw(int size) {
    round_trips(&raw_loop, kont_empty_context(), size);
}

void suspend_coroutine(int size) {
    round_trips(&safe_loop, kont_empty_context(), size);
}

void cancellable(int size) {
    kont_job *job;
    must(kont_job_new(NULL, &job));
    round_trips(&cancellable_loop, kont_job_as_context(job), size);
    kont_release(job);
}

/* { awaitRaw() } */
static kont_result await_once_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 1 || kont_is_failure(result)) {
        return result;
    }
    self->label = 1;
    return await_raw(frame);
}
LAMBDA(await_once, 0);

void start(int size) {
    kont_function *block = lambda_new(&await_once, 0);
    kont_context *empty = kont_empty_context();
    for (int i = 0; i < size; i++) {
        start_coroutine(block, empty);
        resume_parked();
    }
    kont_release(block);
}

static kont_result descend(int depth, kont_continuation *caller);

static kont_result descend_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0) {
        self->label = 1;
        result = self->captured == 1 ? await_raw(frame) : descend(self->captured - 1, frame);
    }
    if (leaves(result)) {
        return result;
    }
    tally++;
    return kont_success(kont_unit());
}

static kont_result descend(int depth, kont_continuation *caller) {
    static const kont_frame_class type = {descend_run, NULL};
    return kont_frame_call(frame_new(&type, depth, caller));
}

/* { descend(size); 0 } */
static kont_result descent_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0 && !kont_is_failure(result)) {
        self->label = 1;
        result = descend(self->captured, frame);
    }
    return leaves(result) ? result : kont_success(kont_int(0));
}
LAMBDA(descent, 0);

void chain(int size) {
    kont_function *block = lambda_new(&descent, size);
    start_coroutine(block, kont_empty_context());
    kont_release(block);
    resume_parked();
}
