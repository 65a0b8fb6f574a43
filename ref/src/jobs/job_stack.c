/* The calls, returns and exceptions of job_end.c's recursion, on a stack in the heap. */
#include "job_end.h"

static void step_end(kont__step *self) {
    kont_release(self->cause);
    kont_release(self->context);
    kont_release(self->job);
}

/* A step that is notifying catches what a node throws, and goes on. Returns whether it did. */
static bool catch_exception(kont__step *self, kont_exception *thrown) {
    if (self->label != KONT__NOTIFY_CANCELLING && self->label != KONT__NOTIFY_COMPLETION) {
        return false;
    }
    if (self->handler_failure) {
        kont_exception_add_suppressed(self->handler_failure, thrown);
    } else {
        self->handler_failure = kont_exception_new(KONT_COMPLETION_HANDLER_EXCEPTION,
                                                   "Exception in completion handler", thrown);
    }
    kont_release(thrown);
    return true;
}

typedef struct activation {
    kont__object object;
    struct activation *caller;
    kont__step step;
} activation;

kont_exception *kont__drive(kont__step *root, kont__advance_fn *advance) {
    activation *top = NULL;
    kont_exception *thrown = NULL;
    while (true) {
        kont__step *self = top ? &top->step : root;
        if (thrown && catch_exception(self, thrown)) {
            thrown = NULL;
        }
        if (thrown || self->label >= KONT__AFTER_COMPLETION) {
            kont_job *job = self->job;
            if (self->label == KONT__AFTER_COMPLETION && self->resumed &&
                job->type->after_completion) {
                thrown = job->type->after_completion(job);
            }
            step_end(self);
            if (!top) {
                return thrown;
            }
            activation *finished = top;
            top = top->caller;
            kont__free(&finished->object);
            continue;
        }
        kont__step callee;
        callee.job = NULL;
        thrown = advance(self, &callee);
        if (callee.job) {
            activation *pushed = kont__new(KONT__RECORD, sizeof *pushed);
            if (KONT__OOM(!pushed)) {
                thrown =
                    kont__drive(&callee, advance); /* A job must end, so use the stack after all. */
                continue;
            }
            pushed->caller = top;
            pushed->step = callee;
            top = pushed;
        }
    }
}
