/* Throwable: a kind, a message and a cause. */
#include "exception.h"

static kont_exception out_of_memory = {
    .object.type = KONT__EXCEPTION,
    .kind = KONT_OUT_OF_MEMORY_ERROR,
    .message = "Out of memory",
};

kont_exception *kont_out_of_memory(void) {
    return &out_of_memory;
}

kont_exception *kont_exception_new(kont_exception_kind kind, const char *message,
                                   kont_exception *cause) {
    size_t length = message ? strlen(message) + 1 : 0;
    kont_exception *self = kont__new(KONT__EXCEPTION, sizeof *self + length);
    if (KONT__OOM(!self)) {
        return &out_of_memory;
    }
    self->kind = kind;
    self->cause = kont_retain(cause);
    self->message = message ? memcpy(self + 1, message, length) : NULL;
    return self;
}

static void exception_destroy(void *object) {
    kont_exception *self = object;
    kont_release(self->cause);
    kont_release(self->suppressed);
}

kont_exception *kont__wrap_exception(kont_exception_kind kind, const char *message,
                                     kont_exception *cause) {
    kont_exception *self = kont_exception_new(kind, message, cause);
    kont_release(cause);
    return self;
}

kont__owner kont__owner_new(void) {
    static _Atomic kont__owner last;
    return ++last;
}

kont_exception *kont__owned_cancellation(kont_exception_kind kind, const char *message,
                                         kont__owner owner) {
    kont_exception *self = kont_exception_new(kind, message, NULL);
    if (!KONT__OOM(self == &out_of_memory)) {
        self->owner = owner;
    }
    return self;
}

kont_exception *kont__unwrap_dispatch_exception(kont_exception *exception) {
    if (exception->kind != KONT_DISPATCH_EXCEPTION || KONT__MISUSE(!exception->cause)) {
        return exception;
    }
    kont_exception *cause = kont_retain(exception->cause);
    kont_release(exception);
    return cause;
}

kont_exception *kont__illegal_state(const char *message) {
    return kont_exception_new(KONT_ILLEGAL_STATE_EXCEPTION, message, NULL);
}

kont_exception *kont__illegal_argument(const char *message) {
    return kont_exception_new(KONT_ILLEGAL_ARGUMENT_EXCEPTION, message, NULL);
}

bool kont_is_exception(kont_value value) {
    return kont_as_object(value) && kont__type_of(kont_as_object(value)) == KONT__EXCEPTION;
}

kont_exception_kind kont_exception_kind_of(const kont_exception *exception) {
    KONT__CHECK_GIVEN(exception);
    return exception->kind;
}

bool kont_exception_is_cancellation(const kont_exception *exception) {
    KONT__CHECK_GIVEN(exception);
    return exception->kind == KONT_CANCELLATION_EXCEPTION ||
           exception->kind == KONT_TIMEOUT_CANCELLATION_EXCEPTION;
}

const char *kont_exception_message(const kont_exception *exception) {
    KONT__CHECK_EXCEPTION(exception);
    return exception->message;
}

kont_exception *kont_exception_cause(const kont_exception *exception) {
    KONT__CHECK_EXCEPTION(exception);
    return exception->cause;
}

KONT__AT_LOAD static void define_exception(void) {
    kont__destroy_methods[KONT__EXCEPTION] = exception_destroy;
}
