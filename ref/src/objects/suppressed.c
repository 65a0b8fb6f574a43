/* Lists of exceptions, and those that an exception has suppressed. Those, and the mark of an
 * exception, are its only parts that change, and kont__cycles_lock guards them. */
#include "cycles.h"
#include "exception.h"

static bool reserve_exception(kont__exception_list **list) {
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
        *list = larger;
    }
    return true;
}

bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception) {
    if (KONT__OOM(!reserve_exception(list))) {
        return false;
    }
    (*list)->items[(*list)->count++] = kont_retain(exception);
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
           (reserve_exception(&exception->suppressed) &&
            kont__note_reference(&exception->object, kont_object(other)) &&
            kont__exception_list_push(&exception->suppressed, other));
}

/* The marks make this take linear time. */
bool kont__exception_suppress_failures(kont_exception *exception,
                                       const kont__exception_list *list) {
    bool kept_all = true;
    kont__mutex_lock(&kont__cycles_lock);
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
    kont__mutex_unlock(&kont__cycles_lock);
    return kept_all;
}

bool kont_exception_add_suppressed(kont_exception *exception, kont_exception *suppressed) {
    KONT__CHECK_EXCEPTION(exception);
    KONT__CHECK_EXCEPTION(suppressed);
    kont__mutex_lock(&kont__cycles_lock);
    bool added = suppress(exception, suppressed);
    kont__mutex_unlock(&kont__cycles_lock);
    return added;
}

kont_exception *kont__first_thrown(kont_exception *first, kont_exception *second) {
    if (first && second) {
        kont_exception_add_suppressed(first, second);
        kont_release(second);
    }
    return first ? first : second;
}

kont_exception *kont_exception_suppressed(const kont_exception *exception, size_t index) {
    KONT__CHECK_EXCEPTION(exception);
    kont__mutex_lock(&kont__cycles_lock);
    kont__exception_list *list = exception->suppressed;
    kont_exception *found = list && index < list->count ? list->items[index] : NULL;
    kont__mutex_unlock(&kont__cycles_lock);
    return found;
}

void kont_exception_clear_suppressed(kont_exception *exception) {
    KONT__CHECK_EXCEPTION(exception);
    kont__mutex_lock(&kont__cycles_lock);
    kont__exception_list *list = exception->suppressed;
    exception->suppressed = NULL;
    kont__forget_references(&exception->object);
    kont_release(list);
}

static kont_value exception_reference_at(void *object, size_t index) {
    kont_exception *self = object;
    if (index == 0) {
        return kont_object(self->cause);
    }
    kont__exception_list *list = self->suppressed;
    return list && index <= list->count ? kont_object(list->items[index - 1]) : kont__no_value();
}

static void drop_suppressed(void *exception) {
    kont_exception_clear_suppressed(exception);
}

KONT__AT_LOAD static void define_exception_list(void) {
    static const kont__cycle_class type = {exception_reference_at, drop_suppressed};
    kont__cycle_classes[KONT__EXCEPTION] = &type;
    kont__destroy_methods[KONT__EXCEPTION_LIST] = exception_list_destroy;
}
