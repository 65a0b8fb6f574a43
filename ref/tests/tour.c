/* A program that visits what the examples do not, for the test that fails each allocation. Like
 * them, it prints an error and returns 1 if anything throws. */
#include "examples.h"
#include "support.h"

#include <stdio.h>

static kont_result out_of_memory(void) {
    return kont_failure(kont_out_of_memory());
}

static kont_exception *resume_at_once(void *data, kont_continuation *continuation) {
    (void)data;
    return kont_resume_with(kont_retain(continuation), kont_success(kont_int(7)));
}

static kont_result seven(script *self, kont_result result) {
    switch (self->step) {
    case 0:
        return kont_yield(self->frame);
    case 1:
        return kont_suspend_coroutine(self->frame, resume_at_once, NULL);
    default:
        return finish(self, result);
    }
}

static kont_result forever(script *self, kont_result result) {
    (void)result;
    return kont_delay(INT64_MAX, self->frame);
}

static kont_result throw_planned(script *self, kont_result result) {
    (void)result;
    return finish(self, kont_failure(kont_exception_new(KONT_EXCEPTION, "planned", NULL)));
}

static kont_result fail_twice(script *self, kont_result result) {
    (void)result;
    kont_exception *thrown = launch(self->context, KONT_START_ATOMIC, throw_planned, NULL, NULL);
    if (!thrown) {
        thrown = launch(self->context, KONT_START_ATOMIC, throw_planned, NULL, NULL);
    }
    return finish(self, unit_unless(thrown));
}

static kont_exception *pass_on(kont_value data, kont_continuation *frame, kont_result result) {
    (void)data;
    return kont_resume_with(frame, result);
}

static kont_exception *wrap(kont_context *self, kont_continuation *frame,
                            kont_continuation **intercepted) {
    (void)self;
    *intercepted = kont_wrapper_new(frame, pass_on, kont_null());
    return *intercepted ? NULL : kont_out_of_memory();
}

static kont_exception *unwrap(kont_context *self, kont_continuation *wrapper) {
    (void)self;
    (void)wrapper;
    return NULL;
}

static kont_exception *rethrow(kont_value data, kont_result result) {
    (void)data;
    return kont_result_exception(result);
}

static kont_exception *create_and_resume(kont_function *block) {
    static const kont_interceptor_class type = {wrap, unwrap};
    kont_context *interceptor = kont_interceptor_new(&type, kont_null());
    kont_continuation *completion =
        interceptor ? kont_continuation_new(interceptor, rethrow, kont_null()) : NULL;
    kont_release(interceptor);
    kont_continuation *coroutine = NULL;
    kont_exception *thrown = completion ? kont_create_coroutine(block, (kont_value[]){kont_null()},
                                                                completion, &coroutine)
                                        : kont_out_of_memory();
    return thrown ? thrown : kont_resume_with(coroutine, kont_success(kont_unit()));
}

static kont_exception *ignore(kont_value data, kont_context *context, kont_exception *exception) {
    (void)data;
    (void)context;
    return kont_retain(exception);
}

static kont_result with_new_element(script *self, kont_context *element) {
    kont_result result =
        element ? kont_with_context(element, self->data, self->frame) : out_of_memory();
    kont_release(element);
    return result;
}

static kont_result await_lazy(script *self) {
    kont_job *deferred;
    kont_exception *thrown = kont_async(self->context, KONT_START_LAZY, self->data, &deferred);
    kont_result result = thrown ? kont_failure(thrown) : kont_deferred_await(deferred, self->frame);
    kont_release(deferred);
    return result;
}

static kont_result await_orphan(script *self) {
    kont_job *deferred;
    kont_exception *thrown =
        kont_async(kont_empty_context(), KONT_START_UNDISPATCHED, self->data, &deferred);
    kont_result result = thrown ? kont_failure(thrown) : kont_deferred_await(deferred, self->frame);
    kont_release(deferred);
    return result;
}

static kont_context *single;

static kont_result tour(script *self, kont_result result) {
    switch (self->step) {
    case 0:
        return unit_unless(create_and_resume(self->data));
    case 1:
        return await_lazy(self);
    case 2:
        return await_orphan(self);
    case 3:
        return with_new_element(self, kont_element_new(kont_int(1), kont_null()));
    case 4:
        return with_new_element(self, kont_exception_handler_new(ignore, kont_null()));
    case 5:
        return kont_with_context(single, self->data, self->frame);
    case 6:
        return kont_with_timeout(3600000, self->data, self->frame);
    case 7:
        REQUIRE(kont_same(kont_result_value(result), kont_int(7)));
        self->held = block_new(forever, NULL);
        return self->held ? kont_with_timeout_or_null(1, self->held, self->frame) : out_of_memory();
    case 8:
        kont_release(self->held);
        self->held = kont_job_children(kont_context_job(self->context));
        return self->held ? result : out_of_memory();
    default:
        return scope(self, fail_twice, NULL);
    }
}

int tour_main(void) {
    single = kont_single_thread_context_new();
    kont_function *block = block_new(seven, NULL);
    kont_exception *thrown =
        kont_result_exception(single && block ? run_blocking(tour, block) : out_of_memory());
    kont_release(block);
    if (single) {
        kont_dispatcher_close(single);
        kont_release(single);
    }

    kont_exception *second = kont_exception_suppressed(thrown, 0);
    kont_exception *last = second ? second : thrown;
    bool as_planned = second && kont_exception_kind_of(second) == KONT_EXCEPTION;
    fprintf(as_planned ? stdout : stderr, "%s\n", kont_exception_message(last));
    kont_release(thrown);
    return !as_planned;
}
