/* CoroutineExceptionHandler, and the last resort behind it. */
#include "job.h"

typedef struct exception_handler {
    kont__element element;
    kont_exception_handler_fn *handle;
} exception_handler;

static _Atomic(kont_last_resort_fn *) last_resort;
static _Atomic(void (*)(kont_exception *)) plain_last_resort;

kont_context *kont_exception_handler_new(kont_exception_handler_fn *handle, kont_value data) {
    KONT__CHECK_GIVEN(handle);
    exception_handler *self =
        kont__element_new(KONT__ELEMENT, sizeof *self, kont_exception_handler_key(), data);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->handle = handle;
    return (kont_context *)self;
}

void kont_set_last_resort(kont_last_resort_fn *handle) {
    last_resort = handle;
}

static kont_exception *call_plain_last_resort(kont_exception *exception) {
    void (*handle)(kont_exception *) = plain_last_resort;
    handle(exception);
    return NULL;
}

void kont_set_uncaught_exception_handler(void (*handle)(kont_exception *)) {
    if (handle) { /* Another thread may be on its way to the old one. */
        plain_last_resort = handle;
    }
    kont_set_last_resort(handle ? call_plain_last_resort : NULL);
}

/* Nobody is left to take what the last resort throws. [JOB-54] */
void kont__last_resort(kont_exception *exception) {
    kont_last_resort_fn *handle = last_resort;
    if (!handle) {
        kont__print_error("uncaught exception",
                          exception->message ? exception->message : "(no message)");
    } else {
        kont_release(handle(exception));
    }
    kont_release(exception);
}

/* Takes `exception`, and returns what is still unhandled. [JOB-44] */
static kont_exception *try_handler(exception_handler *handler, kont_context *context,
                                   kont_exception *exception) {
    kont_exception *thrown = handler->handle(handler->element.data, context, exception);
    if (thrown && thrown != exception) {
        thrown = kont__wrap_exception(
            KONT_RUNTIME_EXCEPTION, "Exception while trying to handle coroutine exception", thrown);
        kont_exception_add_suppressed(thrown, exception);
    }
    kont_release(exception);
    return thrown;
}

/* [JOB-43] */
void kont__handle_exception(kont_context *context, kont_exception *exception) {
    kont_context *handler = kont_context_get(context, kont_exception_handler_key());
    exception = kont__unwrap_dispatch_exception(exception);
    if (handler) {
        exception = try_handler((exception_handler *)handler, context, exception);
    }
    if (exception) {
        /* On the JVM this one more suppressed exception prints the context. */
        kont_exception *diagnostic = kont_exception_new(KONT_RUNTIME_EXCEPTION, NULL, NULL);
        kont_exception_add_suppressed(exception, diagnostic);
        kont_release(diagnostic);
        kont__uncaught(exception);
    }
}
