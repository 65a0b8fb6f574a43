/* Lists of exceptions, and those that an exception has suppressed. */
#include "../platform/lock.h"
#include "exception.h"

/* Guards the suppressed exceptions and the mark of every exception, the only parts that change. */
static kont__mutex suppressed_lock = KONT__MUTEX_INITIALIZER;

bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception) {
    kont__exception_list *self = *list;
    if (!self || self->count == self->capacity) {
        size_t capacity = self ? 2 * self->capacity : 1;
        kont__exception_list *larger =
            kont__new(KONT__EXCEPTION_LIST, sizeof *self + capacity * sizeof *self->items);
        if (KONT__OOM(!larger)) {
            return false;
        }
        larger->capacity = capacity;
        if (self) {
            larger->count = self->count;
            memcpy(larger->items, self->items, self->count * sizeof *self->items);
            kont__free(&self->object);
        }
        *list = self = larger;
    }
    self->items[self->count++] = kont_retain(exception);
    return true;
}

static void exception_list_destroy(void *object) {
    kont__exception_list *self = object;
    for (size_t i = 0; i < self->count; i++) {
        kont_release(self->items[i]);
    }
}

/* Under the lock. */
static bool suppress(kont_exception *exception, kont_exception *other) {
    return exception == other || KONT__OOM(exception == kont_out_of_memory()) ||
           kont__exception_list_push(&exception->suppressed, other);
}

/* The marks make this take linear time. */
bool kont__exception_suppress_failures(kont_exception *exception,
                                       const kont__exception_list *list) {
    bool kept_all = true;
    kont__mutex_lock(&suppressed_lock);
    for (size_t i = 0; i < list->count; i++) {
        kont_exception *other = list->items[i];
        if (!other->is_seen && !kont_exception_is_cancellation(other)) {
            other->is_seen = true;
            kept_all &= suppress(exception, other);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        list->items[i]->is_seen = false;
    }
    kont__mutex_unlock(&suppressed_lock);
    return kept_all;
}

bool kont_exception_add_suppressed(kont_exception *exception, kont_exception *suppressed) {
    KONT__CHECK_EXCEPTION(exception);
    KONT__CHECK_EXCEPTION(suppressed);
    kont__mutex_lock(&suppressed_lock);
    bool added = suppress(exception, suppressed);
    kont__mutex_unlock(&suppressed_lock);
    return added;
}

kont_exception *kont__first_thrown(kont_exception *first, kont_exception *second) {
    if (first && second) {
        if (second->cause != first) { /* That would be a cycle, and neither would be freed. */
            kont_exception_add_suppressed(first, second);
        }
        kont_release(second);
    }
    return first ? first : second;
}

kont_exception *kont_exception_suppressed(const kont_exception *exception, size_t index) {
    KONT__CHECK_EXCEPTION(exception);
    kont__mutex_lock(&suppressed_lock);
    kont__exception_list *list = exception->suppressed;
    kont_exception *found = list && index < list->count ? list->items[index] : NULL;
    kont__mutex_unlock(&suppressed_lock);
    return found;
}

void kont_exception_clear_suppressed(kont_exception *exception) {
    KONT__CHECK_EXCEPTION(exception);
    kont__mutex_lock(&suppressed_lock);
    kont__exception_list *list = exception->suppressed;
    exception->suppressed = NULL;
    kont__mutex_unlock(&suppressed_lock);
    kont_release(list);
}

KONT__AT_LOAD static void define_exception_list(void) {
    kont__destroy_methods[KONT__EXCEPTION_LIST] = exception_list_destroy;
}
