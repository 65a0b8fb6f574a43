/* Updating a thread for the elements of a context, and restoring it. */
#include "thread_context.h"
#include "job.h"

typedef struct thread_element {
    kont__element element;
    const kont_thread_element_class *type;
} thread_element;

/* One entry of a thread's stack. */
typedef struct updates {
    kont__object object; /* owns the context */
    struct updates *outer;
    size_t count;
    struct {
        thread_element *element;
        kont_value state;
    } items[];
} updates;

atomic_bool kont__has_thread_elements;
static _Thread_local updates *innermost;

kont_context *kont_thread_element_new(const kont_thread_element_class *type, kont_value key,
                                      kont_value data) {
    KONT__CHECK(!kont__is_runtime_key(key), "`key` is one of the runtime's own keys");
    KONT__CHECK_GIVEN(type);
    thread_element *self = kont__element_new(KONT__THREAD_ELEMENT, sizeof *self, key, data);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    kont__has_thread_elements = true;
    return (kont_context *)self;
}

/* The folds below count the thread elements that they have acted on. */

static kont_result count_element(void *unused, kont_value count, kont_context *element) {
    (void)unused;
    return kont_success(
        kont_int(kont_as_int(count) + (kont__type_of(element) == KONT__THREAD_ELEMENT)));
}

static size_t count_with(kont_fold_fn *step, void *data, kont_context *context) {
    kont_result count = kont_context_fold(context, kont_int(0), step, data);
    return (size_t)kont_as_int(kont_result_value(count));
}

/* [ELEMENT-5] */
static kont_result update_for(void *data, kont_value count, kont_context *element) {
    updates *self = data;
    if (kont__type_of(element) == KONT__THREAD_ELEMENT) {
        thread_element *each = (thread_element *)element;
        self->items[self->count].element = each;
        self->items[self->count++].state = each->type->update(element, self->object.context);
    }
    return kont_success(count);
}

static updates *updates_new(kont_context *context) {
    size_t count = count_with(count_element, NULL, context);
    updates *self = kont__new(KONT__RECORD, sizeof *self + count * sizeof *self->items);
    if (KONT__OOM(!self)) {
        kont__uncaught(kont_out_of_memory());
        return NULL;
    }
    self->object.context = kont_retain(context);
    return self;
}

static void push_updates(updates *self) {
    count_with(update_for, self, self->object.context);
    self->outer = innermost;
    innermost = self;
}

bool kont__push_thread_context(kont_context *context) {
    updates *self = updates_new(context);
    if (KONT__OOM(!self)) {
        return false;
    }
    push_updates(self);
    return true;
}

/* In the reverse order. [ELEMENT-6] */
void kont__pop_thread_context(void) {
    updates *self = innermost;
    innermost = self->outer;
    while (self->count-- > 0) {
        thread_element *element = self->items[self->count].element;
        kont_value state = self->items[self->count].state;
        element->type->restore((kont_context *)element, self->object.context, state);
        kont_value_release(state);
    }
    kont_release(self->object.context);
    kont__free(&self->object);
}

/* Not so if a raw resume has run the call inside some other coroutine. */
static bool is_updated_for(kont_context *context) {
    bool same = innermost && innermost->count == count_with(count_element, NULL, context);
    for (size_t i = 0; same && i < innermost->count; i++) {
        thread_element *element = innermost->items[i].element;
        same = kont_context_get(context, element->element.key) == (kont_context *)element;
    }
    return same;
}

/* [ELEMENT-3] */
void kont__replace_thread_context(kont_context *from, kont_context *to) {
    updates *self = is_updated_for(from) ? updates_new(to) : NULL;
    if (self) {
        kont__pop_thread_context();
        push_updates(self);
    }
}

KONT__AT_LOAD static void define_thread_element(void) {
    kont__destroy_methods[KONT__THREAD_ELEMENT] = kont__element_destroy;
}
