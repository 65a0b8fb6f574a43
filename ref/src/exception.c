/* Throwable: a kind, a message, a cause, and suppressed exceptions. */
#include "exception.h"

#include <pthread.h>
#include <string.h>

/* Guards the suppressed exceptions of every exception, the only part that changes. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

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

void kont__exception_destroy(void *object) {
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

bool kont_is_exception(kont_value value) {
    return kont_as_object(value) && kont__type_of(kont_as_object(value)) == KONT__EXCEPTION;
}

kont_exception_kind kont_exception_kind_of(const kont_exception *exception) {
    return exception->kind;
}

bool kont_exception_is_cancellation(const kont_exception *exception) {
    return exception->kind == KONT_CANCELLATION_EXCEPTION ||
           exception->kind == KONT_TIMEOUT_CANCELLATION_EXCEPTION;
}

const char *kont_exception_message(const kont_exception *exception) {
    return exception->message;
}

kont_exception *kont_exception_cause(const kont_exception *exception) {
    return exception->cause;
}

bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception) {
    kont__exception_list *cell = kont__new(KONT__EXCEPTION_LIST, sizeof *cell);
    if (KONT__OOM(!cell)) {
        return false;
    }
    cell->exception = kont_retain(exception);
    cell->rest = *list;
    *list = cell;
    return true;
}

void kont__exception_list_destroy(void *object) {
    kont__exception_list *cell = object;
    kont_release(cell->exception);
    kont_release(cell->rest);
}

static void move_first(kont__exception_list **from, kont__exception_list **to) {
    kont__exception_list *cell = *from;
    *from = cell->rest;
    cell->rest = *to;
    *to = cell;
}

kont__exception_list *kont__exception_list_reverse(kont__exception_list *list) {
    kont__exception_list *reversed = NULL;
    while (list) {
        move_first(&list, &reversed);
    }
    return reversed;
}

void kont__exception_suppress_failures(kont_exception *exception, kont__exception_list *list) {
    if (!list || KONT__OOM(exception == &out_of_memory)) {
        kont_release(list);
        return;
    }
    kont__exception_list *unwanted = NULL;
    pthread_mutex_lock(&lock);
    kont__exception_list *earlier = exception->suppressed;
    while (list) { /* An exception's `state` marks it as seen, so that this takes linear time. */
        kont_exception *other = list->exception;
        if (other == exception || other->object.state || kont_exception_is_cancellation(other)) {
            move_first(&list, &unwanted);
        } else {
            other->object.state = true;
            move_first(&list, &exception->suppressed);
        }
    }
    for (list = exception->suppressed; list != earlier; list = list->rest) {
        list->exception->object.state = false;
    }
    pthread_mutex_unlock(&lock);
    kont_release(unwanted);
}

bool kont_exception_add_suppressed(kont_exception *exception, kont_exception *suppressed) {
    if (exception == suppressed || KONT__OOM(exception == &out_of_memory)) {
        return true;
    }
    pthread_mutex_lock(&lock);
    bool added = kont__exception_list_push(&exception->suppressed, suppressed);
    pthread_mutex_unlock(&lock);
    return added;
}

kont_exception *kont_exception_suppressed(const kont_exception *exception, size_t index) {
    pthread_mutex_lock(&lock);
    /* The list is newest first: `found` trails `cell` by `index` cells, and so ends there. */
    kont__exception_list *found = NULL;
    size_t seen = 0;
    for (kont__exception_list *cell = exception->suppressed; cell; cell = cell->rest) {
        if (seen++ >= index) {
            found = found ? found->rest : exception->suppressed;
        }
    }
    pthread_mutex_unlock(&lock);
    return found ? found->exception : NULL;
}

void kont_exception_clear_suppressed(kont_exception *exception) {
    pthread_mutex_lock(&lock);
    kont__exception_list *list = exception->suppressed;
    exception->suppressed = NULL;
    pthread_mutex_unlock(&lock);
    kont_release(list);
}
